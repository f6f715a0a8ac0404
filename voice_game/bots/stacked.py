"""A Texto deck with set calls, for players who know only a few words."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from random import Random

from voice_game.games.texto import Call, Card
from voice_game.games.texto_calls import Calls
from voice_game.games.texto_deck import Supply, stack
from voice_game.host.catalogue import GAMES
from voice_game.host.game import Game


def stacked(calls: Sequence[Call]) -> dict[str, Game]:
    """The games, with a Texto that makes these calls in this order."""

    class StackedCalls(Calls):
        def deal(self, supply: Supply, cards: int, dice: Random, made: Iterable[Call]) -> tuple[Card, ...]:
            return stack(calls[-(cards - 1) :], dice)

    return GAMES | {"texto": replace(GAMES["texto"], make_kit=StackedCalls)}
