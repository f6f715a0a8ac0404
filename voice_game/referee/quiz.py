"""Whether a Picto Rush answer is right. All the words of the list are listened for equally, the right one included."""

import math
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto

from voice_game.hearing.utterance import SENTENCE, UNKNOWN_WORD, Utterance, Vocabulary
from voice_game.referee.vocabulary import ASKED_FOR_WEIGHT, talk_weights
from voice_game.words.entries import Entry
from voice_game.words.extras import Found
from voice_game.words.folding import Tokens, key
from voice_game.words.lexicon import PROPER, Lexicon, Sense, with_shipped_forms
from voice_game.words.verdict import find_heard, find_written

LISTED, DECK = "listed", "deck"  # the quiz's two categories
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


class Quiz:
    def __init__(self, shipped: Lexicon, listed: Sequence[Entry], deck: Sequence[Entry], also: Iterable[Tokens] = ()):
        self._shipped, self._language = shipped, shipped.language
        countries = shipped.entries["country"]  # for "Paris, France"
        self._lexicon = Lexicon(self._language, {DECK: deck, "country": countries})
        self._things = {sense.said for sense in self._lexicon.senses[DECK]}
        self._listed = [entry if entry in deck else self._as_on_the_cards(entry, listed) for entry in listed]
        self._lexicon.add_category(LISTED, self._listed)
        weights = talk_weights(self._language) | dict.fromkeys(sorted(self._things), DECK_WEIGHT)
        weights |= dict.fromkeys(also, ASKED_FOR_WEIGHT)
        for sense in self._lexicon.senses[LISTED]:
            weights |= {words: max(weights.get(words, 0), DECK_WEIGHT) for words in self._inflections(sense.said)}
            weights[sense.said] = LIST_WEIGHT
        self.vocabulary = Vocabulary(weights)

    def _as_on_the_cards(self, own: Entry, listed: Sequence[Entry]) -> Entry:
        """An own list's *sofa* takes *couch*, as the deck's does, unless the couch has a box of its own."""
        language = self._language
        name = language.without_articles(language.tokens(own.name))
        synonyms = [form for sense in self._lexicon.find(name) if sense.written == name for form in sense.entry.forms]
        taken = {language.tokens(form.written) for entry in listed if entry != own for form in entry.forms}
        gained = (*with_shipped_forms(self._shipped, own).forms, *synonyms)
        forms = (*own.forms, *(form for form in gained if language.tokens(form.written) not in taken))
        return own._replace(forms=tuple(dict.fromkeys(forms)))

    def _inflections(self, words: Tokens) -> Iterator[Tokens]:
        yield from self._language.plurals(words)
        yield from ((*words[:-1], one) for one in sorted(self._language.singulars(words[-1])))

    def _boxes(self, found: Iterable[Found], words: Tokens) -> set[int]:
        entries = [sense.entry for core, sense in found if self._is_meant(sense, core, words)]
        return {box for box, entry in enumerate(self._listed, 1) if entry in entries}

    def _is_meant(self, sense: Sense, core: Tokens, words: Tokens) -> bool:
        """*Glasses* are not a glass, and *hot chocolate* is not chocolate."""
        is_another_thing = core != sense.said and core in self._things and core in self._inflections(sense.said)
        if sense.category != LISTED or is_another_thing:
            return False
        cores = self._language.cores(words, None)
        return core in cores or all(each.category in PROPER for whole in cores for each in self._shipped.find(whole))

    def _boxes_of(self, words: Tokens) -> set[int]:
        return self._boxes(find_heard(self._lexicon, LISTED, None, words), words)

    def judge_written(self, box: int, answer: str) -> Judgement:
        words = self._language.tokens(answer)
        if not words:
            return Judgement.TALK
        spelt = answer.strip().casefold()  # accents and articles tell "la tour" from "le tour"
        spelt_so = [any(form.written.casefold() == spelt for form in entry.forms) for entry in self._listed]
        if any(spelt_so):
            return Judgement.RIGHT if spelt_so[box - 1] else Judgement.WRONG
        if found := find_written(self._lexicon, LISTED, None, answer):
            as_listed = [each for each in found if each.sense.category == LISTED and each.core == each.sense.written]
            return Judgement.RIGHT if box in self._boxes(as_listed or found, words) else Judgement.WRONG
        core = self._language.cores(words, None)[-1]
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
