"""The floor while the host is talking, and across commands. In a real browser too where its text box takes part."""

import time

import pytest
from hands import ENTER
from party import ANA, BEN
from test_floor import first_card, first_question, open_bell

from voice_game.events import Asked, Called, Floor, Typed


@pytest.fixture
def aloud(sit_down, keyboard, synthesiser):
    return sit_down(keyboard, synthesiser=synthesiser)


def vote_down_anas_word(hands, keys):
    first_card(hands, "OB", players=3)
    hands.wait(0.3)
    hands.type(keys + ENTER)
    for _ in range(3):
        hands.until("your_vote")
        hands.answer("no")
    hands.until("does_not_count")
    while hands.table.view.prompt.keys != "race":
        hands.wait(0.3)


def test_the_next_in_line_may_begin_while_the_call_is_made_again(aloud):
    vote_down_anas_word(aloud, "12ozzlebeast")
    aloud.type("2ot")
    aloud.until(Called)
    aloud.wait(0.3)
    aloud.answer("ter")
    assert aloud.party.scores == [0, 1, 0]


def test_a_key_while_the_call_is_made_again_is_too_early_and_the_next_starts_clean(aloud):
    vote_down_anas_word(aloud, "1ozzlebeast")
    aloud.type("3ott")
    assert aloud.box == "•••"
    aloud.until(Called)
    aloud.wait(0.3)
    aloud.answer("3otter")
    assert aloud.party.scores == [0, 0, 1]


def test_the_next_ringer_may_begin_during_the_verdict(aloud):
    word = open_bell(aloud)
    aloud.answer("13cat")
    aloud.until("incorrect")
    aloud.type(f"3{word[:3]}")
    aloud.until("you_rang")
    aloud.answer(word[3:])
    aloud.until("correct")
    assert aloud.party.scores == [-1, 0, 1]


def test_a_rivals_command_spares_an_answer_that_was_entered_under_the_hosts_voice(sit_down, synthesiser):
    hands = sit_down("terminal", synthesiser=synthesiser)
    hands.start("picto", 3, own_list=("cat",) * 3)
    hands.until("ready")
    hands.press(ANA)
    hands.until(Floor)
    hands.answer("cat")
    for command in ("host next question", "host pause"):
        hands.party.room.inbox.put(Typed(command, prompt=hands.table.view.prompt.number))
    hands.until("correct")
    hands.until("paused")
    assert hands.party.scores == [0, 2, 0]


def test_a_key_that_just_missed_the_race_does_not_sign_the_first_ballot(hands):
    first_card(hands, "OB", players=3)
    hands.answer("1ozzlebeast")
    hands.press(BEN)
    time.sleep(1)  # for the page's own timer
    hands.wait(2)
    hands.answer("yes")
    assert [ballot.player for ballot in hands.party.state.ballots] == ["Ana"]


@pytest.fixture
def terminal(sit_down):
    return sit_down("terminal")


def test_a_ring_that_just_missed_the_last_question_does_not_start_the_next_reading(terminal):
    terminal.start("picto", 1, rounds=2, list_length=1)
    terminal.until("ready")
    terminal.press(ANA)
    terminal.until(Asked)
    terminal.answer("pass")
    terminal.press(ANA)
    terminal.wait(10)
    assert terminal.party.said[-1] == "ready"


def test_a_command_in_the_asked_players_box_is_not_taken_as_theirs(terminal):
    first_question(terminal)
    terminal.answer("1I'm leaving")
    terminal.until("who_is_leaving", within=1)


def test_a_late_ringers_free_pass_survives_a_pause(terminal):
    open_bell(terminal)
    for line in ("13cat", "pause", "continue", "pass"):
        terminal.answer(line)
    assert terminal.party.scores == [-1, 0, 0]


def test_after_a_ringer_leaves_the_next_ringers_text_is_kept(sit_down):
    hands = sit_down("terminal")
    word = open_bell(hands)
    hands.answer("1Ana is leaving")
    hands.until("left")
    hands.until(Asked)
    hands.answer(f"3{word}")
    assert hands.party.state.scores["Cleo"] == 1


def test_a_cancelled_vote_takes_its_word_off_the_screen(terminal):
    terminal.answer(word := first_question(terminal))
    terminal.answer("challenge")
    assert word in terminal.screen
    terminal.answer("cancel")
    assert word not in terminal.screen
