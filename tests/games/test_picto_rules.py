from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voice_game.games.picto import (
    COLOURS,
    Arranged,
    Closed,
    Drawn,
    Picto,
    Read,
    Rejudged,
    Reopened,
    Result,
    Tried,
    questions_each,
)
from voice_game.games.picto_deck import draw, spread_boxes
from voice_game.games.state import Joined, Left
from voice_game.words.entries import read_entries
from voice_game.words.folding import fold
from voice_game.words.language import languages, load_language

DECK = {colour: [f"{colour}{number}" for number in range(300)] for colour in COLOURS}


def seated(players, classic=False, first="P0"):
    state = Picto()
    for seat in range(players):
        state = state.after(Joined(f"P{seat}"))
    return state.after(Arranged(first, classic))


def read(state, seed=0, length=20):
    words, drawers = draw(DECK, seed, state.lists, state.next_colour, length), len(state.next_drawers)
    boxes = spread_boxes(length, drawers, questions_each(len(state.players), drawers, length), Random(seed))
    return state.after(Drawn(words, boxes)).after(Read())


@pytest.mark.parametrize(("classic", "counts"), [(False, [20, 3, 3, 3, 3, 3, 2, 2]), (True, [20, 3, 3, 3, 3, 3, 3, 2])])
@given(seed=st.integers())
def test_question_counts_for_one_to_eight_players(classic, counts, seed):
    for players, each in enumerate(counts, 1):
        current = read(seated(players, classic), seed).rounds[-1]
        assert Counter(question.player for question in current.questions) == dict.fromkeys(current.drawers, each)
        assert len(current.drawers) == (players - 1 if classic and players > 1 else players)
        for player in current.drawers:
            boxes = sorted(question.box for question in current.questions if question.player == player)
            assert all(20 * n // each < box <= 20 * (n + 1) // each for n, box in enumerate(boxes))


@given(st.integers(1, 8), st.booleans(), st.integers())
def test_a_whole_game_is_scored_as_printed(players, classic, seed):
    dice, state = Random(seed), seated(players, classic)
    expected = dict.fromkeys(state.players, 0)
    while not state.over:
        assert state.next_colour == COLOURS[expected[state.next_reader] % 4]
        state = read(state, seed)
        while question := state.question:
            if question.tries and dice.random() < 0.4:
                state = state.after(Closed())
                continue
            player = dice.choice(state.may_ring) if question.tries else question.player
            result = dice.choice([Result.RIGHT, Result.WRONG])
            expected[player] += (
                (1 if result == Result.RIGHT else -1) if question.tries else 2 * (result == Result.RIGHT)
            )
            state = state.after(Tried(player, result))
    assert state.scores == expected
    assert sorted(each.reader for each in state.rounds) == list(state.players)
    words = [word for each in state.rounds for word in each.words]
    assert len(words) == len(set(words))
    assert all(word.startswith(each.colour) for each in state.rounds for word in each.words)


def test_the_reader_goes_round_from_whoever_last_drew_and_asks_clockwise():
    state = seated(3, classic=True, first="P1")
    assert (state.next_reader, state.next_drawers) == ("P1", ("P2", "P0"))


def test_the_asked_player_may_not_ring_and_the_others_try_once():
    state = read(seated(3)).after(Tried("P1", Result.PASS))
    assert state.may_ring == ("P2", "P0")
    state = state.after(Tried("P0", Result.WRONG))
    for player in ("P0", "P1"):
        with pytest.raises(ValueError, match="does not allow"):
            state.after(Tried(player, Result.RIGHT))


def test_an_answer_rejudged_right_takes_back_the_bell():
    start = read(seated(3))
    state = start.after(Tried("P1", Result.WRONG)).after(Tried("P0", Result.WRONG)).after(Tried("P2", Result.RIGHT))
    assert state.after(Rejudged("P1", Result.RIGHT)) == start.after(Tried("P1", Result.RIGHT))
    assert state.after(Reopened()) == start


def test_a_newcomer_waits_for_the_next_round_and_a_leaver_is_not_asked():
    state = read(seated(3)).after(Joined("New")).after(Left("P1"))
    assert state.question.player == "P2"
    assert state.after(Tried("P2", Result.PASS)).may_ring == ("P0",)
    assert "New" in state.next_drawers


def test_an_interrupted_list_is_replaced_by_new_words():
    state = seated(2).after(Drawn(draw(DECK, 0, (), "orange", 20), (1, 2)))
    again = read(state)
    assert len(again.rounds) == 1
    assert not set(again.lists[0]) & set(again.lists[1])


@pytest.mark.parametrize("lang", languages())
def test_the_deck_is_60_cards_of_1200_different_things(lang):
    colours = [read_entries(load_language(lang).folder / "picto" / f"{colour}.txt") for colour in COLOURS]
    assert [(len(entries), complaints) for entries, complaints in colours] == [(300, [])] * 4
    forms = [form for entries, _ in colours for entry in entries for form in {fold(f.written) for f in entry.forms}]
    assert len(forms) == len(set(forms))


def test_every_word_of_the_deck_can_be_heard(lexicon, recogniser):
    language = lexicon.language
    entries = [entry for colour in COLOURS for entry in read_entries(language.folder / "picto" / f"{colour}.txt")[0]]
    assert [entry.name for entry in entries if not recogniser.can_hear(language.tokens(entry.name))] == []
