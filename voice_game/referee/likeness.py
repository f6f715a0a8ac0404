"""The forgiving step: how much like a listed wording is one that nobody listed.

Words are compared as sets. What tells a request from talk is mostly the words that are left over: "can you pass the
crisps" holds a whole request, but no request has anything to do with crisps.
"""

from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping
from itertools import islice, pairwise
from typing import Generic, TypeVar

from voice_game.words.folding import Tokens
from voice_game.words.language import COMMON_TALK, Language

# What a word of the wording counts for, whether it was said or is missing.
SMALL = 0.2  # "the", "just", "could", or a player's name
COMMON = 1.0  # a word of COMMON_TALK
TELLING = 1.5  # a rarer one, such as "hint"
# And what one counts for that was said, but is left over.
RELATED = 0.25  # other wordings of the same meaning have it
FAMILIAR = 0.7  # only other meanings' wordings have it
FOREIGN = 1.3  # no wording has it
OFF_THE_POINT = 3.0  # another thing ("the oven"), another player, or a "not"

M = TypeVar("M", bound=Hashable)


class Likeness(Generic[M]):
    def __init__(self, language: Language, phrases: Mapping[Tokens, M]) -> None:
        self._templates = language.templates
        self._common = {self._templates.stem(word) for word in islice(language.talk, COMMON_TALK)}
        self._words_of: dict[M, set[str]] = defaultdict(set)
        self._with_word: dict[str, list[tuple[Tokens, M]]] = defaultdict(list)
        as_sets = ((self._templates.stems_of(words), meaning) for words, meaning in phrases.items())
        for wording in dict.fromkeys(as_sets):  # tuples, since as sets they would take 10 MB
            words, meaning = wording
            self._words_of[meaning].update(words)
            for word in set(words) - self._templates.small_words:
                self._with_word[word].append(wording)

    def scores(self, said: Tokens, names: Collection[str]) -> dict[M, float]:
        """From 0 to 1, for each meaning that shares a word with it. A wording's `names` must all have been said."""
        templates, scores = self._templates, dict[M, float]()
        said, names = tuple(map(templates.stem, said)), set(map(templates.stem, names))
        things = {word for before, word in pairwise(said) if before in templates.determiners} - templates.stems
        heard, off_the_point = set(said), things | names
        if len(heard) < 2:  # a lone word is a listed wording, or nothing
            return scores
        for stems, meaning in dict.fromkeys(each for word in said for each in self._with_word.get(word, ())):
            words = set(stems)
            if (words - heard).isdisjoint(names):
                shared = sum(SMALL if word in names else self._weight(word) for word in words & heard)
                missing = sum(map(self._weight, words - heard))
                left_over = sum(self._left_over(word, meaning, off_the_point) for word in heard - words)
                scores[meaning] = max(scores.get(meaning, 0), shared / (shared + missing + left_over))
        return scores

    def _weight(self, word: str) -> float:
        return SMALL if word in self._templates.small_words else COMMON if word in self._common else TELLING

    def _left_over(self, word: str, meaning: M, off_the_point: set[str]) -> float:
        templates = self._templates
        if word in templates.small_words:
            return SMALL
        if word in off_the_point or (
            word in templates.negations and templates.negations.isdisjoint(self._words_of[meaning])
        ):
            return OFF_THE_POINT
        return RELATED if word in self._words_of[meaning] else FAMILIAR if word in templates.stems else FOREIGN
