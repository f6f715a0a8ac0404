"""Both games in a real browser, and every state of the page checked for accessibility."""

import re

import pytest
from browsing import Tab, served
from playwright.sync_api import expect

from voice_game.events import (
    Asked,
    Called,
    Cleared,
    CountIn,
    Enrolling,
    Floor,
    Line,
    ListWord,
    Loudness,
    Playing,
    RoundBegun,
    Standing,
    Standings,
    TimeLeft,
    Won,
)

MARKUP = "<IMG src=x onerror=f()>"
WORDS = ("umbrella", "hippopotamus", "banana", "helicopter")


def test_texto_is_played_on_the_page_with_no_sound_at_all(typed, open_tab):
    tab = open_tab(typed)

    def script(party):
        yield "which_game"
        tab.audit("choosing", "talk")
        tab.click("Texto")
        yield "first_name"
        tab.type("Ana")
        yield "next_name"
        tab.type(MARKUP)
        yield "next_name"
        tab.shows(MARKUP, "#seats")
        tab.audit("joining", "talk")
        tab.click("Start")

        yield TimeLeft
        tab.page.reload()
        tab.shows("Animal")
        expect(tab.page.locator(".letter.counts")).to_have_text(party.call.letter)
        expect(tab.page.locator(".letter")).to_have_text(list(party.call.letters))
        expect(tab.page.get_by_role("timer")).to_have_text("30")
        tab.audit("card", "card")
        tab.press(2)
        yield Floor
        expect(tab.page.locator(".seat[aria-current]")).to_contain_text(MARKUP)
        tab.type(word := party.answer())
        yield "won"
        tab.shows(MARKUP)
        tab.shows(word.capitalize())
        assert not tab.page.locator("img[src=x]").count()
        tab.audit("won", "won")

        yield Called
        tab.click("Challenge")
        yield "your_vote"
        tab.audit("vote", "vote")
        tab.click("Yes")
        yield "your_vote"
        tab.click("Yes")
        yield "it_stands"
        yield Called
        expect(tab.page.locator("body")).to_have_attribute("data-scene", "card")
        tab.page.keyboard.type("half a wor")
        yield {"with_example", "without_example"}
        expect(tab.page.get_by_role("textbox")).to_be_empty()
        tab.audit("time-up", "talk")

        yield Called
        tab.shows("2 cards to win")
        tab.type(party.answer())
        yield "who_said"
        tab.audit("who-said", "card")
        tab.click("Ana")
        yield "what_next"
        expect(tab.page.locator(".podium .name")).to_have_text(["Ana", MARKUP])
        tab.audit("ranking", "ranking")

    assert typed.play(script, game=None, players=0, cards=4, categories=("animal",)).scores == [2, 1]


def test_picto_is_played_on_the_page_and_a_word_is_sent_only_in_its_second(typed, open_tab):
    tab = open_tab(typed)

    def script(party):
        yield "ready"
        tab.audit("ready", "talk")
        tab.click("Ready")
        yield CountIn
        tab.audit("count-in", "count_in")
        for box, word in enumerate(WORDS, 1):
            assert not any(word in message for message in tab.received)
            yield ListWord
            if box == 2:
                tab.page.reload()
                tab.audit("word", "word")
            tab.shows(word)
            assert [each for each in WORDS if each in tab.page.content()] == [word]

        asked = yield Asked
        tab.shows(f"{asked.player}, what is it?")
        assert all(word in "".join(tab.received) for word in WORDS)
        tab.received.clear()
        tab.page.reload()
        tab.audit("question", "question")
        tab.type("pass")
        yield Asked
        tab.shows("Ring")
        tab.audit("bell", "question")
        with tab.sending():
            tab.page.locator(".seat", has_text="Ana").click()
        yield Asked
        tab.shows("Ana rang")
        tab.audit("rang", "question")
        tab.type(WORDS[asked.box - 1])
        for _ in range(3):
            yield "correct"
            asked = yield Asked
            tab.shows(f"Number {asked.box}")
            tab.type(WORDS[asked.box - 1])
        yield "correct"
        tab.audit("correct", "talk")
        expect(tab.page.locator(".space", has=tab.page.locator("[data-seat='1']")).locator(".tile")).to_have_text("5")
        yield "what_next"
        tab.shows("Final scores")
        assert not [word for word in WORDS if word in "".join([*tab.received, tab.page.content()])]

    assert typed.play(script, "picto", own_list=WORDS).scores == [5, 2]


def test_options_and_commands_need_only_the_keyboard(typed, open_tab):
    tab = open_tab(typed)

    def choose(name):
        tab.tab_to(name)
        tab.press("Enter")

    def script(party):
        yield Called
        choose("Options")
        yield "which_option"
        expect(tab.button("Normal")).to_have_attribute("aria-current", "true")
        choose("Hard")
        yield "another_option"
        expect(tab.button("Hard")).to_have_attribute("aria-current", "true")
        expect(tab.button("Hard")).to_be_focused()
        tab.audit("options", "menu")
        tab.tab_to("Cards in the deck")
        tab.page.keyboard.press("Enter")
        choose("12")
        yield "another_option"
        expect(tab.button("12")).to_have_attribute("aria-current", "true")
        tab.audit("options-unfolded", "menu")
        choose("Done")

        yield Called
        choose("Pause")
        yield "paused"
        tab.audit("paused", "talk")
        choose("Continue")
        yield Called
        tab.tab_to("More")
        tab.page.keyboard.press("Enter")
        tab.audit("commands", "card")
        choose("Stop the game")
        yield "really_stop"
        choose("Yes")
        yield {"goodbye", "goodbye_saved"}

    settings = typed.play(script).keeper.settings
    assert (settings.difficulty, settings.cards) == ("hard", 12)


