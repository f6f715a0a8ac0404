"""What an attempt's words come to for one call, weighed over all the recogniser's guesses (H4). No voices here."""

import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from voice_game.audio.clock import frames
from voice_game.hearing.cleaning import cleaned
from voice_game.hearing.recogniser import Recogniser
from voice_game.hearing.utterance import UNKNOWN_WORD, Guess, Utterance, Word
from voice_game.words.entries import Entry, Level
from voice_game.words.folding import Tokens, fold, key
from voice_game.words.lexicon import Lexicon, Sense
from voice_game.words.verdict import Fit, Verdict, judge_heard

# The logarithm of the odds at which a word is taken as heard. It is below even because the recogniser does not know
# the call, and players mostly say words that fit. Noise flattens its scores, so there the bar is lower still.
CLEAR_ODDS = -3.0
LEEWAY_IN_NOISE = 1.0
CERTAIN = 20.0
FAMILIARITY = 0.6  # the power of its weight by which a common word is favoured, beyond what the grammar does
CLEAR_UNKNOWN = 0.27  # the chance of an unknown word, among all that the open vocabulary offers
COINCIDENCE = 5.0  # how far behind two guesses may be, if together they spell a fitting name
PROMPT = frames(0.1)  # a word that starts this soon after the sound did is the first voice's


class Answer(NamedTuple):
    sense: Sense
    onset: int


class Reading(NamedTuple):
    answers: tuple[Answer, ...]  # the likeliest that fits, or two in the order said
    clarity: float  # the log odds that one was said, less the bar: from zero up, it was


