"""Turns, together, one player from memory, and a class's list."""

import numpy as np
import pytest
from party import ANA, BEN, Party, vote, win
from turns import childs_share

from voice_game.audio.clock import RATE, frames
from voice_game.cli.arguments import parse
from voice_game.cli.main import main
from voice_game.cli.wiring.settings import chosen_settings
from voice_game.events import Asked, Called, Line, ListWord
from voice_game.games.settings import EASY_CATEGORIES, PRESETS, SeatLevel
from voice_game.host.catalogue import START_STATES
from voice_game.host.dialogue.phrases import Phrases
from voice_game.speaking import chimes
from voice_game.speaking.reading import BREATH, lay_out
from voice_game.storage.forgetting import forget
from voice_game.storage.journal import Journal
from voice_game.words.entries import parse_entry
from voice_game.words.language import load_language
from voice_game.words.lexicon import load_lexicon

TWO = ["Jennifer", "Christopher"]


def test_by_voice_turns_are_offered_for_children_and_a_card_opens_after_its_owners_time(spoken):
    def script(p):
        yield "offer_turns"
        p.say(BEN, "yes please")
        assert (yield "calling").text.startswith("For Jennifer. An animal.")
        p.say(BEN, "elephant")
        assert (yield "not_your_turn").text == "It's Jennifer's turn."
        p.say(ANA, "elephant", after=2)
        assert "Jennifer" in (yield "won").text
        assert "For Christopher." in (yield "calling").text
        yield "calling_again"
        yield "clue"
        yield "first_letters"
        yield "open_to_all"
        p.say(ANA, "salamander")
        assert "Jennifer" in (yield "won").text

    spoken.play(script, players=TWO, calls="ES", young=True)


def test_each_seat_has_its_own_level_and_a_card_that_nobody_gets_raises_no_stake(typed):
    def script(p):
        yield Called
        p.type("harder cards for Ben")
        calls = {ANA: [], BEN: []}
        for card in range(16):
            calls[card % 2].append((yield Called))
            assert p.call.stake == 1
            p.say(card % 2, "skip" if card == 3 else p.answer())
        assert {call.category for call in calls[ANA]} <= set(EASY_CATEGORIES)
        assert {call.category for call in calls[BEN]} - set(EASY_CATEGORIES)
        assert "an animal" in {call.label for call in calls[ANA]} - {call.label for call in calls[BEN]}

    typed.play(script, **PRESETS["children"])


@pytest.mark.parametrize("cards_played", [0, 2])
def test_a_table_can_finish_after_a_few_more_cards(typed, cards_played):
    def script(p):
        for _ in range(cards_played):
            yield from win(p, ANA)
        yield Called
        p.type("just two more cards")
        assert (yield "finishing_in").text.startswith("2 cards to go")
        yield Called
        p.type("pause")
        yield "paused"
        p.type("continue")
        yield from win(p, BEN)
        yield from win(p, BEN)
        yield "what_next"

    assert typed.play(script).scores == [cards_played, 2]


def test_a_need_of_a_player_with_a_family_name_is_theirs_alone(typed):
    def script(p):
        yield "ready"
        p.type("Grandma can't see")
        yield "preset_memory_for"

    settings = typed.play(script, "picto", players=["Ana", "Grandma"]).keeper.settings
    assert (settings.from_memory, settings.numbered) == (("Grandma",), False)


def test_a_french_family_name_takes_a_seat():
    def script(p):
        yield "first_name"
        for name in ("Maman", "c'est Papi", "on commence"):
            p.type(name)
            yield {"next_name", Called}

    assert Party(load_lexicon(load_language("fr"))[0]).play(script, players=0).state.players == ("Maman", "Papi")


def test_a_class_is_told_about_teams(typed):
    def script(p):
        yield "first_name"
        p.type("there are twenty four of us")
        yield "tip_teams"

    assert not typed.play(script, players=0).keeper.seats.taken


def test_a_break_leaves_the_turn_with_its_owner_and_every_seat_gets_as_many(typed):
    def script(p):
        yield from win(p, ANA)
        yield Called
        p.type("pause")
        yield "paused"
        p.type("continue")
        assert (yield "calling").text.startswith("For Ben.")
        yield Called
        p.type(p.answer())
        assert "Ben" in (yield "won").text

    assert typed.play(script, players=3, turns=True, cards=12).state.length == 9


