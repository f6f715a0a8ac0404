"""What is listened for, and what comes back. Every time is a frame of the one clock."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from voice_game.audio.clock import BLOCK, Samples
from voice_game.hearing.spectra import SILENCE, Spectra, analyse, decibels, pitch
from voice_game.words.folding import Tokens

UNKNOWN_WORD = "[unk]"
SENTENCE = 3  # this many words make a sentence
HIGH_VOICE = 235  # hertz: few calm adults are above it
IN_NOISE, IN_QUIET = 23.0, 28.0  # dB by which a voice's peak stands above the noise, in such rooms


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Phrases with how likely each is, as a small whole number. Keep and reuse one: compiling it takes time."""

    weights: Mapping[Tokens, int]
    also: tuple[Tokens, ...] = ()  # in a race: the commands and names, which are among the weights too
    is_said_calmly: bool = False  # so speech is heard whole, even if it is long, or faint beside the table's shouts


ANY_WORD = Vocabulary({})  # stands for the open vocabulary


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


class Unheard(StrEnum):
    """Why the ear did not ask the recogniser."""

    BACKGROUND = "background"  # it did not stand out from the talk in the room
    LONG_TALK = "long_talk"  # long, and either faint in a race or with no time to spare


@dataclass(frozen=True, eq=False)
class Utterance:
    start: int  # where speech began
    end: int
    origin: int  # the frame of samples[0], a little before the start
    samples: Samples
    guesses: tuple[Guess, ...]  # best first
    vocabulary: Vocabulary | None = None  # what was listened for
    by_channel: tuple["Utterance", ...] = ()  # with a microphone each: what each one's owner said, earliest first
    channel: int | None = None  # in an utterance of `by_channel`: which microphone it came from
    not_before: int = 0  # set by `part`: sound before this frame belongs to the part before
    amid_talk: bool = False  # it was cut out of other speech by its level
    warp: float = 1.0  # under 1 for a high voice: how far it was lowered for the recogniser
    is_late: bool = False  # the loop had fallen behind the sound, so no slow work is to be done on it
    unheard: Unheard | None = None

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
        """The words of the best guess that is not silence."""
        return next((guess.words for guess in self.guesses if guess.words), ())

    @property
    def is_sentence(self) -> bool:
        return len(self.tokens) >= SENTENCE or self.unheard == Unheard.LONG_TALK

    @cached_property
    def spectra(self) -> Spectra:
        return analyse(self.samples, self.origin)

    @cached_property
    def voiced(self) -> range:
        """Which of the spectra hold the voice."""
        earliest = self.start - BLOCK if self.amid_talk else 0  # or it would be traced back into the talk
        return self.spectra.voiced(self.start, self.end, max(self.not_before, earliest))

    @property
    def onset(self) -> int:
        """Where the voice began: finer than `start`, and usually earlier."""
        return self.spectra.frame(self.voiced.start)

    @cached_property
    def peak(self) -> float:
        """The level of its loudest block, in dB."""
        return float(decibels(self.speech).max(initial=SILENCE))

    @cached_property
    def pitch(self) -> float:
        return pitch(self.spectra.bands[self.voiced])

    @property
    def is_high(self) -> bool:
        """Whether it is a child's voice, or a shout. Both models learnt from calm adults, and are less sure of it."""
        return self.pitch > HIGH_VOICE

    @property
    def noisiness(self) -> float:
        """From 0 in a quiet room to 1 in a noisy one."""
        return float(np.interp(self.spectra.loudness[self.voiced].max(), (IN_NOISE, IN_QUIET), (1, 0)))

    def part(self, start: int, end: int) -> "Utterance":
        """What was said between two frames."""
        guesses = tuple(
            Guess(tuple(word for word in guess.words if start <= (word.start + word.end) // 2 < end), guess.behind)
            for guess in self.guesses
        )
        return replace(self, start=max(start, self.start), end=min(end, self.end), guesses=guesses, not_before=start)
