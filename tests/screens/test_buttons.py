"""The page's buttons, under an eager mouse."""

import pytest
from party import ANA
from playwright.sync_api import expect
from test_floor import LIST, first_card, first_question

from voice_game.events import Asked, CountIn, ListWord


def click_twice(hands, name):
    """The host has moved on before the second click, which lands on whatever is now under the pointer."""
    expect(hands.tab.button(name)).to_be_enabled()
    hands.tab.button(name).hover()
    for clicks in (1, 2):
        hands.page.mouse.down(click_count=clicks)
        hands.page.mouse.up(click_count=clicks)
        hands.wait(0.15)


def start_a_vote(hands):
    first_card(hands, "OB", players=3)
    hands.answer("1ozzlebeast")
    hands.until("your_vote")


def test_a_double_click_casts_one_vote(mouse):
    start_a_vote(mouse)
    click_twice(mouse, "Yes")
    assert [ballot.player for ballot in mouse.party.state.ballots] == ["Ana"]
    expect(mouse.page.locator(".voters li")).to_have_text(["Ana yes", "Ben ?", "Cleo"])


def test_the_buttons_rest_after_a_click_so_that_a_second_enter_casts_no_vote(mouse):
    start_a_vote(mouse)
    mouse.tab.button("Yes").focus()
    mouse.type("\r\r", gap=0)
    mouse.wait(0.1)
    assert len(mouse.party.state.ballots) == 1


def test_a_double_click_removes_one_player(mouse):
    mouse.start("texto", 0)
    for name in ("Ana", "Ben", "Cleo"):
        mouse.until("first_name", "next_name")
        mouse.answer(name)
    click_twice(mouse, "Wrong name")
    assert mouse.party.keeper.seats.players == ["Ana", "Ben"]


def test_a_click_out_of_turn_is_that_players_vote_once(mouse):
    start_a_vote(mouse)
    mouse.page.locator(".seat", has_text="Cleo").click()
    mouse.tab.shows("Cleo", "#typist")
    click_twice(mouse, "Yes")
    expect(mouse.page.locator(".voters li")).to_have_text(["Ana ?", "Ben", "Cleo yes"])
    mouse.tab.shows("Ana", "#typist")
    mouse.click("No")
    assert [(ballot.player, ballot.aye) for ballot in mouse.party.state.ballots] == [("Cleo", True), ("Ana", False)]


def test_a_command_that_is_clicked_leaves_the_floor_and_its_text(mouse):
    first_card(mouse, "EB")
    mouse.type("1eag")
    mouse.click("Hint")
    mouse.until("clue", "first_letters")
    mouse.answer("le")
    assert mouse.party.scores == [1, 0, 0, 0]


def test_a_rival_cannot_click_the_floor_away_and_a_pause_waits_for_the_answer(mouse):
    first_card(mouse, "EB")
    mouse.press(ANA)
    mouse.click("Skip")
    mouse.until("is_answering", within=1)
    mouse.type("eag")
    mouse.click("Pause")
    mouse.answer("le")
    mouse.until("paused", within=1)
    assert mouse.party.scores == [1, 0, 0, 0]
    assert "skipping" not in mouse.party.said


def test_enter_after_a_click_sends_the_floors_text_and_does_not_click_again(mouse):
    first_card(mouse, "EB")
    mouse.type("1eagle")
    mouse.click("Repeat")
    mouse.answer("")
    assert mouse.party.scores == [1, 0, 0, 0]


def test_picto_has_a_pass_button_and_a_challenge_offers_the_last_answers(mouse):
    first_question(mouse)
    mouse.click("Pass")
    missed = mouse.until(Asked)
    mouse.answer("1table")
    mouse.until("nobody_else")
    asked = mouse.until(Asked)
    mouse.answer(mouse.party.drawings[asked.box])
    mouse.click("Challenge")
    choices = [f"Cleo, number {asked.box}", f"Ana, number {missed.box}", f"Ben, number {missed.box}", "Cancel"]
    expect(mouse.page.locator("#replies button")).to_have_text(choices)
    mouse.click(choices[1])
    mouse.tab.shows(word := mouse.party.drawings[missed.box])
    mouse.tab.shows("Ana put: table")
    for _ in range(3):
        mouse.click("Yes")
    assert mouse.party.scores == [1, 0, 2]
    assert word not in mouse.page.content().lower()


@pytest.mark.parametrize(("lang", "button"), [("en", "Skip"), ("fr", "Sauter")])
def test_pictos_skip_button_is_not_the_asked_players_pass(sit_down, lang, button):
    mouse = sit_down("page", lang)
    first_question(mouse)
    mouse.click(button)
    mouse.until("skipping", within=1)


def test_pictos_options_are_its_own(mouse):
    mouse.start("picto", 2)
    mouse.until("who_drew_last")
    mouse.click("Options")
    assert "Classic" in mouse.screen
    assert not [word for word in ("Texto", "Cards", "category", "ead start") if word in mouse.screen]


def test_from_memory_there_are_no_pencils_and_skip_asks_first(mouse):
    mouse.start("picto", 1, own_list=LIST, numbered=True)
    mouse.until("ready")
    assert "pencil.svg" not in mouse.page.content()
    mouse.press(ANA)
    mouse.until(CountIn)
    assert "Get ready!" in mouse.screen
    assert "pencil" not in mouse.page.content().lower()
    mouse.until(ListWord)
    expect(mouse.page.locator("#at-hand button")).to_have_text(["Pause", "Skip"])
    click_twice(mouse, "Skip")
    mouse.click("No")
    mouse.until(Asked)
