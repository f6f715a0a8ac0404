"""Translates between the game's folded words and a speech model's, which may keep accents and fuse words together.

A model cannot list its words, only say whether it has one. So spellings are offered to it in turn: first those in the
language's files, and then, for a house word or a player's name, the word with each likely accent.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import combinations, islice, pairwise, product

from voice_game.hearing.utterance import UNKNOWN_WORD, Word
from voice_game.words.folding import Tokens, tokens
from voice_game.words.language import Language

MOST_ACCENTS = 3  # in a guessed spelling
MOST_GUESSES = 500
LONGEST_FUSION = 5  # words


class Spelling:
    def __init__(self, find_word: Callable[[str], bool], language: Language) -> None:
        self._has, self._language = find_word, language
        self._is_plain = not (language.accents or language.elisions)  # then the model's words are the folded ones
        habits = language.table("language").get("recogniser", {})
        self._joiners: list[str] = habits.get("joiners", [])  # what it may put between words: chauve-souris
        self._prefixes: list[str] = habits.get("leaning", [])  # what it may fuse onto a word: l'otarie
        self._writings, self._accents = language.writings, language.accents
        # A plain word is found at once, and remembering a race's worth of them would take over 10 MB.
        self._word: Callable[..., str | None] = self._find if self._is_plain else cache(self._find)
        self.ways: Callable[[Tokens], tuple[str, ...]] = self._ways if self._is_plain else cache(self._ways)

    def can_hear(self, phrase: Tokens) -> bool:
        return bool(self.ways(phrase))

    def grammar(self, weights: Mapping[Tokens, int]) -> list[str]:
        """The phrases in the model's words, since Vosk silently drops others. Repeating one makes it likelier."""
        grammar = []
        for phrase, weight in weights.items():
            for way in self.ways(phrase):
                grammar += [way] * weight
                grammar += [prefix + way for prefix in self._prefixes if self._has(prefix + way.partition(" ")[0])]
        return grammar

    def folded(self, words: Iterable[Word]) -> tuple[Word, ...]:
        """The parts of a fused word share its time."""
        if self._is_plain:
            return tuple(words)
        folded = []
        for word in words:
            parts = (word.text != UNKNOWN_WORD and self._language.tokens(word.text)) or (UNKNOWN_WORD,)
            edges = [word.start + (word.end - word.start) * at // len(parts) for at in range(len(parts) + 1)]
            folded += [Word(part, *span) for part, span in zip(parts, pairwise(edges), strict=True)]
        return tuple(folded)

    def _ways(self, phrase: Tokens) -> tuple[str, ...]:
        """The phrase in the model's words: more than one way where different words fold alike, none if it has none."""
        if self._is_plain:
            words = list(filter(None, map(self._word, phrase)))
            return (" ".join(words),) if words and len(words) == len(phrase) else ()
        ways = [self._fused(written) for written in self._language.ways_to_write(phrase)]
        if len(phrase) == 1 and phrase[0] in self._language.elisions:
            ways.append(self._word(f"{phrase[0]}'", exactly=True))
        return tuple(dict.fromkeys(filter(None, ways)))

    def _fused(self, written: Tokens) -> str | None:
        """Spelt with the longest runs that the model has as one word: only those have the sounds that link words."""
        said = []
        while written:
            for length in range(min(len(written), LONGEST_FUSION if self._joiners else 2), 0, -1):
                if word := self._as_one(written[:length], "".join(written[length : length + 1])):
                    break
            else:
                return None
            said.append(word)
            written = written[length:]
        return " ".join(said)

    def _as_one(self, run: Tokens, following: str) -> str | None:
        elides = self._language.elides
        if len(run) == 1:
            return self._word(f"{run[0]}'", exactly=True) if elides(run[0], following) else self._word(run[0])
        joints = (["'"] if elides(word, after) else self._joiners for word, after in pairwise(run))
        for chosen in product(*joints):
            fused = "".join(word + joint for word, joint in zip(run, [*chosen, ""], strict=True))
            if found := next(filter(self._has, self._ligatured(fused)), None):
                return found
        return None

    def _find(self, word: str, *, exactly: bool = False) -> str | None:
        if self._is_plain and self._has(word):
            return word
        spellings = iter([word]) if exactly else self._spellings(word)
        return next(filter(self._has, spellings), None)

    def _spellings(self, word: str) -> Iterator[str]:
        yield from self._ligatured(word)
        yield word.replace("'", "")
        if self._accents:
            plain = "".join(tokens(word))
            # An accent must not be dropped or added if that makes another of the language's words.
            others = {written for (written,) in self._writings.get((plain,), ())}
            for guess in filter(self._has, islice(self._accented(plain), 1 if word in others else MOST_GUESSES)):
                if guess not in others and self._language.tokens(guess) == self._language.tokens(word):
                    yield guess

    def _ligatured(self, word: str) -> Iterator[str]:
        """As it is, and with each ligature spelt out: *oeuf* for *œuf*."""
        yield word
        for letters, marked in self._accents.items():
            if len(letters) > 1:
                yield from (word.replace(ligature, letters) for ligature in marked if ligature in word)

    def _accented(self, plain: str) -> Iterator[str]:
        """Fewest accents first."""
        places = [
            (at, letters) for at in range(len(plain)) for letters in self._accents if plain.startswith(letters, at)
        ]
        for count in range(MOST_ACCENTS + 1):
            for chosen in combinations(places, count):
                for marks in product(*(self._accents[letters] for _, letters in chosen)):
                    spelt = list(plain)
                    for (at, letters), mark in zip(chosen, marks, strict=True):
                        spelt[at : at + len(letters)] = [mark, *[""] * (len(letters) - 1)]
                    yield "".join(spelt)
