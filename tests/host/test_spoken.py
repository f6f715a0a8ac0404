"""Whole games by voice alone: real synthesis, Silero, Vosk and CAM++, in a room where the microphone hears the host."""

import numpy as np
import pytest
from party import ANA, BEN, CLEO, Party, vote
from sounds import bell

from voice_game.audio.clock import RATE, frames
from voice_game.events import Asked, Called, Heard, ListWord, Standings
from voice_game.host.catalogue import START_STATES
from voice_game.storage.delivery import Delivery
from voice_game.storage.journal import claim_unfinished, read_journals
from voice_game.storage.voices import remembered_path
from voice_game.words.lexicon import Lexicon

THINGS = ("umbrella", "banana", "computer")


def choose(p, *options):
    p.say(ANA, "options")
    for option in [*options, "that's all"]:
        yield {"which_option", "another_option"}
        p.say(ANA, option)


def another(p):
    return Party(p.lexicon, p.synthesiser, p.recogniser, p.voice_model)


def test_an_evening_with_no_hands_and_no_eyes(spoken):
    def evening(p):
        yield "which_game"
        p.say(ANA, "text oh")
        for seat, name in enumerate(["Jennifer", "my name is Christopher"]):
            yield {"first_name", "next_name"}
            began = p.room.now
            p.say(seat, name)
            yield {"give_voice_if_right", "give_voice_too"}
            p.warm_up(seat)
            yield Standings
            assert p.room.now - began < frames(18)
        p.names = p.keeper.seats.players
        assert p.names == ["Jennifer", "Christopher"]
        yield "next_name"
        p.say(ANA, "how do we play")
        yield "rules_texto"
        yield "next_name"
        p.say(ANA, "start the game")

        yield Called
        p.say(ANA, "elephant")
        yield "won"
        p.say(BEN, "challenge", after=0.3)
        yield from vote(p, "no way", "no way")
        yield "nobody_takes_it"
        assert (yield Called).stake == 2
        p.say(ANA, "salamander")
        yield "won_more"
        p.say(BEN, "take it back", after=0.3)
        yield "undone"
        yield Called
        p.say(BEN, "salamander")
        assert (yield "winner").text == "Christopher wins, with 2 cards!"

        yield "what_next"
        p.say(BEN, "picture rush")
        yield "ready"
        p.say(ANA, "we're ready")
        p.say(BEN, p.drawings[(yield Asked).box])
        yield "correct"
        yield Asked
        p.say(BEN, "stop the game")
        yield "really_stop"
        p.say(BEN, "yes please")
        yield "goodbye_saved"

    def later(p):
        assert "Jennifer and Christopher" in (yield "resume_offer").text
        p.say(ANA, "yes please")
        assert (yield "resuming").text == "Back to Picto Rush. Christopher, 2. Jennifer, 0."
        p.names, p.drawings = spoken.names, spoken.drawings
        p.say(ANA, p.drawings[(yield Asked).box])
        yield "winners"
        yield "what_next"
        p.say(ANA, "goodbye")
        yield "remember_you"
        p.say(ANA, "yes please")
        yield "remember_you"
        p.say(BEN, "no way")
        yield "goodbye"

    def next_week(p):
        assert "Jennifer" in (yield {"welcome_back", "give_voice"}).text
        assert "Christopher" in (yield "give_voice").text

    spoken.play(evening, game=None, players=0, calls="ES", own_list=THINGS)
    resumed = another(spoken).play(
        later, game=None, players=0, journal=claim_unfinished(read_journals(START_STATES, [])), offer=True
    )
    assert "give_voice" not in resumed.said
    assert list(remembered_path("Jennifer").parent.parent.glob("*/*.json")) == [remembered_path("Jennifer")]
    assert "welcome_back" in another(spoken).play(next_week, players=spoken.names).said


def test_a_spoken_round_with_a_pass_a_wrong_ring_and_a_right_ring(spoken):
    names = ["Jennifer", "Christopher", "Elizabeth"]

    def script(p):
        yield "ready"
        p.say(ANA, "we're ready")
        box = (yield Asked).box
        p.say(BEN, "I don't know")
        assert (yield Asked).bell
        p.say(ANA, names[ANA])
        assert (yield Asked).player == names[ANA]
        p.say(ANA, p.drawings[box % 3 + 1])
        assert (yield Asked).bell
        p.say(CLEO, names[CLEO])
        yield Asked
        p.say(CLEO, p.drawings[box])
        for seat in (CLEO, ANA):
            p.say(seat, p.drawings[(yield Asked).box])
        yield "winner"

    assert spoken.play(script, "picto", players=names, own_list=THINGS).scores == [1, 0, 3]
    assert not any(isinstance(event, Heard) for event in spoken.events)


