"""What is listened for, and what comes back. Every time is a frame of the one clock."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from voice_game.audio.clock import Samples
from voice_game.hearing.spectra import Spectra, analyse
from voice_game.words.folding import Tokens

UNKNOWN_WORD = "[unk]"
NOISY, QUIET = 23.0, 28.0  # dB from the noise up to a voice at its loudest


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
    vocabulary: Vocabulary | None = None  # what was listened for
    by_channel: tuple["Utterance", ...] = ()  # with a microphone each: what each one's owner said, earliest first
    channel: int | None = None  # in those, the microphone
    not_before: int = 0  # in a part of an utterance: what is earlier belongs to the part before

    def between(self, start: int, end: int) -> Samples:
        return self.samples[max(0, start - self.origin) : max(0, end - self.origin)]

    @property
    def speech(self) -> Samples:
        return self.between(self.start, self.end)

    @property
    def tokens(self) -> Tokens:
        """The best guess."""
        return self.guesses[0].tokens if self.guesses else ()

    @property
    def words(self) -> tuple[Word, ...]:
        """Of the best guess that is not silence."""
        return next((guess.words for guess in self.guesses if guess.words), ())

    @cached_property
    def spectra(self) -> Spectra:
        return analyse(self.samples, self.origin)

    @cached_property
    def voiced(self) -> range:
        """Which of the spectra hold the voice."""
        return self.spectra.voiced(self.start, self.end, self.not_before)

    @property
    def onset(self) -> int:
        """Where the voice began: finer than `start`, and usually earlier."""
        return self.spectra.frame(self.voiced.start)

    @property
    def noisiness(self) -> float:
        """From 0 in a quiet room to 1 in a noisy one."""
        return float(np.interp(self.spectra.loudness[self.voiced].max(), (NOISY, QUIET), (1, 0)))

    def part(self, start: int, end: int) -> "Utterance":
        """What was said between two frames."""
        guesses = tuple(
            Guess(tuple(word for word in guess.words if start <= (word.start + word.end) // 2 < end), guess.behind)
            for guess in self.guesses
        )
        return replace(self, start=max(start, self.start), end=min(end, self.end), guesses=guesses, not_before=start)