@dataclass(frozen=True)
class Reader:
    lexicon: Lexicon
    category: str
    letter: str
    names: Collection[str]
    by_sound: bool

    def read(self, attempt: Utterance) -> Reading:
        if self._is_a_player(attempt.words):  # its sound-alikes would otherwise be left to win
            return Reading((), -CERTAIN)
        weights = attempt.vocabulary.weights if attempt.vocabulary else {}
        chances: dict[tuple[Entry, ...], float] = defaultdict(float)
        readings: dict[tuple[Entry, ...], tuple[Answer, ...]] = {}
        for guess in attempt.guesses:
            if guess.words:  # Silero has already ruled out silence
                answers = self._answers(guess)
                entries = tuple(answer.sense.entry for answer in answers)
                chances[entries] += math.exp(-guess.behind) * weights.get(guess.tokens, 1) ** FAMILIARITY
                readings.setdefault(entries, answers)
        misfits = chances.pop((), 0.0)
        if not chances:
            return Reading((), -CERTAIN)
        odds = math.log(sum(chances.values()) / misfits) if misfits else CERTAIN
        bar = CLEAR_ODDS - LEEWAY_IN_NOISE * attempt.noisiness
        return Reading(readings[max(chances, key=chances.__getitem__)], odds - bar)

    def mention(self, attempt: Utterance) -> Answer | None:
        """A fitting word anywhere in any guess."""
        found = (self._answer((word,)) for guess in attempt.guesses for word in guess.words)
        return next(filter(None, found), None)

    def talk_in(self, attempt: Utterance) -> int:
        """How many of its words are neither a try at an answer nor padding."""
        if self._in_category(attempt.words) or self.read(attempt).answers:
            return 0
        return sum(word.text not in self.lexicon.language.hesitations for word in self._core(attempt.words))

    def is_long_entry(self, attempt: Utterance) -> bool:
        """Whether its several words are one entry of the category, whatever the pauses between them."""
        return len(self._core(attempt.words)) > 1 and self._in_category(attempt.words)

    def as_long_answer(self, joined: Utterance) -> Utterance | None:
        """Words that were decoded apart, with only the guesses in which they make one fitting answer together."""
        whole = (guess for guess in joined.guesses if guess.behind <= COINCIDENCE and len(self._core(guess.words)) > 1)
        fitting = tuple(guess for guess in whole if self._answer(guess.words))
        return replace(joined, guesses=fitting) if fitting else None

    def begins_entry(self, attempt: Utterance) -> bool:
        return _texts(self._core(attempt.words)) in self._beginnings

    def could_have_been(self, attempt: Utterance, sense: Sense) -> bool:
        """Whether some guess has the attempt open with this answer's first sound. A second voice garbles the rest."""
        language = self.lexicon.language
        openings = {core[0] for guess in attempt.guesses if (core := self._core(guess.words))}
        return any(
            word.start - attempt.onset <= PROMPT
            and word.text not in language.hesitations
            and (language.sounds_as(word.text, sense.said[0]) or self._is(word, sense))
            for word in openings
        )

    def unknown_word(self, attempt: Utterance, recogniser: Recogniser) -> str | None:
        """A clear, lone word with the right letter that no lexicon knows, by the open vocabulary."""
        begins = max(attempt.origin, attempt.not_before)
        samples = attempt.between(begins, attempt.end + frames(0.16))
        chances: dict[Tokens, float] = defaultdict(float)
        for guess in recogniser.guess(cleaned(samples, attempt.onset - begins), begins, None):
            if guess.words:
                chances[_texts(self._core(guess.words))] += math.exp(-guess.behind)
        # The open vocabulary thinks little of a rare word alone. The grammar may have it, from a longer entry.
        if (best := _texts(self._core(attempt.words))) in chances:
            chances[best] += 1
        lone = (words for words in chances if len(words) == 1 and self._has_letter(words[0]))
        words = max(lone, key=chances.__getitem__, default=None)
        if not words or chances[words] < CLEAR_UNKNOWN * sum(chances.values()):
            return None
        language = self.lexicon.language
        known = self._judge(words).sense or language.is_talk(words) or key(words) in self.names
        return None if known or language.is_obscene(words) else words[0]

    def _has_letter(self, word: str) -> bool:
        sounds_right = self.by_sound and self.lexicon.language.sounds_as(word, self.letter)
        return word != UNKNOWN_WORD and (fold(word)[:1].upper() == self.letter or sounds_right)

    def _answers(self, guess: Guess) -> tuple[Answer, ...]:
        """The guess as one answer; or, if it is two words that mean nothing together, as one run into another."""
        if whole := self._answer(guess.words):
            return (whole,)
        core = self._core(guess.words)
        if len(core) != 2 or self._judge(guess.tokens).sense or not (last := self._answer(core[1:])):
            return ()
        first = self._answer(core[:1])
        return (first, last) if first else (last,)

    def _answer(self, words: tuple[Word, ...]) -> Answer | None:
        fit, sense = self._judge(_texts(words))
        if fit != Fit.FITS or not sense or fold(sense.form.written) in self.names:
            return None
        return Answer(sense, self._core(words)[0].start)

    def _is_a_player(self, words: tuple[Word, ...]) -> bool:
        """Whether they would fit, but for being a player's name."""
        spellings = self.lexicon.language.spellings(_texts(self._core(words)))
        return any(key(each) in self.names for each in spellings) and self._judge(_texts(words)).fit == Fit.FITS

    def _is(self, word: Word, sense: Sense) -> bool:
        heard = self._judge((word.text,)).sense
        return heard is not None and heard.entry == sense.entry

    def _in_category(self, words: tuple[Word, ...]) -> bool:
        return self._judge(_texts(words)).fit in (Fit.FITS, Fit.WRONG_LETTER)

    def _judge(self, words: Tokens) -> Verdict:
        return judge_heard(self.lexicon, self.category, self.letter, words, by_sound=self.by_sound)

    def _core(self, words: tuple[Word, ...]) -> tuple[Word, ...]:
        """Without the hesitations, lead-in and article round it."""
        texts = _texts(words)
        core = [(), *self.lexicon.language.cores(texts)][-1]
        start = next(at for at in range(len(words), -1, -1) if texts[at : at + len(core)] == core)
        return words[start : start + len(core)]

    @cached_property
    def _beginnings(self) -> set[Tokens]:
        """The first words of the longer, well-known entries that fit. A rare one is no reason to hold back a vote."""
        senses = self.lexicon.senses[self.category]
        fitting = (sense.said for sense in senses if self.letter in sense.letters and sense.entry.level > Level.RARE)
        return {said[:length] for said in fitting for length in range(1, len(said))}


def _texts(words: tuple[Word, ...]) -> Tokens:
    return tuple(word.text for word in words)
