"""The host's wordings, its comments, the finale, and its memory of a table."""

import re
import threading
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from party import ANA, BEN, CLEO, Party, win

from voice_game.audio.clock import RATE
from voice_game.cli.wiring.past import read_past
from voice_game.events import Called, Line
from voice_game.speaking import chimes
from voice_game.words.language import languages, load_language

COMMENTS = {"streak", "comeback", "new_leader", "close_race", "rare_word", "first_card"}
# How often each can come in twenty cards. A raised stake takes two.
MOST_TIMES = dict.fromkeys(["won", "won_together", "rival_won", "time_up", "example"], 20)
MOST_TIMES |= dict.fromkeys(["won_more", "stake"], 10) | dict.fromkeys(COMMENTS, 5)


def won_by(*seats):
    def script(p):
        for seat in seats:
            yield from win(p, seat)
        yield "what_next"

    return script


def comments(party):
    return [phrase for phrase in party.said if phrase in COMMENTS]


@pytest.mark.parametrize("code", languages())
def test_there_are_wordings_enough_for_twenty_cards(code):
    lines = load_language(code).table("phrases")["lines"]
    assert [phrase for phrase, times in MOST_TIMES.items() if len(set(lines[phrase])) < times] == []


def test_no_ruling_is_worded_twice_in_twenty_cards(typed):
    party = typed.play(won_by(*[ANA] * 20), cards=21)
    rulings = [event.text for event in party.events if isinstance(event, Line) and event.phrase == "won"]
    words = [turn.ruled.word for turn in party.state.turns]
    assert len({re.sub(re.escape(word), "", text, flags=re.I) for word, text in zip(words, rulings, strict=True)}) == 20


def test_a_streak_and_a_comeback_are_noticed(typed):
    assert comments(typed.play(won_by(*[ANA] * 3, *[BEN] * 5), calls="BCDGHLMS")) == ["streak", "comeback"]


def test_a_child_never_hears_that_another_is_ahead(typed):
    def script(p):
        yield "offer_turns"
        p.type("no")
        yield from won_by(*[ANA] * 6, BEN, ANA)(p)

    party = typed.play(script, calls="BCDGHLMS", young=True)
    assert comments(party) == ["first_card"]
    assert "scores" not in party.said


@pytest.mark.parametrize(("players", "line"), [(1, "Skipping."), (2, "Skipping, unless someone objects.")])
def test_only_a_table_of_several_is_asked_to_object(typed, players, line):
    def script(p):
        yield Called
        p.type("skip")
        assert (yield "skipping").text == line

    typed.play(script, players=players)


def test_a_lone_players_award_changes_from_game_to_game(lexicon):
    games = [Party(lexicon).play(won_by(ANA, ANA, ANA), players=1, calls="BCD") for _ in range(2)]
    assert len({party.said[party.said.index("played_alone") + 1] for party in games}) == 2


def test_a_player_who_never_gets_a_card_is_told_of_other_ways_and_praise_is_no_request(typed):
    def script(p):
        yield Called
        p.type("well done Ana")
        p.type("Ana is too fast")
        yield "tip_together"

    assert typed.play(script).said[-2:] == ["calling", "tip_together"]


def test_a_blind_player_whose_voice_was_not_kept_need_not_say_so_again(lexicon):
    def script(p):
        yield "first_name"
        p.type("Ruth")
        yield "next_name"
        p.type("start")
        yield "ready"

    Party(lexicon).play(won_by(ANA), players=["ruth"], calls="B", numbered=True)
    past = replace(read_past([]), players={"picto": {"Ruth"}})  # so that there is no practice
    assert "picto_begins_numbered" in Party(lexicon).play(script, "picto", 0, past=past).said


