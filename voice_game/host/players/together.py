"""Playing together: the table is one seat with one score, and tries to beat its own best."""

from dataclasses import replace

from voice_game.games.state import GameState
from voice_game.host.dialogue.requests import Configure, Get, Reseat, Talk, remark, say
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
    return len(places) > 1 and places[-1].score <= 0 and places[0].score >= 5


def tell_best(state: GameState, setup: Setup, counts: str) -> Talk[None]:
    if setup.settings.together and (best := (yield from _best_before(state))):
        yield remark("best_to_beat", best=setup.phrases.counted(counts, best))


def give_team_result(state: GameState, total: str) -> Talk[None]:
    best, score = (yield from _best_before(state)), sum(state.scores.values())
    if not score:
        yield say("no_winner")
    elif not best or score == best:
        yield say("team_equals_best" if best else "team_result", total=total)
    else:
        yield say("team_beats_best" if score > best else "team_under_best", total=total, best=best)


def _best_before(state: GameState) -> Talk[int]:
    alike = (each for each, settings in (yield Get.EARLIER) if settings.together and each.length == state.length)
    return max((sum(each.scores.values()) for each in alike), default=0)
