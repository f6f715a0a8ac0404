"""Who sits at the table. A seat is one player, or a team with several voices."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from voice_game.games.state import MOST_SEATS


class Seat(NamedTuple):
    player: str
    key: int
    called: str = ""  # a short name to go by
    voices: tuple[str, ...] = ()  # the names of its voice prints
    uses_key: bool = False  # chose to give no voice, so an unknown voice is not theirs
    is_rival: bool = False  # the computer: no voice or key is ever taken for it


class Speaker(NamedTuple):
    player: str | None  # None when the host is not sure
    could_be: frozenset[str]


@dataclass(frozen=True)
class Seats:
    taken: tuple[Seat, ...] = ()
    microphones: int = 1  # with one each, a seat's key is also its channel
    quick: bool = False  # no voices are taken

    def __getitem__(self, player: str) -> Seat:
        return self.taken[self.players.index(player)]

    @property
    def players(self) -> list[str]:
        return [seat.player for seat in self.taken]

    @property
    def people(self) -> list[str]:
        return [seat.player for seat in self.taken if not seat.is_rival]

    @property
    def rival(self) -> str | None:
        return next((seat.player for seat in self.taken if seat.is_rival), None)

    @property
    def is_full(self) -> bool:
        return len(self.taken) >= self.capacity

    @property
    def capacity(self) -> int:
        return self.microphones if self.microphones > 1 else MOST_SEATS

    def adding(self, player: str, called: str = "", prints: int | None = None) -> "Seats":
        """`prints` counts their voice prints. It is 0 for one who chose to use a key, and None if none was taken."""
        key = min(set(range(1, MOST_SEATS + 1)) - {seat.key for seat in self.taken})
        return replace(self, taken=(*self.taken, Seat(player, key, called))).with_prints(player, prints)

    def adding_rival(self, name: str) -> "Seats":
        *people, newest = self.adding(name).taken
        return replace(self, taken=(*people, newest._replace(is_rival=True)))

    def with_prints(self, player: str, prints: int | None) -> "Seats":
        """Their seat keeps its key, and becomes the newest."""
        voices = tuple(f"{player}/{index}" if index else player for index in range(prints or 0))
        seat = self[player]._replace(voices=voices, uses_key=prints == 0)
        return replace(self, taken=(*self.without(player).taken, seat))

    def without(self, player: str) -> "Seats":
        return replace(self, taken=tuple(seat for seat in self.taken if seat.player != player))

    def name(self, player: str) -> str:
        """What the host calls a player."""
        return (player in self.players and self[player].called) or player

    def as_called(self, fields: Mapping[str, object]) -> dict[str, object]:
        """A line's fields, with its `player` under the name that they go by."""
        player = fields.get("player")
        return {**fields, "player": self.name(player)} if isinstance(player, str) else dict(fields)

    @property
    def every_name(self) -> list[str]:
        return [*self.players, *(seat.called for seat in self.taken if seat.called)]

    def with_key(self, key: int | None) -> str | None:
        return next((seat.player for seat in self.taken if seat.key == key and not seat.is_rival), None)

    def keys_of(self, players: Iterable[str]) -> tuple[int, ...]:
        return tuple(self[player].key for player in players)

    def owner(self, voice: str | None) -> str | None:
        return next((seat.player for seat in self.taken if voice in (seat.player, *seat.voices)), None)

    def voices_of(self, players: Iterable[str]) -> set[str]:
        return {voice for seat in self.taken if seat.player in players for voice in (seat.player, *seat.voices)}

    def typist(self, key: int | None) -> Speaker:
        player = self.people[0] if len(self.people) == 1 else self.with_key(key)
        return Speaker(player, frozenset([player] if player else self.people))

    def speaker(self, voice: str | None, could_be: Iterable[str]) -> Speaker:
        """From voices to seats. While any seat's voice is unknown, no voice is sure: it might be theirs."""
        if len(self.people) == 1:
            return Speaker(self.people[0], frozenset(self.people))
        voices = {*could_be, voice} - {None}
        matched = {owner for each in voices if (owner := self.owner(each))}
        unheard = {player for player in self.people if not self[player].voices and self.microphones == 1}
        is_one_team = len(matched) == 1 and len(voices) > 1
        player = self.owner(voice) or (next(iter(matched)) if is_one_team else None)
        sure = all(self[each].uses_key for each in unheard)
        return Speaker(player if sure else None, frozenset(matched | unheard))
