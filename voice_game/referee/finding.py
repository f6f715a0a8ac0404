"""Whether an attempt holds an answer to one call, weighed over all the recogniser's guesses. Voices play no part."""

import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from voice_game.audio.clock import frames
from voice_game.hearing.recogniser import Recogniser
from voice_game.hearing.takes import DENOISED, TIGHT, hear_take
from voice_game.hearing.utterance import SENTENCE, UNKNOWN_WORD, Guess, Utterance, Word
from voice_game.referee.choices import CLOSE_GUESS
from voice_game.referee.ruling import Why
from voice_game.words.entries import Entry, Level
from voice_game.words.folding import Tokens, fold, key
from voice_game.words.lexicon import Lexicon, Sense
from voice_game.words.padding import place_of
from voice_game.words.verdict import Fit, find_heard, judge_heard, starts_with

# A guess is weighed by its sound, and by how likely a player is to say such a thing. These are logarithms of odds.
SOUND_COUNTS = 0.7  # the recogniser's scores are scaled by this, because it is surer than it should be
AN_ANSWER = {Level.EASY: 0.0, Level.KNOWN: -0.8, Level.RARE: -2.0}  # a listed word, whether or not it fits this call
HESITATION = 1.5
EVERYDAY_WORD = -1.5
NONSENSE = -3.5
A_SLIP = 1.5  # added for a familiar word with the right letter but the wrong category, which is the usual mistake
# The odds at which a word is taken as heard. They are below even because players mostly say words that fit.
CLEAR_ODDS = -2.5
LEEWAY = 1.0  # that bar is lowered by this in noise, or for a high voice: both bring the scores closer together
OVERRULING = 0.45  # and raised by this when the best guess is a well-known word that does not fit
CERTAIN = 20.0

MUTTERED = 0.1  # if it was the letter alone with more than this chance, words that sound like the letter cannot win
THINKING_SHARE = 1 / 3  # of words that must be thinking words: "don't tell me" has enough, and "I went to see" has not
CLEAR_UNKNOWN = 0.27  # the share of the open vocabulary's chances that an unknown word needs to start a vote
AS_LIKELY, NEAR_GUESS, FAR_BEHIND = 1.5, 3.0, 5.0  # how far a guess's score is behind the best
AT_ONCE = frames(0.1)  # a word that starts this soon after the sound did is the first voice's


class Answer(NamedTuple):
    sense: Sense
    onset: int
    may_be_a_call: bool = False  # it is also a player's name, and nothing shows which was meant


class Finding(NamedTuple):
    answers: tuple[Answer, ...]  # the likeliest that fits, or two in the order said
    clarity: float  # the log odds that an answer was said, less the bar: zero or more means that it was
    barred: Why | None = None  # set if it was plainly the letter alone, or a player's name given as a first name


def is_own_name(sense: Sense, players: Collection[str]) -> bool:
    """With Rose at the table, *Rose* is no first name, though it is still a plant."""
    return sense.category == "first_name" and fold(sense.form.written) in players