def test_a_bell_struck_before_a_key_is_asked_about_though_it_is_heard_later(spoken):
    def script(p):
        yield "ready"
        p.say(ANA, "we're ready")
        yield Asked
        p.say(BEN, "I don't know")
        assert (yield Asked).bell
        p.twin.make(bell(), frames(0.5))
        p.twin.later = {p.twin.now + frames(0.6): lambda: p.press(ANA)}
        yield "who_rang"
        p.press(CLEO)
        assert (yield Asked).player == "Cleo"
        assert (yield Asked) == Asked("Jennifer", 2, rang=True)  # her key was next

    spoken.play(script, "picto", players=["Jennifer", "Ben", "Cleo"], own_list=THINGS, quick=True)


def test_a_spoken_word_that_no_lexicon_has_is_put_to_a_vote(spoken, lexicon):
    entries = {name: [e for e in listed if e.name.lower() != "crocodile"] for name, listed in lexicon.entries.items()}
    spoken.lexicon = Lexicon(lexicon.language, entries)

    def script(p):
        yield Called
        p.say(BEN, "crocodile")
        assert "crocodile" in (yield "unknown_word").text
        yield from vote(p, "yes please", "yes please")
        yield "won"

    assert spoken.play(script, calls="C").scores == [0, 1]


def test_a_challenge_plays_back_the_players_own_voice(spoken, lexicon):
    spoken.lexicon = Lexicon(lexicon.language, lexicon.entries)

    def script(p):
        yield Called
        p.say(BEN, "banana")
        yield Heard
        p.say(BEN, "challenge", after=1)
        yield "playing_back"
        yield "spell_it"
        for index, letters in enumerate(["bravo, india", "sierra", "oscar, november"]):  # the host waits for more
            p.say(BEN, letters, after=0.4 + 1.7 * index)
        assert "bison" in (yield "does_it_count").text
        yield from vote(p, "yes please", "yes please")
        yield "won"

    assert spoken.play(script, calls="B").scores == [0, 1]


def test_just_start_skips_the_voices_and_the_host_asks_who_said_it(spoken):
    def script(p):
        yield "first_name"
        p.say(ANA, "just start")
        for seat, name in enumerate(["Jennifer", "Christopher", "start the game"]):
            yield {"first_name", "next_name"}
            p.say(seat % 2, name)
        yield Called
        p.say(BEN, "elephant")
        yield "who_said"
        p.say(BEN, "Christopher")
        yield "won"

    assert spoken.play(script, players=0, calls="E").scores == [0, 1]
    assert "give_voice_if_right" not in spoken.said


def test_an_answered_who_said_that_teaches_the_voice_at_once(spoken):
    def script(p):
        yield Called
        voices = p.room.voices
        voices.prints["Jennifer"] = before = voices.prints["Christopher"]  # so that it has to ask
        p.say(BEN, "elephant")
        yield "who_said"
        p.press(BEN)
        yield "won"
        assert (voices.prints["Jennifer"] is before, voices.prints["Christopher"] is before) == (True, False)

    spoken.play(script, players=["Jennifer", "Christopher"], calls="ES")


def test_the_players_own_warm_ups_are_not_taken_for_talk_in_the_room(spoken):
    def script(p):
        for _ in p.names:
            yield "seated_with_voice"
            assert p.room.voices.levels.talk() is None

    spoken.play(script, players=4)


def test_a_quiet_player_joins_after_a_loud_one_and_wins(spoken):
    loud = spoken.clip
    spoken.clip = lambda seat, *what: loud(seat, *what) * (0.15 if seat == BEN else 1)

    def script(p):
        yield Called
        p.say(BEN, "elephant")
        yield "won"

    assert spoken.play(script, calls="E").scores == [0, 1]


def test_names_that_sound_alike_or_cannot_be_heard_get_a_short_one(spoken):
    def script(p):
        assert "Anna" in (yield "goes_by").text
        assert "Xqzzy" in (yield "goes_by").text
        yield Called

    spoken.play(script, players=["Ana", "Anna", "Xqzzy"], quick=True)
    assert [seat.called for seat in spoken.keeper.seats.taken] == ["", "Ace", "Bingo"]