@pytest.mark.slow
def test_with_turns_a_child_takes_a_fair_share_against_an_adult(lexicon):
    assert childs_share(lexicon, games=3, turns=True) >= 0.3 > childs_share(lexicon, games=1, turns=False)


def test_by_voice_teams_that_take_turns_give_no_voices_and_keep_their_cards(spoken):
    def script(p):
        yield "first_name"
        p.say(ANA, "we have three teams")
        assert "Ace, Bingo and Captain" in (yield "teams_seated").text
        yield Called
        p.say(BEN, "elephant")
        assert "Ace" in (yield "won").text
        assert "For Bingo." in (yield "calling").text
        assert (yield {"open_to_all", "with_example"}).phrase == "with_example"
        yield Called
        p.say(BEN, "crocodile")
        assert "Captain" in (yield "won").text

    assert spoken.play(script, players=0, calls="ESC").scores == [1, 0, 1]


def test_by_voice_a_table_plays_together_with_no_names_and_is_never_left_in_silence(spoken):
    def script(p):
        yield "first_name"
        p.say(ANA, "let's play as one team")
        yield Called
        p.say(BEN, "elephant")
        yield "won_together"
        yield Called
        p.type("no timer")
        assert (yield "team_result").text == "Together you got 1 card!"
        lines = [time for time, event in zip(p.times, p.events, strict=True) if isinstance(event, Line)]
        assert np.diff(lines).max() < frames(25)
        assert p.said.index("calling_again") < p.said.index("clue")

    spoken.play(script, players=0, calls="ES", patience=0)


def test_a_team_tries_to_beat_its_own_best(lexicon):
    def playing(wins, result):
        def script(p):
            for card in range(3):
                yield Called
                p.type(p.answer() if card < wins else "skip")
            yield "team_result"
            assert (yield {"new_best", "best_to_beat", "what_next"}).phrase == result

        return Party(lexicon).play(script, players=0, calls="OBC", together=True)

    playing(2, "what_next")
    assert playing(1, "best_to_beat").transcript.count("Your best is 2.") == 2  # before the game, and after it
    playing(3, "new_best")


def test_together_at_picto_has_no_bell_and_loses_no_point(typed):
    def script(p):
        yield "ready"
        p.type("ready")
        box = (yield Asked).box
        p.type("table")
        assert (yield "it_was").text == f"It was {p.drawings[box]}."
        asked = yield Asked
        p.type(p.drawings[asked.box])
        assert (yield "team_result").text == "Together you got 2 points!"

    typed.play(script, "picto", players=0, together=True, own_list=("cat", "dog"))


def test_a_race_is_left_for_one_team_only_after_a_yes_and_the_team_can_split_up_again(typed):
    def script(p):
        yield from win(p, ANA)
        first = p.journal.path
        p.type("no scores")
        yield "really_restart"
        p.type("yes")
        yield Called
        assert (p.state.players, Journal.read(first, START_STATES).state.scores) == (("Team",), {"Ana": 1, "Ben": 0})
        p.type("everyone for themselves")
        for line in ("Cleo", "start"):
            yield {"first_name", "next_name"}
            p.type(line)
        yield Called
        assert p.state.players == ("Cleo",)

    typed.play(script)


def test_by_voice_one_player_is_told_her_boxes_and_is_asked_only_those(spoken):
    def script(p):
        yield "offer_memory_for"
        p.say(BEN, "Jennifer")
        yield "who_drew_last"
        p.type("Jennifer")
        assert "20 words" in (yield "picto_begins").text
        told = (yield "your_boxes").text
        yield "ready"
        p.type("repeat")
        assert told in (yield "your_boxes").text
        p.type("ready")
        yield Asked
        hers = sorted(question.box for question in p.state.played[0].questions if question.player == "Jennifer")
        assert told.startswith("Jennifer, yours are {}, {} and {}.".format(*hers))

    spoken.play(script, "picto", TWO, quick=True, **PRESETS["memory"])


def test_a_cue_and_a_slower_voice_leave_the_beat_where_it_was(synthesiser):
    words = ["cat", "sun", "hippopotamus"]
    usual, cued, slow = (lay_out(synthesiser, words, 1, **how) for how in ({}, {"cued": [2]}, {"speed": 0.6}))
    assert usual.onsets == cued.onsets == slow.onsets
    changed = np.flatnonzero(usual.sound != cued.sound)
    assert usual.onsets[1] - BREATH <= changed[0] < changed[-1] <= usual.onsets[1] - BREATH + len(chimes.CUE)
    assert slow.lengths[0] > 1.3 * usual.lengths[0] and max(slow.lengths) <= RATE - BREATH