class Finder:
    def __init__(self, lexicon: Lexicon, category: str, letter: str, names: Collection[str], *, by_sound: bool) -> None:
        self._lexicon, self._language = lexicon, lexicon.language
        self._category, self._letter, self._names, self._by_sound = category, letter, names, by_sound
        self._padding = self._language.padding_for(letter)
        # An attempt is looked at many times, and has up to a hundred guesses.
        self._judge = lru_cache(1024)(partial(judge_heard, lexicon, category, letter, by_sound=by_sound))
        self._place_of_core = lru_cache(1024)(self._find_core)
        self.find = lru_cache(16)(self._find)

    def _find(self, attempt: Utterance) -> Finding:
        if barred := self._barred(attempt):  # or an answer that sounds like it would win
            return Finding((), -CERTAIN, barred)
        chances: dict[tuple[Entry, ...], float] = defaultdict(float)
        found: dict[tuple[Entry, ...], tuple[Answer, ...]] = {}
        for guess in attempt.guesses:
            if guess.words:  # the ear has already ruled out silence
                answers = self._answers(guess)
                entries = tuple(answer.sense.entry for answer in answers)
                chances[entries] += math.exp(self._likelihood(guess, answers) - SOUND_COUNTS * guess.behind)
                found.setdefault(entries, answers)
        misfits = chances.pop((), 0.0)
        if not chances:
            return Finding((), -CERTAIN)
        odds = math.log(sum(chances.values()) / misfits) if misfits else CERTAIN
        answers = found[max(chances, key=chances.__getitem__)]
        clarity = odds - CLEAR_ODDS + LEEWAY * max(attempt.noisiness, attempt.is_high)
        if self._is_familiar_misfit(attempt) and not attempt.amid_talk:
            # The best guess is a wrong word. An answer that is far behind it, or only its ending, cannot be clear.
            behind = min(guess.behind for guess in attempt.guesses if self._answers(guess))
            is_its_end = key(attempt.tokens).endswith(key(answers[0].sense.said))  # as *nail* is of *snail*
            clarity = (min(clarity, 0) if behind > FAR_BEHIND or is_its_end else clarity) - OVERRULING
        return Finding(answers, clarity)

    def why_not(self, attempt: Utterance, finding: Finding) -> Why:
        """The reason to give for an attempt that holds no clear answer."""
        if finding.barred:
            return finding.barred
        if not attempt.words:
            return Why.NO_WORDS
        by_fit = {Fit.WRONG_LETTER: Why.WRONG_LETTER, Fit.WRONG_CATEGORY: Why.WRONG_CATEGORY, Fit.FITS: Why.UNCLEAR}
        fit = self._judge(_texts(attempt.words)).fit
        return by_fit.get(fit, Why.UNCLEAR if finding.answers else Why.TALK)

    def mention(self, attempt: Utterance) -> Answer | None:
        """A fitting word anywhere in any guess."""
        if self._barred(attempt):
            return None
        found = (self._answer((word,)) for guess in attempt.guesses for word in guess.words)
        return next(filter(None, found), None)

    def talk_in(self, attempt: Utterance) -> int:
        """How many of its words are neither a try at an answer nor padding."""
        if self._is_padding(attempt) or self._in_category(attempt.words) or self.find(attempt).answers:
            return 0
        return len(self._core(attempt.words))

    def goes_on(self, attempt: Utterance) -> bool:
        """Whether, after an answer, it is more than padding or a second answer."""
        is_tail = any(map(self._padding.is_tail, _as_likely(attempt))) or self._padding.is_all(_texts(attempt.words))
        return not is_tail and self.find(attempt).clarity < 0

    def has_more_than(self, attempt: Utterance, answer: Answer) -> bool:
        return sum(not self._padding.is_all((word.text,)) for word in attempt.words) > len(answer.sense.said)

    def is_thinking_aloud(self, attempt: Utterance) -> bool:
        """Whether it is talk about finding the word, as "let me see" is, rather than about something else."""
        thinking, guesses = self._language.thinking_words, _as_likely(attempt)
        return any(sum(word in thinking for word in words) >= THINKING_SHARE * len(words) for words in guesses)

    def breaks_off(self, attempt: Utterance) -> bool:
        """Whether it stops in mid-sentence, as "we went to see the" does."""
        return bool(attempt.words) and attempt.words[-1].text in self._language.linking_words

    def is_long_entry(self, attempt: Utterance) -> bool:
        """Whether its several words are one entry of the category, whatever the pauses between them."""
        if any(len(answer.sense.said) > 1 for answer in self.find(attempt).answers) and self.find(attempt).clarity >= 0:
            return True
        return len(self._core(attempt.words)) > 1 and self._in_category(attempt.words)

    def as_long_answer(self, joined: Utterance) -> Utterance | None:
        """Two joined utterances, with only the guesses that make one fitting answer together. None if none do."""
        whole = (guess for guess in joined.guesses if guess.behind <= FAR_BEHIND and len(self._core(guess.words)) > 1)
        fitting = tuple(guess for guess in whole if self._answer(guess.words))
        return replace(joined, guesses=fitting) if fitting else None

    def begins_entry(self, attempt: Utterance) -> bool:
        return _texts(self._core(attempt.words)) in self._beginnings

    def could_have_been(self, attempt: Utterance, sense: Sense) -> bool:
        """Whether some guess starts with this answer's first sound. A second voice would garble the rest."""
        for word in {core[0] for guess in attempt.guesses if (core := self._core(guess.words))}:
            if word.start - attempt.onset <= AT_ONCE and word.text not in self._language.hesitations:
                heard = self._judge((word.text,)).sense
                if self._language.sounds_as(word.text, sense.said[0]) or (heard and heard.entry == sense.entry):
                    return True
        return False

    def may_have_lost_letter(self, attempt: Utterance) -> bool:
        """Whether it was heard as a word without the letter, but nearly as one with it: *and* for *band*."""
        if attempt.is_sentence or (attempt.tokens and self._has_letter(attempt.tokens[0])):
            return False
        cores = ((guess.behind, _texts(self._core(guess.words))) for guess in attempt.guesses)
        return any(
            self._has_its_sound(core[0]) and (behind <= CLOSE_GUESS or (core[0][1:],) == attempt.tokens)
            for behind, core in cores
            if 0 < len(core) < SENTENCE
        )

    def may_be_unknown(self, attempt: Utterance) -> bool:
        """Whether it is a word or two that start with the letter's sound, or that the grammar could make nothing of."""
        near = (self._core(guess.words) for guess in attempt.guesses if guess.behind <= NEAR_GUESS)
        firsts = {core[0].text for core in near if 0 < len(core) < SENTENCE}
        return UNKNOWN_WORD in firsts or any(map(self._has_its_sound, firsts))

    def unknown_word(self, attempt: Utterance, recogniser: Recogniser) -> str | None:
        """A clear, lone word with the right letter that no lexicon knows, by the open vocabulary, which is slow."""
        if attempt.is_late or not self.may_be_unknown(attempt):
            return None
        chances: dict[Tokens, float] = defaultdict(float)
        for guess in hear_take(recogniser, attempt, TIGHT if attempt.amid_talk else DENOISED, None):
            if guess.words:
                chances[_texts(self._core(guess.words))] += math.exp(-guess.behind)
        # The open vocabulary underrates a rare word. If the grammar heard it too (it has the words of longer entries),
        # that counts as one more best guess.
        if (best := _texts(self._core(attempt.words))) in chances:
            chances[best] += 1
        lone = (words for words in chances if len(words) == 1 and self._has_letter(words[0]))
        words = max(lone, key=chances.__getitem__, default=None)
        if not words or chances[words] < CLEAR_UNKNOWN * sum(chances.values()):
            return None
        known = self._judge(words).sense or self._language.is_talk(words) or key(words) in self._names
        return None if known or self._padding.is_all(words) or self._language.is_obscene(words) else words[0]

    def _is_familiar_misfit(self, attempt: Utterance) -> bool:
        fit, sense = self._judge(attempt.tokens)
        is_everyday = len(attempt.tokens) == 1 and attempt.tokens[0] in self._language.talk
        return fit != Fit.FITS and sense is not None and (is_everyday or sense.entry.level > Level.RARE)

    def _is_padding(self, attempt: Utterance) -> bool:
        return any(map(self._padding.is_all, (_texts(attempt.words), *_as_likely(attempt))))

    def _barred(self, attempt: Utterance) -> Why | None:
        if self._is_a_player(attempt.words):
            return Why.PLAYERS_NAME
        chances = [(math.exp(-guess.behind), guess.tokens) for guess in attempt.guesses if guess.words]
        muttered = sum(chance for chance, words in chances if self._language.is_letter_alone(words, self._letter))
        return Why.LETTER_ALONE if muttered > MUTTERED * sum(chance for chance, _ in chances) else None

    def _likelihood(self, guess: Guess, answers: tuple[Answer, ...]) -> float:
        """The log odds that a player would say this at all, whatever it sounded like."""
        core = _texts(self._core(guess.words))
        # Two words that run into each other, or a word with an adjective, are less likely than the word alone.
        has_extras = core not in self._padding.cores(guess.tokens)
        if answers:
            is_alone = self._judge(guess.tokens).sense and not has_extras
            return AN_ANSWER[answers[-1].sense.entry.level] + (0 if is_alone else NONSENSE / 2)
        if has_extras:
            return NONSENSE
        if set(guess.tokens) <= self._language.hesitations:
            return HESITATION
        likelihoods = [
            AN_ANSWER[sense.entry.level] + A_SLIP * (sense.entry.level > Level.RARE and self._letter in sense.letters)
            for sense in self._lexicon.find_heard(core)
        ]
        everyday = self._padding.is_all(guess.tokens) or (len(core) == 1 and self._language.is_talk(core))
        return max([*likelihoods, EVERYDAY_WORD if everyday else NONSENSE])

    def _has_letter(self, word: str) -> bool:
        return word != UNKNOWN_WORD and starts_with(self._language, word, self._letter, by_sound=self._by_sound)

    def _has_its_sound(self, word: str) -> bool:
        return self._has_letter(word) or self._language.sounds_as(word, self._letter)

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
        if fit != Fit.FITS or not sense or is_own_name(sense, self._names):
            return None
        core = self._core(words)
        is_bare = len(core) == len(words) or not self._language.names_a_thing(_texts(words))
        return Answer(sense, core[0].start, is_bare and self._sounds_like_a_player(core))

    def _sounds_like_a_player(self, core: tuple[Word, ...]) -> bool:
        return any(key(each) in self._names for each in self._language.spellings(_texts(core)))

    def _is_a_player(self, words: tuple[Word, ...]) -> bool:
        """Whether they would fit, but for being a player's name."""
        is_a_name = self._category == "first_name" and self._sounds_like_a_player(self._core(words))
        return is_a_name and self._judge(_texts(words)).fit == Fit.FITS

    def _in_category(self, words: tuple[Word, ...]) -> bool:
        return self._judge(_texts(words)).fit in (Fit.FITS, Fit.WRONG_LETTER)

    def _core(self, words: tuple[Word, ...]) -> tuple[Word, ...]:
        return words[self._place_of_core(_texts(words))]

    def _find_core(self, words: Tokens) -> slice:
        """Where the words are without their padding. Of "bee" and "dear" in "a bee, dear", it is the one that fits."""
        cores = self._padding.cores(words)[::-1] or [()]
        if len(words) > 1 and (sense := self._judge(words).sense):
            found = find_heard(self._lexicon, self._category, self._letter, words)
            cores = [each.core for each in reversed(found) if each.sense.entry == sense.entry]
        return place_of(cores[0], words)

    @cached_property
    def _beginnings(self) -> set[Tokens]:
        """The first words of the longer, well-known entries that fit. A rare one is no reason to hold back a vote."""
        senses = self._lexicon.senses[self._category]
        fitting = (sense.said for sense in senses if self._letter in sense.letters and sense.entry.level > Level.RARE)
        return {said[:length] for said in fitting for length in range(1, len(said))}


def _as_likely(attempt: Utterance) -> list[Tokens]:
    """The best guess, and those that are about as good: *dear* and *deer* sound alike."""
    return [guess.tokens for guess in attempt.guesses if guess.words and guess.behind <= AS_LIKELY]


def _texts(words: tuple[Word, ...]) -> Tokens:
    return tuple(word.text for word in words)