def test_a_team_is_one_seat_with_several_voices(spoken):
    def script(p):
        yield "first_name"
        p.say(ANA, "we are a team")
        yield "offer_team_turns"
        p.say(ANA, "no thanks")
        for seat in (ANA, CLEO):
            yield {"first_of_team", "next_of_team"}
            p.warm_up(seat)
        yield "next_of_team"
        p.say(ANA, "finished")
        yield "next_name"
        p.say(BEN, "Christopher")
        yield {"give_voice_if_right", "give_voice_too"}
        p.warm_up(BEN)
        yield "next_name"
        p.say(BEN, "start the game")
        for seat, word in [(ANA, "elephant"), (CLEO, "salamander")]:
            yield Called
            p.say(seat, word)
            assert "Ace" in (yield {"won", "who_said"}).text

    assert spoken.play(script, players=0, calls="ES").scores == [2, 0]


def test_no_vote_is_counted_from_talk(spoken):
    def script(p):
        yield Called
        p.say(ANA, "stop the game")
        yield "really_stop"
        p.say(BEN, "well I told him that we would come, yes, and then we went home for dinner")
        assert (yield {"really_stop", "goodbye_saved"}).phrase == "really_stop"
        p.say(BEN, "yes please")  # the same voice is heard, when it is a reply
        yield "goodbye_saved"

    spoken.play(script, players=1)


def test_a_dead_microphone_is_spoken_of_and_a_muted_one_pauses_until_it_is_back(spoken, monkeypatch):
    def script(p):
        yield "heard_nothing"
        first = yield Called
        read = p.twin.read
        p.twin.read = lambda: 0 * read()
        yield "microphone_muted"
        back = p.twin.now + frames(40)  # longer than a card
        p.twin.read = lambda: read() * (p.twin.now > back)
        yield "devices_back"
        assert p.twin.now > back
        assert (yield Called).turns_left == first.turns_left

    spoken.play(script, players=1)


def test_it_is_brief(spoken):
    def script(p):
        yield Called
        p.say(ANA, "elephant")
        yield Standings
        won = p.room.now
        yield Called
        assert p.room.now - won < frames(4)

    spoken.play(script, calls="EBC")
    for game in ("texto", "picto"):
        assert len(spoken.room.clip(spoken.phrases.text(f"rules_{game}"))) < frames(30)


def test_speed_and_volume_are_changed_by_voice_and_remembered(spoken):
    def script(p):
        yield "which_game"
        for command in ("speak faster", "volume down"):
            p.say(ANA, command)
            yield "like_this"

    spoken.play(script, game=None, players=0)
    assert Delivery.load() == Delivery(speed=1.15, volume=0.7)


def test_the_short_and_printed_presets_by_voice(spoken):
    def script(p):
        yield Called
        yield from choose(p, "short game", "printed rules")
        assert (yield Called).turns_left == 19

    settings = spoken.play(script, players=1).journal.settings
    assert (settings.rounds, settings.repeats, settings.classic) == (2, "challenged", True)


def test_the_childrens_preset_by_voice(spoken):
    def script(p):
        yield Called
        yield from choose(p, "children")
        assert (yield "calling").text == "An animal. First letter as in cold, C."
        p.say(ANA, "elephant")
        assert (yield "wrong_letter").text == "Good word, wrong letter."
        p.say(ANA, "kangaroo")
        yield "won"

    spoken.play(script, players=1, calls="C")


def test_the_memory_preset_by_voice(spoken):
    def script(p):
        yield "ready"
        yield from choose(p, "memory")
        yield "ready"
        p.say(ANA, "we're ready")
        yield Asked

    spoken.play(script, "picto", players=1)
    times = [time for time, event in zip(spoken.times, spoken.events, strict=True) if isinstance(event, ListWord)]
    assert np.diff(times) / RATE == pytest.approx([3] * 11, abs=0.04)


def test_a_head_start_by_voice(spoken):
    def script(p):
        yield Called
        yield from choose(p, "head start for Christopher")
        yield Called
        p.twin.speak(p.clip(ANA, "elephant"), frames(0.3))
        p.say(BEN, "elephant", after=2)
        yield "won"

    assert spoken.play(script, players=["Jennifer", "Christopher"], calls="E").scores == [0, 1]