@pytest.mark.parametrize(
    ("category", "name"),
    [("week3", "the week 3 list"), ("sp_wk3_v2", "a word from your list"), ("farm_animals", "farm animals")],
)
def test_an_own_category_has_a_name_that_can_be_said(category, name):
    assert Phrases(load_language("en")).category(category) == name


def test_by_voice_a_classs_list_is_read_out_first(spoken):
    def script(p):
        assert "the week 3 list" in (yield "offer_to_read").text
        p.say(ANA, "yes please")
        assert (yield "calling").text.startswith("The week 3 list. ")
        assert [event.word for event in p.events if isinstance(event, ListWord)] == words

    words = ["knee", "knife", "gnome", "wrist"]
    lexicon, _ = load_lexicon(spoken.lexicon.language, {"week3": list(map(parse_entry, words))})
    Party(lexicon, spoken.synthesiser, spoken.recogniser).play(script, players=1, quick=True, categories=("week3",))


def test_by_voice_a_late_joiner_enrols_and_votes(spoken):
    def script(p):
        yield Called
        p.names = ["Jennifer", "Elizabeth"]
        p.say(BEN, "can I join")
        yield "new_name"
        p.say(BEN, "Elizabeth")
        yield Called
        p.say(BEN, "salamander")
        assert "Elizabeth" in (yield "won").text
        p.say(ANA, "I challenge", after=0.1)
        yield from vote(p, "no way", "no way")
        yield "nobody_takes_it"

    assert spoken.play(script, players=TWO[:1], calls="SS").scores == [0, 0]


def test_each_way_has_a_flag():
    def settings(*flags):
        return chosen_settings(parse(list(flags)), load_language("en"), {})

    texto = settings("texto", "--levels", "Lily=easy, Dad = HARD", "--own-cards")
    assert (texto.turns, texto.levels) == (True, (SeatLevel("Lily", "easy"), SeatLevel("Dad", "hard")))
    picto = settings("picto", "--own-cards", "--memory-for", "Ana", "--together")
    assert (picto.own_picto_cards, picto.own_cards, picto.from_memory, picto.together) == (True, False, ("Ana",), True)


def test_forget_finds_a_name_in_a_level_and_in_memory(typed):
    def script(p):
        yield Called

    levels = (SeatLevel("ana", "easy"), SeatLevel("Zoe", "hard"))
    path = typed.play(script, turns=True, levels=levels, from_memory=("Ana", "Zoe")).journal.path
    forget(None, START_STATES)
    assert "ana" not in path.read_text().lower().replace("banana", "") and "Zoe" not in path.read_text()
    assert Journal.read(path, START_STATES).state.top.owner == "#1"


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        (["resume"], "aucune partie à reprendre"),
        (["texto", "--cards", "1"], "pour --cards. Au choix : 2 … 60"),
        (["texto", "--cartes"], "près de --cartes"),
        (["texto", "--categories", "dragons"], "ni un fichier"),
        (["picto", "--file", "absent.txt"], "Impossible de lire absent.txt"),
        (["picto", "--pace", "0.1"], "Ce rythme"),
    ],
)
def test_a_start_up_error_is_in_the_players_language(capsys, arguments, sentence):
    assert main([*arguments, "--lang", "fr"])
    assert sentence in capsys.readouterr().err


def test_the_rest_of_the_deck_is_shared_evenly_too(typed):
    def script(p):
        for seat in (ANA, BEN):
            yield from win(p, seat)
        yield "what_next_or_rest"
        p.type(p.phrases.wordings("rest")[0])
        yield Called

    assert typed.play(script, turns=True, cards=8, first_cards=3).state.length == 6


def test_undo_does_not_bring_back_the_cards_that_the_table_dropped(typed):
    def script(p):
        yield Called
        p.type("two more cards")
        yield "finishing_in"
        yield from win(p, ANA)
        yield Called
        p.type("undo")
        yield Called
        p.type("pause")
        yield "paused"
        p.type("continue")
        yield Called

    assert typed.play(script).state.cards_left == 2


def test_a_team_that_asks_for_a_rival_is_told_why_it_has_none(typed):
    def script(p):
        yield Called
        p.type("play against the computer")
        yield "rival_sits_out"

    assert not typed.play(script, players=0, together=True).state.rival
