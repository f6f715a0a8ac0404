from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voice_game.games.standings import ranked, winners
from voice_game.games.state import Joined
from voice_game.games.texto import Amended, Call, Card, Dealt, Reason, Ruled, Texto, Undone
from voice_game.games.texto_deck import FULL_DECK, deal
from voice_game.host.catalogue import START_STATES
from voice_game.storage.journal import Journal
from voice_game.words.lexicon import CATEGORIES

SUPPLY = {Call(category, letter): 9 for category in CATEGORIES for letter in "ABCDEFGH"}
PLAYERS = ["Ana", "Ben", "Cleo"]


def ruled(player):
    return Ruled(Reason.WON, player, "otter", "otter") if player else Ruled(Reason.TIMEOUT)


def opening(cards, seed=0):
    return [*map(Joined, PLAYERS), Dealt(deal(SUPPLY, cards, Random(seed)))]


def replay(acts):
    state = Texto()
    for act in acts:
        state = state.after(act)
    return state


@st.composite
def games(draw):
    cards, dice = draw(st.integers(2, 20)), Random(draw(st.integers()))
    acts = opening(cards)
    moves = st.tuples(st.sampled_from(["rule", "rule", "amend", "undo", "deal"]), st.sampled_from([None, *PLAYERS]))
    for move, player in draw(st.lists(moves, max_size=40)):
        state = replay(acts)
        if move == "rule" and not state.over:
            acts.append(ruled(player))
        elif move == "amend" and state.turns:
            acts.append(Amended(ruled(player)))
        elif move == "undo" and state.turns:
            acts.append(Undone(deal(SUPPLY, len(state.deck) + 1, dice)))
        elif move == "deal" and not state.over:
            acts.append(Dealt(deal(SUPPLY, len(state.deck), dice)))
    return cards, acts


@given(games())
def test_cards_are_conserved(game):
    cards, acts = game
    state = replay(acts)
    assert sum(state.scores.values()) + (state.stake - 1) + len(state.deck) == cards


@given(games())
def test_replaying_the_journal_gives_the_same_state(game):
    journal = Journal.start("texto", Texto(), "en", 0)
    for act in game[1]:
        journal.record(act)
    journal.release()
    assert Journal.read(journal.path, START_STATES).state == journal.state == replay(game[1])


@given(st.integers())
def test_a_full_game_has_59_turns_spread_evenly(seed):
    state = replay(opening(FULL_DECK, seed))
    while not state.over:
        state = state.after(ruled("Ana"))
    calls = [turn.call for turn in state.turns]
    assert len(calls) == len(set(calls)) == state.scores["Ana"] == 59
    assert set(calls) <= set(SUPPLY)
    assert sorted(Counter(call.category for call in calls).values()) == [5] + [6] * 9


@given(st.lists(st.sampled_from([None, *PLAYERS]), min_size=1, max_size=9), st.sampled_from([None, *PLAYERS]))
def test_an_amended_turn_scores_as_if_it_had_been_right_at_once(players, right):
    before = [*opening(12), *map(ruled, players[:-1])]
    assert replay([*before, ruled(players[-1]), Amended(ruled(right))]) == replay([*before, ruled(right)])


def test_the_call_is_the_showing_category_with_the_flipped_letter_of_its_colour():
    deck = (Card("city", "blue", "OPQ"), Card("animal", "orange", "XYZ"))
    assert Texto().after(Dealt(deck)).call == Call("animal", "O")


def test_unclaimed_cards_pile_up_and_count_for_nobody_at_the_end():
    state = replay([*opening(6), *map(ruled, [None, None, "Ben", "Ana", None])])
    assert state.over
    assert state.scores == {"Ana": 1, "Ben": 3, "Cleo": 0}


def test_equal_top_scores_share_the_win():
    assert winners(ranked([("Ana", 2), ("Ben", 1), ("Cleo", 2)])) == ["Ana", "Cleo"]


@pytest.mark.parametrize("acts", [[ruled("Zed")], [ruled("Ana"), ruled("Ana")], [Amended(ruled("Ana"))]])
def test_impossible_acts_are_refused(acts):
    with pytest.raises(ValueError, match="does not allow"):
        replay([*opening(2), *acts])
