"""Who sits at the table: their names, keys and voices. A seat is one player, or a team with several voices."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from voice_game.games.seats import MOST_SEATS
from voice_game.hearing.utterance import Utterance
from voice_game.hearing.voices import VoicePrint, Voices
from voice_game.storage.voices import SeatPrints


@dataclass
class Seat:
    key: int
    called: str = ""  # a short name to go by
    voices: list[str] = field(default_factory=list)  # the names of its prints
    uses_key: bool = False  # chose to give no voice, so an unknown voice is not theirs


class Speaker(NamedTuple):
    player: str | None  # None when the host is not sure
    could_be: frozenset[str]


class Seating:
    def __init__(self, voices: Voices, microphones: int = 1) -> None:
        self.voices = voices
        self.seats: dict[str, Seat] = {}
        self.microphones = microphones
        self.capacity = min(microphones, MOST_SEATS) if microphones > 1 else MOST_SEATS

    @property
    def players(self) -> list[str]:
        return list(self.seats)

    @property
    def free_key(self) -> int:
        return min(set(range(1, MOST_SEATS + 2)) - {seat.key for seat in self.seats.values()})

    def add(self, player: str, called: str = "", prints: list[VoicePrint] | None = None) -> None:
        """An empty list of prints is a player who uses a key; None is one whose voice the host does not know."""
        names = [f"{player}/{index}" if index else player for index in range(len(prints or ()))]
        self.seats[player] = Seat(self.free_key, called, names, uses_key=prints == [])
        self.voices.prints.update(zip(names, prints or (), strict=True))
        self._plug_in()

    def remove(self, player: str) -> None:
        for name in self.seats.pop(player).voices:
            del self.voices.prints[name]
        self._plug_in()

    def _plug_in(self) -> None:
        """With a microphone each, a seat's key is also its channel."""
        if self.microphones > 1:
            self.voices.channels = [self.with_key(key) or "" for key in range(1, self.microphones + 1)]

    def prints(self) -> SeatPrints:
        known = {player: seat for player, seat in self.seats.items() if seat.voices or seat.uses_key}
        return {player: [self.voices.prints[name] for name in seat.voices] for player, seat in known.items()}

    def name(self, player: str) -> str:
        """What the host calls a player."""
        return (player in self.seats and self.seats[player].called) or player

    def with_key(self, key: int | None) -> str | None:
        return next((player for player, seat in self.seats.items() if seat.key == key), None)

    def owner(self, voice: str | None) -> str | None:
        return next((player for player, seat in self.seats.items() if voice in (player, *seat.voices)), None)

    def voices_of(self, players: Iterable[str]) -> set[str]:
        return {voice for player in players if player in self.seats for voice in (player, *self.seats[player].voices)}

    def speaker(self, voice: str | None, could_be: Iterable[str]) -> Speaker:
        """From voices to seats. While any seat's voice is unknown, no voice is sure: it might be theirs."""
        if len(self.seats) == 1:
            return Speaker(self.players[0], frozenset(self.seats))
        voices = {*could_be, voice} - {None}
        matched = {owner for each in voices if (owner := self.owner(each))}
        unheard = {player for player, seat in self.seats.items() if not seat.voices and self.microphones == 1}
        team = next(iter(matched)) if len(matched) == 1 < len(voices) else None
        sure = all(self.seats[player].uses_key for player in unheard)
        return Speaker((self.owner(voice) or team) if sure else None, frozenset(matched | unheard))

    def whose(self, utterance: Utterance) -> Speaker:
        match = self.voices.whose(utterance)
        return self.speaker(match.player, match.could_be)
