"""Who is winning. The host, the screens and the history all ask here."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from voice_game.games.state import GameState


class Place(NamedTuple):
    player: str
    score: int
    place: int  # from 1; equal scores share one


def ranked(scores: Iterable[tuple[str, int]]) -> list[Place]:
    best_first = sorted(scores, key=lambda scored: -scored[1])
    return [Place(player, score, 1 + sum(other > score for _, other in best_first)) for player, score in best_first]


def standings(game: GameState) -> list[Place]:
    """Of those who are still at the table."""
    scores = game.scores
    return ranked((player, scores[player]) for player in game.players)


def winners(places: Sequence[Place]) -> list[str]:
    """Equal top scores share the win, unless nobody has scored."""
    if not any(place.score for place in places):
        return []
    return list(dict.fromkeys(place.player for place in places if place.place == 1))