def test_own_cards_are_called_with_buttons(typed, open_tab):
    tab = open_tab(typed)

    def script(party):
        yield "flip"
        tab.page.get_by_text("Food", exact=True).click()
        tab.audit("own-cards", "menu")
        tab.click("P")
        yield Called
        expect(tab.page.locator(".letter")).to_have_text(["P"])

    assert typed.play(script, own_cards=True).call.category == "food"


def test_joining_by_voice_shows_progress_and_the_level(spoken, open_tab):
    tab = open_tab(spoken)

    def script(party):
        yield Enrolling
        while (yield Loudness).tenths < 5:
            pass
        expect(tab.page.get_by_role("meter")).to_have_attribute("aria-valuenow", re.compile("^[1-9]"))
        while (done := (yield Enrolling).done) < 0.5:
            pass
        expect(tab.page.get_by_role("progressbar")).to_have_attribute("value", f"{done:g}")
        tab.audit("enrolling", "enrolling")
        yield "seated_with_voice"
        expect(tab.page.get_by_alt_text("voice known")).to_be_visible()

    spoken.play(script, players=1)


def test_a_full_table_and_long_words_fit(typed, open_tab):
    tab = open_tab(typed)
    show = tab.server.page.show
    names = ["Ana", "Maximiliana Wolfeschlege", "Zoë", "Grandma", "Ben", "Cleo", "Dev", "Jean-Baptiste"]
    scores = [31, 31, 12, 0, -2, 0, 7, 18]
    seats = tuple(
        Standing(name, "", key, score) for key, (name, score) in enumerate(zip(names, scores, strict=True), 1)
    )
    show(Playing("texto", "cards"))
    show(Standings(seats))
    show(Won(names[1], "The Lord of the Rings: The Return of the King", 3, 42))
    tab.shows("First by 42 ms")
    tab.audit("full-close-race", "won")
    show(Called("dinosaurs", "dinosaurs and other beasts", "W", "green", "MQW", 3, 59))
    show(TimeLeft(30))
    show(TimeLeft(4))
    tab.audit("full-card", "card")
    show(Playing("picto", "points"))
    show(RoundBegun(8, "purple", ("orange", "blue", "green", "purple")))
    show(Asked(names[1], 20, rang=True))
    tab.audit("full-question", "question")
    show(TimeLeft(None))
    show(Cleared())
    show(Line("rules_picto", typed.phrases.text("rules_picto")))
    tab.audit("full-rules", "talk")
    show(Standings(seats, final=True))
    expect(tab.page.locator(".podium .wins")).to_have_count(2)
    tab.audit("full-ranking", "ranking")


def test_the_audit_can_fail(typed, open_tab):
    tab = open_tab(typed)
    tab.shows("Send", "#typing")
    tab.page.evaluate("document.querySelector('#typing label').style.color = '#222'")
    with pytest.raises(AssertionError, match="color-contrast"):
        tab.audit("broken", "talk")
    tab.page.evaluate("document.querySelector('#typing').style.minWidth = '3000px'")
    with pytest.raises(AssertionError, match="the page"):
        tab.audit("too-wide", "talk")


def test_the_last_message_outlasts_its_game_but_no_word_does_and_the_page_picks_up_the_next(typed, browser):
    with browser.new_context(reduced_motion="reduce") as context:
        with served(typed) as server:
            tab = Tab(context.new_page(), typed, server)
            server.page.show(ListWord(1, "umbrella"))
            tab.shows("umbrella")
            server.page.show(Line("was_it_right", "It was umbrella.", secret=True))
            server.page.show(Line("goodbye_saved", "Your game is saved."))
        tab.shows("The game has closed", "#link")
        tab.shows("Your game is saved.", "#captions")
        assert "umbrella" not in tab.page.content()
        tab.audit("closed", "talk")
        with served(typed, server.port) as server:
            server.page.show(ListWord(1, "banana"))
            tab.shows("banana")


def test_motion_and_number_keys_can_be_turned_off(typed, open_tab):
    tab = open_tab(typed)
    tab.server.page.show(Called("animal", "animal", "O", "orange", "OPQ", 1, 9))
    expect(tab.page.locator(".flipped")).to_have_css("animation-name", "none")
    tab.page.emulate_media(reduced_motion="no-preference")
    expect(tab.page.locator(".flipped")).to_have_css("animation-name", "land")
    tab.button("More").click()
    tab.page.get_by_role("checkbox").uncheck()
    tab.page.keyboard.press("Escape")
    tab.page.get_by_role("textbox").focus()
    tab.type("12 Monkeys")
    assert typed.room.inbox.queue[-1].text == "12 Monkeys"
