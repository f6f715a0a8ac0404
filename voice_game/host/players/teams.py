"""Teams. Those that race give a few voices each. Those that take turns need none, and so can be of any size."""

from dataclasses import replace
from typing import Any

from voice_game.host.dialogue.questions import CANCEL, accepts
from voice_game.host.dialogue.requests import Configure, Get, Reseat, TakeVoice, Talk, remark, say
from voice_game.host.dialogue.setup import Setup
from voice_game.host.players.naming import short_name
from voice_game.referee.choices import Meaning

MOST_TEAM_VOICES = 4


def seat_teams(count: int) -> Talk[None]:
    """In place of anyone who has sat down."""
    setup: Setup = yield Get.SETUP
    yield Configure(setup.settings.but(turns=True))
    seats = replace(setup.seats, taken=())
    for _ in range(min(count, seats.capacity)):
        seats = seats.adding(short_name(replace(setup, seats=seats)))
    yield Reseat(seats)
    yield remark("teams_seated", teams=setup.phrases.listed(seats.players))


def seat_team(setup: Setup) -> Talk[None]:
    takes_turns, is_first = setup.settings.turns, not setup.seats.taken
    if setup.takes_voices and is_first and not takes_turns and (yield from accepts(say("offer_team_turns"), setup)):
        takes_turns = True
        yield Configure(setup.settings.but(turns=True))
    team, prints = short_name(setup), list[Any]()
    while setup.takes_voices and not takes_turns and len(prints) < MOST_TEAM_VOICES:
        given = yield TakeVoice(team, say("next_of_team" if prints else "first_of_team", team=team), ("cancel", "done"))
        if given == CANCEL:
            yield remark("cancelled")
            return
        if not given or isinstance(given, Meaning):
            break
        prints.append(given)
    seats = setup.seats.adding(team, "", len(prints) or None)
    yield Reseat(seats, prints)
    yield remark("team_seated", team=team, key=seats[team].key)
