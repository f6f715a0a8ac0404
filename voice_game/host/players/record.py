"""What the host remembers of this table's earlier games."""

from typing import TypeVar

from voice_game.games.state import GameState
from voice_game.host.dialogue.requests import Get, Talk, remark
from voice_game.host.dialogue.setup import Setup
from voice_game.words.folding import fold

S = TypeVar("S", bound=GameState)


def earlier_games(state: S) -> Talk[list[S]]:
    """The finished ones of this kind with the same players, oldest first."""
    table = set(map(fold, state.players))
    return [each for each in (yield Get.EARLIER) if set(map(fold, each.players)) == table]


def best_before(state: GameState) -> Talk[int]:
    """Of a table that is one seat."""
    alike = (each for each in (yield from earlier_games(state)) if each.length == state.length)
    return max((each.scores[each.players[0]] for each in alike), default=0)


def tell_best(state: GameState, setup: Setup) -> Talk[None]:
    if setup.settings.together and (best := (yield from best_before(state))):
        yield remark("best_to_beat", best=best)
