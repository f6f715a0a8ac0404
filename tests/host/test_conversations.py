"""Conversations alone, each given a list of replies."""

from random import Random

import pytest
from conversation import Conversation, reply

from voice_game.games.picto import Arranged, Drawn, Read
from voice_game.games.state import Commanded, Voted
from voice_game.games.texto import Call, Claim, Claimed, Dealt, Doubt, LockedOut, Opened, Reason, Ruled
from voice_game.games.texto_deck import stack
from voice_game.host.dialogue.requests import KEY, Answered
from voice_game.host.picto import PICTO
from voice_game.host.texto import TEXTO
from voice_game.referee.quiz import Judgement

DEALT = Dealt(stack([Call("animal", "O"), Call("animal", "B")], Random(0)))
BOTH = ("Ana", "Ben")
OTTER, OWL = Claim(Doubt.NONE, "Ana", BOTH, "otter", "otter"), Claim(Doubt.NONE, "Ben", BOTH, "owl", "owl")
UNKNOWN = Claim(Doubt.UNKNOWN, "Ana", BOTH, "ozzle", "ozzle")
GAP = None


@pytest.fixture
def texto(lexicon):
    return lambda *acts, **more: Conversation(TEXTO, lexicon, DEALT, *acts, **more)


def test_a_sure_answer_takes_the_card(texto):
    table = texto()
    assert table.hold(TEXTO.turn, Answered([OTTER]), GAP) == ["calling", "won"]
    assert table.state.scores == {"Ana": 1, "Ben": 0}


def test_a_word_that_is_voted_down_lets_the_next_one_win(texto):
    table = texto()
    said = table.hold(TEXTO.turn, Answered([UNKNOWN, OWL]), reply("no", "Ana"), reply("no", "Ben"), GAP)
    assert said == ["calling", "unknown_word", "your_vote", "your_vote", "does_not_count", "won"]
    assert table.state.scores == {"Ana": 0, "Ben": 1}


def test_a_vote_goes_on_from_the_ballots_in_the_state(texto):
    table = texto(Opened(), Claimed((UNKNOWN,)), Voted("Ana", aye=True))
    assert table.hold(TEXTO.turn, reply("yes", "Ben"), GAP) == ["unknown_word", "your_vote", "won"]
    assert table.state.taught == {("animal", "ozzle")}


def test_a_player_who_cannot_repeat_her_word_is_out_and_the_race_opens_again(texto):
    table = texto()
    said = table.hold(TEXTO.turn, Answered([Claim(Doubt.WORD, "Ana", BOTH)]), None, Answered([OWL]), GAP)
    assert said == ["calling", "you_were_first", "not_that_word", "calling", "won"]


def test_a_lone_player_who_cannot_repeat_her_word_may_try_another(texto):
    table = texto(players=["Ana"])
    said = table.hold(TEXTO.turn, Answered([Claim(Doubt.WORD, "Ana", ("Ana",))]), None, Answered([OTTER]), GAP)
    assert said == ["calling", "say_it_again", "calling", "won"]


def test_an_overturned_word_gives_the_card_to_the_runner_up(texto):
    won = Ruled(Reason.WON, "Ana", "otter", "otter")
    table = texto(Opened(), Claimed((OTTER, OWL)), won, Commanded("challenge", about="accepted_word"))
    table.hold(TEXTO.commands["challenge"], reply("no", "Ana"), reply("no", "Ben"))
    assert table.hold(TEXTO.commands["challenge"])[-1] == "goes_to"
    assert (table.state.scores, table.state.pending) == ({"Ana": 0, "Ben": 1}, None)


def vote_out(table):
    table.state = table.state.after(Commanded("challenge", about="accepted_word"))
    table.hold(TEXTO.commands["challenge"], reply("no", "Ana"), reply("no", "Ben"))
    table.hold(TEXTO.commands["challenge"])
    return table.state.scores


def test_a_word_that_was_asked_for_again_is_not_its_own_runner_up(texto):
    table = texto()
    table.hold(TEXTO.turn, Answered([Claim(Doubt.WORD, "Ana", BOTH)]), OTTER, GAP)
    assert vote_out(table) == {"Ana": 0, "Ben": 0}


def test_a_runner_up_wins_though_he_is_out_of_the_next_card_and_no_voted_out_word_comes_back(texto):
    table = texto(Opened(), Claimed((OTTER, OWL)), Ruled(Reason.WON, "Ana", "otter", "otter"), LockedOut("Ben"))
    assert vote_out(table) == {"Ana": 0, "Ben": 1}
    assert vote_out(table) == {"Ana": 0, "Ben": 0}


@pytest.mark.parametrize(("could_be", "scores"), [(BOTH, {"Ana": 1, "Ben": 1}), (("Ana",), {"Ana": 1, "Ben": 0})])
def test_that_was_ben_is_about_the_answer_in_hand_and_only_if_it_could_be_his(texto, could_be, scores):
    won, claim = Ruled(Reason.WON, "Ana", "otter", "otter"), Claim(Doubt.NONE, None, could_be, "bat", "bat")
    table = texto(won, Opened(), Claimed((claim,)), Commanded("that_was", "Ben"))
    assert table.hold(TEXTO.commands["that_was"]) == []
    table.hold(TEXTO.turn, *([] if "Ben" in could_be else [None, None]))
    assert table.state.scores == scores


def test_a_picto_word_heard_twice_as_another_is_wrong_and_the_bell_then_gains_a_point(lexicon):
    table = Conversation(PICTO, lexicon, Arranged("Ana"), Drawn(("cat", "hat"), (1, 2)), Read())
    other = reply(Judgement.UNLISTED, "Ben")._replace(words=("dog",))
    assert table.hold(PICTO.turn, other, other) == ["question", "say_it_again", "incorrect"]
    said = table.hold(PICTO.turn, reply(KEY, "Ana"), None, reply(Judgement.RIGHT, "Ana"), GAP)
    assert said[3:] == ["bell_for", "you_rang", "correct"]
    assert table.state.scores == {"Ana": 1, "Ben": 0}