def test_by_voice_the_finale_has_a_tune_and_an_award_for_everyone(spoken):
    def script(p):
        for seat, word in ((ANA, "elephant"), (BEN, "salamander"), (ANA, "flamingo")):
            yield Called
            p.say(seat, word)
        yield "what_next"

    played, start = [], spoken.room.start
    spoken.room.start = lambda sound, *words: played.append(sound) or start(sound, *words)
    names = ["Jennifer", "Christopher", "Elizabeth"]
    party = spoken.play(script, players=names, calls="ESF")
    awards = [event.text for event in party.events if isinstance(event, Line)][party.said.index("scores") + 1 : -1]
    assert any(sound is chimes.FINALE for sound in played)
    assert [name in award for name, award in zip(names[::-1], awards, strict=True)] == [True] * 3


@pytest.mark.parametrize(("is_seeded", "repeated"), [(False, 0), (True, 20)])
def test_the_next_evening_has_other_picto_words_unless_the_table_chose_the_seed(lexicon, is_seeded, repeated):
    def script(p):
        yield "ready"
        p.type("ready")
        while (yield {"question", "what_next"}).phrase == "question":
            p.type("pass")

    def words_of_an_evening():
        party = Party(lexicon)
        party.keeper.is_seeded = is_seeded
        return set(party.play(script, "picto", players=1, rounds=1).drawings.values())

    assert len(words_of_an_evening() & words_of_an_evening()) == repeated


def test_the_host_remembers_how_this_tables_games_stand(lexicon):
    def last_line(*seats, players=2):
        return Party(lexicon).play(won_by(*seats), players=players, calls="B").transcript[-2]

    last_line(BEN)
    assert last_line(ANA) == "At Texto, Ana and Ben have 1 game each."
    assert "game" not in last_line(CLEO, players=3)  # another table
    assert last_line(BEN) == "At Texto, Ben leads 2 games to 1."


@pytest.mark.parametrize("name", [name for name, sound in vars(chimes).items() if isinstance(sound, np.ndarray)])
def test_no_sound_is_loud_or_shrill_or_clicks(name):
    sound = getattr(chimes, name)
    power, pitches = np.abs(np.fft.rfft(sound)) ** 2, np.fft.rfftfreq(len(sound), 1 / RATE)
    assert np.abs(sound).max() < 0.5
    assert max(abs(sound[0]), abs(sound[-1])) < 0.005
    assert power[pitches > 4000].sum() < 0.01 * power.sum()


def test_the_evening_in_the_readme_is_what_is_said(spoken):
    readme = (Path(__file__).parents[2] / "README.md").read_text("utf-8")
    shown = [line.split(maxsplit=1) for line in readme.split("```text\n")[1].split("```")[0].splitlines()]
    seats, said = {"Emma:": ANA, "Tom:": BEN}, []

    def script(p):
        yield "texto_begins"
        for who, text in shown:
            if who in seats:
                p.say(seats[who], text, after=1.2)
                continue
            lines = []
            while len(" ".join(lines)) < len(text):
                lines.append((yield set(p.phrases.language.table("phrases")["lines"])).text)
            said.append(" ".join(lines))

    spoken.play(script, players=["Emma", "Tom"], calls="EGF")
    assert said == [text for who, text in shown if who == "Host:"]


def test_a_long_line_in_a_slow_voice_is_captioned_as_it_begins(lexicon, synthesiser, monkeypatch):
    def script(p):
        yield Called
        p.type("rules")
        asked = p.room.now
        yield "rules_texto"
        assert p.room.now - asked < RATE

    monkeypatch.setattr(synthesiser, "is_slow", True, raising=False)
    Party(lexicon, synthesiser).play(script)


def test_a_slow_voice_makes_the_next_call_while_this_card_is_played(lexicon, synthesiser, monkeypatch):
    made, clip = [], synthesiser.clip

    def noting(text, *others):
        made.append((text, threading.current_thread() is threading.main_thread()))
        return clip(text, *others)

    monkeypatch.setattr(synthesiser, "is_slow", True, raising=False)
    monkeypatch.setattr(synthesiser, "clip", noting)
    Party(lexicon, synthesiser).play(won_by(ANA, BEN), calls="OE")
    assert [is_waited_for for text, is_waited_for in made if text.startswith("Last card")] == [False, True]
