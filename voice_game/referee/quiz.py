"""Whether a Picto Rush answer is right. All the words of the list are listened for equally, the right one included."""

import math
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto

from voice_game.hearing.utterance import SENTENCE, UNKNOWN_WORD, Utterance, Vocabulary
from voice_game.referee.vocabulary import ASKED_FOR_WEIGHT, talk_weights
from voice_game.words.entries import Entry
from voice_game.words.folding import Tokens, key
from voice_game.words.language import Language
from voice_game.words.verdict import misspelt

LIST_WEIGHT = 40
DECK_WEIGHT = 4
NEAR_ENOUGH = 2.0  # a word within this of the best guess's score is taken as said
FAR_OFF = 6.0  # and a word further behind than this surely was not said


class Judgement(Enum):
    RIGHT = auto()
    WRONG = auto()
    UNSURE = auto()
    UNLISTED = auto()  # as UNSURE, and the right word was in none of the recogniser's guesses
    TALK = auto()  # not an answer at all


def _accepted_wordings(language: Language, entry: Entry, things: set[Tokens]) -> Iterator[Tokens]:
    """Singular or plural, unless that is another of the `things`, as *glass* is to *glasses*."""
    for form in entry.forms:
        for words in filter(None, {language.tokens(form.written), language.tokens(form.spoken)}):
            yield words
            singulars = ((*words[:-1], one) for one in sorted(language.singulars(words[-1])))
            yield from (other for other in (*language.plurals(words), *singulars) if other not in things)


class Quiz:
    def __init__(self, language: Language, listed: Sequence[Entry], deck: Iterable[Entry], also: Iterable[Tokens] = ()):
        self._language = language
        things = {language.tokens(form.spoken or form.written) for entry in deck for form in entry.forms}
        self._things = set(map(key, things))
        self._boxes: dict[str, set[int]] = {}
        weights = talk_weights(language) | dict.fromkeys(things, DECK_WEIGHT) | dict.fromkeys(also, ASKED_FOR_WEIGHT)
        for box, entry in enumerate(listed, 1):
            for words in _accepted_wordings(language, entry, things):
                weights[words] = max(weights.get(words, 0), DECK_WEIGHT)
                self._boxes.setdefault(key(words), set()).add(box)
            weights |= {language.tokens(form.spoken or form.written): LIST_WEIGHT for form in entry.forms}
        self.vocabulary = Vocabulary(weights)

    def _boxes_of(self, words: Tokens) -> set[int]:
        cores = self._language.answer_padding.cores(words)
        spellings = (spelt for core in cores for spelt in self._language.spellings(core))
        return {box for spelt in spellings for box in self._boxes.get(key(spelt), ())}

    def judge_written(self, box: int, answer: str) -> Judgement:
        words = self._language.tokens(answer)
        if not words:
            return Judgement.TALK
        ways = (words, *self._language.with_accents(words))
        if boxes := next(filter(None, map(self._boxes_of, ways)), None):
            return Judgement.RIGHT if box in boxes else Judgement.WRONG
        core = self._language.answer_padding.cores(words)[-1]
        if key(core) in self._things:
            return Judgement.WRONG
        if meant := misspelt(self._language, key(core), self._boxes):
            return Judgement.RIGHT if box in self._boxes[meant] else Judgement.WRONG
        is_talk = len(key(core)) < 2 or len(core) >= SENTENCE or (len(core) > 1 and self._language.is_talk(core))
        return Judgement.TALK if is_talk else Judgement.WRONG

    def judge_heard(self, box: int, utterance: Utterance) -> Judgement:
        guesses = [(guess.behind, self._boxes_of(guess.tokens)) for guess in utterance.guesses]
        right = min((behind for behind, boxes in guesses if box in boxes), default=math.inf)
        other = min((behind for behind, boxes in guesses if boxes and box not in boxes), default=math.inf)
        # A word that is cut out of talk is often taken for silence, though the ear knows that a voice stood out.
        best = min((guess.behind for guess in utterance.guesses if guess.words or not utterance.amid_talk), default=0)
        if right <= best + NEAR_ENOUGH and right + NEAR_ENOUGH / 2 <= other:
            return Judgement.RIGHT
        if right <= FAR_OFF:
            return Judgement.UNSURE
        if other <= NEAR_ENOUGH:
            return Judgement.WRONG
        cores = self._language.answer_padding.cores(utterance.tokens)
        core = cores[-1] if cores else ()  # the words without any padding
        if any(box in self._boxes_of(core[start : start + length]) for start in range(len(core)) for length in (1, 2)):
            return Judgement.UNSURE  # in a sentence, or one of several guesses at once
        hesitating = set(core) <= self._language.hesitations | self._language.articles
        if hesitating or (len(core) > 2 and UNKNOWN_WORD not in core):
            return Judgement.TALK
        # A word from outside the list is more often a mishearing than an answer.
        return Judgement.UNLISTED if right == math.inf else Judgement.UNSURE
