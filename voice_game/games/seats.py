"""Who is playing, which both games track in the same way."""

from collections.abc import Mapping

from msgspec import Struct

MOST_SEATS = 8


class Act(Struct, frozen=True, tag=True, tag_field="act", omit_defaults=True):
    """Something that happened. Acts are stored, so their names and fields are a format; `player` holds any name."""


class Joined(Act, frozen=True):
    player: str
    called: str = ""  # a short name to go by, where the host cannot hear or tell apart their own


class Left(Act, frozen=True):
    player: str


def seat(players: tuple[str, ...], act: Joined | Left) -> tuple[str, ...]:
    """Seating order is joining order."""
    others = tuple(player for player in players if player != act.player)
    return (*others, act.player) if isinstance(act, Joined) else others


def winners(scores: Mapping[str, int]) -> list[str]:
    """Equal top scores share the win."""
    return [player for player, score in scores.items() if score == max(scores.values())]
