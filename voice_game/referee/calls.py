"""Reading the call of a printed Texto card: "food, P", "P for Peter", or either half alone."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from voice_game.hearing.utterance import UNKNOWN_WORD, Guess, Vocabulary
from voice_game.referee.vocabulary import ASKED_FOR_WEIGHT, talk_weights
from voice_game.words.entries import Level
from voice_game.words.folding import Tokens, initial
from voice_game.words.lexicon import Lexicon, Sense

# How far behind the best a guess may be. Chosen with scripts/bench/calls.py.
NEAR = 4.0  # for its call to count, when the best guess holds none
HALF_NEAR = 2.5  # likewise for half of one
RUNNER_UP = 2.0  # for its letter to be asked about
RUNNER_UP_IF_ALIKE = 3.5  # likewise, when neither letter came with a word and the two sound alike
MOST_LETTERS = 3
CATEGORY_WEIGHT, LETTER_WEIGHT, PAIR_WEIGHT = 60, 20, 3
LONGEST_CUE = 3  # words


class Parts(NamedTuple):
    category: str | None
    letter: str | None
    is_bare: bool = True  # the letter came with no word to bear it out
    cued: str | None = None  # the letter of a word that came with it, if that sounds alike


class HeardCall(NamedTuple):
    """What all the guesses at some speech come to."""

    category: str | None
    letters: tuple[str, ...]  # the likeliest first
    is_sure: bool


class CallReader:
    def __init__(
        self,
        lexicon: Lexicon,
        categories: Mapping[str, Iterable[str]],
        letters: Mapping[str, Sequence[str]],
        small_words: str,
        alike: Sequence[str],
    ) -> None:
        """With each category's names, each letter's, the words round a call, and the letters that sound `alike`."""
        self._lexicon, self._alike = lexicon, alike
        self.language = language = lexicon.language
        self._categories = {language.tokens(name): each for each, names in categories.items() for name in names}
        self._bare = {sound: letter for letter in letters for sound in language.letter_sounds[letter]}
        self._spelt = {language.tokens(way)[0]: letter for letter, ways in letters.items() for way in ways}
        self._radio_words = {word: letter for word, letter in self._spelt.items() if word not in self._bare}
        self._small = {*language.tokens(small_words), *language.hesitations, *language.articles}

    def vocabulary(self, also: Iterable[Tokens]) -> Vocabulary:
        """Talk and the commands are in it too, or a call would be heard in anything."""
        language, senses = self.language, self._lexicon.senses
        weights = talk_weights(language) | dict.fromkeys(also, ASKED_FOR_WEIGHT)
        cues = [sense.said for each in ("first_name", "animal", "food") for sense in senses[each] if _is_a_cue(sense)]
        for word in [*cues, *zip(self._radio_words)]:
            weights |= {(initial(word[0]).lower(), *link, *word): 1 for link in language.letter_links[:1]}
        weights |= {
            (name, *link): PAIR_WEIGHT for name in self._spelt if len(name) == 1 for link in language.letter_links
        }
        names = list(zip(self._spelt))
        weights |= dict.fromkeys(names, LETTER_WEIGHT) | dict.fromkeys(self._categories, CATEGORY_WEIGHT)
        weights |= {(*category, *name): PAIR_WEIGHT for category in self._categories for name in names}
        return Vocabulary(weights, is_said_calmly=True)

    def heard(self, guesses: Sequence[Guess]) -> HeardCall | None:
        read = [(guess.behind, parts) for guess in guesses if (parts := self.parts(guess.tokens))]
        near = [parts for behind, parts in read if behind <= NEAR and parts.category and parts.letter]
        best = next(iter(near), None) or next((parts for behind, parts in read if behind <= HALF_NEAR), None)
        if not best or not best.letter:
            return best and HeardCall(best.category, (), is_sure=False)
        least = next(behind for behind, parts in read if parts is best)
        others = (each.letter for behind, each in read if each.letter and behind - least <= self._leeway(best, each))
        letters = tuple(dict.fromkeys([best.letter, best.cued or best.letter, *others]))[:MOST_LETTERS]
        is_easily_misheard = best.is_bare and any(best.letter in group for group in self._alike)
        return HeardCall(best.category, letters, is_sure=not least and not is_easily_misheard)

    def _leeway(self, best: Parts, other: Parts) -> float:
        if not best.is_bare:
            return -1 if other.is_bare else RUNNER_UP
        return RUNNER_UP_IF_ALIKE if self._sound_alike(best.letter, other.letter) else RUNNER_UP

    def parts(self, words: Tokens) -> Parts | None:
        """None for talk."""
        for name in sorted(self._categories, key=len, reverse=True):
            for at in range(len(words)):
                if words[at : at + len(name)] == name:
                    before, after = words[:at], words[at + len(name) :]
                    return self._with_letter(self._categories[name], before, after)
        return self._with_letter(None, (), words) if words else None

    def _with_letter(self, category: str | None, before: Tokens, after: Tokens) -> Parts | None:
        words = (*before, *after)
        if cued := self._with_a_cue(category, words):
            return cued
        # A letter may be a small word too, so one counts only as the last word, and only if there is no other.
        telling = [word for word in words if word not in self._small] or [w for w in after[-1:] if w in self._bare]
        letters = {self._radio_words.get(word) or self._bare.get(word) for word in telling}
        if len(letters) == 1 and (letter := letters.pop()):
            return Parts(category, letter, is_bare=self._radio_words.keys().isdisjoint(telling))
        return Parts(category, None) if category and len(telling) <= 1 and set(before) <= self._small else None

    def _with_a_cue(self, category: str | None, words: Tokens) -> Parts | None:
        """As in "P for Peter". Either may be misheard, so the word bears the letter out only if they agree."""
        for link in sorted(self.language.letter_links, key=len, reverse=True):
            for at in range(1, len(words)):
                cue, named = words[at + len(link) :], self._bare.get(words[at - 1])
                is_linked = words[at : at + len(link)] == link and 0 < len(cue) <= LONGEST_CUE
                if is_linked and named and set(words[: at - 1]) <= self._small:
                    first = initial(self.language.without_articles(cue)[0]) if UNKNOWN_WORD not in cue else None
                    if first == named or category or self._sound_alike(first, named):
                        return Parts(
                            category, named, first != named, first if self._sound_alike(first, named) else None
                        )
        return None

    def _sound_alike(self, one: str | None, other: str | None) -> bool:
        return any({one, other} <= set(group) for group in self._alike)


def _is_a_cue(sense: Sense) -> bool:
    least = Level.KNOWN if sense.category == "first_name" else Level.EASY
    return sense.entry.level >= least and len(sense.said) == 1 and sense.said == sense.written
