"""The plain values that a conversation may read. It changes nothing through them, but yields a request."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from voice_game.games.settings import Settings
from voice_game.games.standings import Place
from voice_game.host.dialogue.commands import Commands
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.players.seats import Seats
from voice_game.words.folding import Tokens
from voice_game.words.lexicon import Lexicon


@dataclass(frozen=True)
class Setup:
    phrases: Phrases
    lexicon: Lexicon
    commands: Commands
    seats: Seats
    settings: Settings
    # What the host has to work with.
    hears: bool = False
    speaks: bool = False
    shows_lists: bool = True  # some screen may show a Picto list
    can_hear: Callable[[Tokens], bool] = bool
    warnings: tuple[str, ...] = ()  # phrases that say what it lacks
    unfinished: tuple[str, Sequence[str]] | None = None  # a saved game that can be resumed, and its players
    # Of the latest game.
    kit: Any = None  # what it is played with: see Game.make_kit
    options: Collection[str] = ()  # its own fields of Settings, while it is under way
    seed: int = 0
    is_seeded: bool = True  # the table chose the seed, so the deal must not depend on earlier games
    standings: Sequence[Place] = ()
    has_played: tuple[str, ...] = ()  # also those who have left

    @property
    def takes_voices(self) -> bool:
        return self.hears and not self.seats.quick and self.seats.microphones == 1

    @property
    def score_line(self) -> str:
        rows = ((self.seats.name(player), score) for player, score, _ in self.standings)
        return " ".join(self.phrases.text("one_score", player=name, score=score) for name, score in rows)
