"""Whether an attempt holds a fitting answer, weighed over all the recogniser's guesses (H4)."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from voice_game.hearing.utterance import Guess, Utterance, Word
from voice_game.words.folding import Tokens, fold
from voice_game.words.lexicon import Lexicon, Sense
from voice_game.words.verdict import Fit, Verdict, judge_heard

# The logarithm of the odds at which a word is taken as heard. It is below even because the recogniser does not know
# the call, and players mostly say words that fit. Noise flattens its scores, so the bar falls further.
CLEAR_ODDS = (-3.8, -2.2)
AT_LOUDNESS = (23.0, 28.0)  # dB over the noise
NO_ODDS = -20.0


class Answer(NamedTuple):
    sense: Sense
    onset: int


class Reading(NamedTuple):
    answers: tuple[Answer, ...]  # in the best guess that has any, in the order said
    clarity: float  # the log odds that one was said, less the bar: from zero up, it was


@dataclass(frozen=True)
class Reader:
    lexicon: Lexicon
    category: str
    letter: str
    names: Collection[str]
    by_sound: bool

    def read(self, attempt: Utterance) -> Reading:
        guesses = [(guess, self.answers(guess)) for guess in attempt.guesses if guess.words]
        fitting = sum(math.exp(-guess.behind) for guess, answers in guesses if answers)
        others = sum(math.exp(-guess.behind) for guess, answers in guesses if not answers)
        if not fitting:
            return Reading((), NO_ODDS)
        odds = math.log(fitting / others) if others else -NO_ODDS
        bar = float(np.interp(attempt.loudness, AT_LOUDNESS, CLEAR_ODDS))
        return Reading(next(answers for _, answers in guesses if answers), odds - bar)

    def answers(self, guess: Guess) -> tuple[Answer, ...]:
        """The guess as one answer; or, if it is two words that mean nothing together, as one run into another."""
        if whole := self.answer(guess.words):
            return (whole,)
        core = self.core(guess.words)
        if len(core) != 2 or self.judge(guess.tokens).sense or not (last := self.answer(core[1:])):
            return ()
        first = self.answer(core[:1])
        return (first, last) if first else (last,)

    def answer(self, words: tuple[Word, ...]) -> Answer | None:
        fit, sense = self.judge(tuple(word.text for word in words))
        if fit != Fit.FITS or not sense or fold(sense.form.written) in self.names:
            return None
        return Answer(sense, (self.core(words) or words)[0].start)

    def mentions(self, attempt: Utterance) -> Answer | None:
        """A fitting word anywhere in any guess."""
        found = (self.answer((word,)) for guess in attempt.guesses for word in guess.words)
        return next(filter(None, found), None)

    def talk_in(self, attempt: Utterance) -> int:
        """How many of its words are neither a try at an answer nor padding."""
        words = next((guess.words for guess in attempt.guesses if guess.words), ())
        language, sense = self.lexicon.language, self.judge(tuple(word.text for word in words)).sense
        if sense and sense.category == self.category:
            return 0
        return sum(word.text not in language.hesitations and not self.answer((word,)) for word in self.core(words))

    def could_have_been(self, attempt: Utterance, sense: Sense) -> bool:
        """Whether some guess has the attempt begin with this answer's sound."""
        language = self.lexicon.language
        openings = (core[0] for guess in attempt.guesses if (core := self.core(guess.words)))
        return any(
            language.first_sound(word.text) == language.first_sound(sense.said[0]) and word.start - attempt.onset < 1600
            for word in openings
        )

    @cached_property
    def beginnings(self) -> set[Tokens]:
        """The first words of the longer entries that fit."""
        fitting = (sense.said for sense in self.lexicon.senses[self.category] if self.letter in sense.letters)
        return {said[:length] for said in fitting for length in range(1, len(said))}

    def judge(self, words: Tokens) -> Verdict:
        return judge_heard(self.lexicon, self.category, self.letter, words, by_sound=self.by_sound)

    def core(self, words: tuple[Word, ...]) -> tuple[Word, ...]:
        """Without hesitations, lead-ins and articles."""
        tokens = tuple(word.text for word in words)
        *_, core = (), *self.lexicon.language.cores(tokens)
        start = next(at for at in range(len(words), -1, -1) if tokens[at : at + len(core)] == core)
        return words[start : start + len(core)]
