"""A real browser, and players' hands on its keyboard or on the terminal's."""

from contextlib import ExitStack

import pytest
from browsing import FLAGS, Tab, chromium, served
from hands import PageHands, TerminalHands
from parts import borrowed, lacking_on_linux
from party import Party
from playwright.sync_api import sync_playwright

from voice_game.words.language import load_language
from voice_game.words.lexicon import load_lexicon


@pytest.fixture(scope="module")
def browser():
    if not chromium():
        lacking_on_linux("Chromium is missing: install the package chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def lexicons(lexicon):
    return {"en": lexicon, "fr": load_lexicon(load_language("fr"))[0]}


@pytest.fixture
def open_tab(browser):
    with ExitStack() as stack:

        def open_tab(party):
            server = stack.enter_context(served(party))
            context = stack.enter_context(browser.new_context(reduced_motion="reduce"))
            tab = Tab(context.new_page(), party, server)
            stack.callback(check_afterwards, tab, server.url)
            return tab

        yield open_tab


def check_afterwards(tab, url):
    assert not tab.errors
    assert tab.requested
    assert all(request.startswith(url) for request in tab.requested)


@pytest.fixture
def sit_down(request, lexicons):
    """Gives hands on a keyboard, for a table with no microphone."""

    def sit_down(keyboard, lang="en", synthesiser=None):
        stack = ExitStack()
        request.addfinalizer(stack.close)
        party = Party(stack.enter_context(borrowed(lexicons[lang])), synthesiser)
        hands = PageHands(party, request.getfixturevalue("open_tab")) if keyboard == "page" else TerminalHands(party)
        request.addfinalizer(hands.table.close)
        return hands

    return sit_down


@pytest.fixture(params=["terminal", pytest.param("page", marks=pytest.mark.slow)])
def keyboard(request):
    return request.param


@pytest.fixture
def hands(sit_down, keyboard):
    return sit_down(keyboard)


@pytest.fixture
def mouse(sit_down):
    return sit_down("page")
