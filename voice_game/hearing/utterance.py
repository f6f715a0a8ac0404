"""What is listened for, and what comes back. Every time is a frame of the one clock."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from voice_game.audio.clock import Samples
from voice_game.words.folding import Tokens

UNKNOWN_WORD = "[unk]"


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Phrases with how likely each is, as a small whole number. Keep and reuse one: compiling it takes time."""

    weights: Mapping[Tokens, int]


class Word(NamedTuple):
    text: str
    start: int
    end: int


class Guess(NamedTuple):
    words: tuple[Word, ...]
    behind: float  # how far its score is below the best guess's

    @property
    def tokens(self) -> Tokens:
        return tuple(word.text for word in self.words)


@dataclass(frozen=True, eq=False)
class Utterance:
    start: int  # where speech began
    end: int
    origin: int  # the frame of samples[0], a little before the start
    samples: Samples
    guesses: tuple[Guess, ...]  # best first

    def between(self, start: int, end: int) -> Samples:
        return self.samples[max(0, start - self.origin) : max(0, end - self.origin)]

    @property
    def speech(self) -> Samples:
        return self.between(self.start, self.end)

    @property
    def tokens(self) -> Tokens:
        """The best guess."""
        return self.guesses[0].tokens if self.guesses else ()
