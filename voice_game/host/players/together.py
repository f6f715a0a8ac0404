"""Playing together: the table is one seat with one score."""

from dataclasses import replace

from voice_game.host.dialogue.requests import Configure, Get, Reseat, Talk, remark
from voice_game.host.dialogue.setup import Setup

REGROUPING = ("together", "apart")  # the commands


def regroup(*, together: bool) -> Talk[None]:
    """Empties the seats, while no game is under way."""
    setup: Setup = yield Get.SETUP
    yield Configure(setup.settings.but(together=together))
    yield Reseat(replace(setup.seats, taken=()))


def seat_as_one() -> Talk[None]:
    setup: Setup = yield Get.SETUP
    yield Reseat(replace(setup.seats, taken=()).adding(setup.phrases.label("one_team")))
    yield remark("one_team")


def is_one_sided(setup: Setup) -> bool:
    """Whether somebody got nothing out of the game, while another did well."""
    places = setup.standings
    return len(setup.seats.people) > 1 and not setup.settings.turns and places[-1].score <= 0 and places[0].score >= 5
