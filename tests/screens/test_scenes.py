"""An evening at the keyboard, in each language: every scene in view at every size, with nothing for axe to find."""

import pytest
from party import ANA

from voice_game.events import Asked, Called, CountIn, ListWord
from voice_game.words.language import languages

pytestmark = pytest.mark.slow

TABLES = {
    "en": ["Lily", "Mum", "Grandpa", "Ben"],
    "fr": ["Zoé", "Maman", "Jean-Baptiste", *["Léo", "Inès", "Hugo", "Chloé", "Papi"]],
}


@pytest.fixture(params=languages())
def tour(request, sit_down):
    hands = sit_down("page", request.param)
    hands.names = TABLES.get(request.param, TABLES["en"])
    hands.look_at = lambda state, scene: hands.tab.audit(f"{request.param}-{state}", scene)
    hands.ask_for = lambda request: (
        hands.type(hands.party.phrases.wordings(request)[0] + "\r", gap=0) or hands.wait(0.2)
    )
    return hands


def test_texto(tour):
    tour.start("texto", tour.names, "EOB", head_start=tour.names[0])
    tour.until(Called)
    tour.type("2ea")
    tour.look_at("head-start", "card")
    tour.wait(3)
    tour.type("2134cat\rele", gap=0.04)
    tour.look_at("floor", "card")
    tour.answer("phant")
    tour.look_at("won", "won")
    tour.until(Called)
    tour.ask_for("skip")
    tour.look_at("objection", "talk")
    tour.press(ANA)
    tour.until(Called)
    tour.type("1ozzlebeast\r", gap=0)
    tour.until("your_vote")
    for ballot in ("yes", "no"):
        tour.ask_for(ballot)
    tour.look_at("vote", "vote")
    tour.ask_for("rules")
    tour.look_at("rules", "talk")
    tour.ask_for("options")
    tour.look_at("options", "menu")


def test_picto(tour):
    tour.start("picto", tour.names, rounds=1, list_length=len(tour.names), pace=2)
    tour.until("who_drew_last")
    tour.look_at("who", "talk")
    tour.press(ANA)
    tour.press(ANA)
    tour.until(CountIn)
    tour.until(ListWord)
    tour.ask_for("skip")
    tour.look_at("skip-reading", "word")
    tour.ask_for("no")
    tour.until(Asked)
    tour.wait(1)
    tour.look_at("asked", "question")
    tour.ask_for("pass")
    tour.until(Asked)
    tour.look_at("bell", "question")
    tour.type("134zz\r\r")
    tour.ask_for("pass")
    tour.ask_for("pass")
    tour.until(Asked)
    tour.wait(18)
    tour.click(tour.party.phrases.wordings("challenge")[0].capitalize())
    tour.until("whose_answer")
    tour.look_at("which-answer", "talk")
    tour.press(ANA)
    tour.look_at("vote-on-answer", "vote")
    for _ in tour.names:
        tour.ask_for("yes")
    while not tour.table.view.standings.final:
        tour.wait(20)
        tour.press(ANA)
    tour.look_at("ranking", "ranking")
