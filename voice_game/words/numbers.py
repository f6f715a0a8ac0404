"""Numbers in any spelling: *Henry VIII*, *Henry the 8th* and *Henry eight* are one king."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from unicode_rbnf import FormatPurpose, RbnfEngine

from voice_game.words.folding import Tokens, fold

NAMED = range(101)  # every number is made of these numbers' words, and a few more
YEARS = range(1100, 2100)
ROMAN = {
    "x" * tens + unit: 10 * tens + units
    for tens in range(4)
    for units, unit in enumerate(["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"])
    if tens or units
}

_DIGITS = re.compile(r"(0|[1-9]\d{0,8})([a-z]*)")  # 007 is not seven
_ROMAN_AFTER_A_WORD = re.compile(r"\b([^\W\d_]+) ([IVX]+)\b(?![-'.]\w)")
_YEAR = re.compile(r"(?<![\d.,])\b\d{4}\b")
_NUMBER = re.compile(r"\d{1,3}(?:,\d{3}){1,2}\b|\d{1,9}(?:[^\W\d_]{1,4}\b)?")


class Numbers:
    def __init__(self, locale: str, data: Mapping[str, Any], tokens: Callable[[str], Tokens]) -> None:
        self._engine, self._tokens = RbnfEngine.for_language(locale.partition("_")[0]), tokens
        self._data, self._rulers = data, set(tokens(data["rulers"]))
        self.spelt = lru_cache(1024)(self._spelt)
        self._values = {tokens(self.spelt(number)): number for number in NAMED}
        self._words = {word for words in self._values for word in words} - {data["joiner"]}
        self._cardinals = {
            tokens(ordinal)[-1]: tokens(self.spelt(number))[-1]
            for number in reversed(NAMED)
            for ordinal in self._engine.format_number(number, FormatPurpose.ORDINAL).text_by_ruleset.values()
        }
        self._to_respell = {*ROMAN, *self._cardinals, data["joiner"]}

    def _spelt(self, number: int, kind: str = "cardinal") -> str:
        return self._engine.format_number(number, ruleset_names=[self._data[kind]]).text

    def plain(self, words: Tokens) -> Tokens:
        """With each number in words. An ordinal that ends a name is counted instead: *Henry eight*."""
        if self._to_respell.isdisjoint(words) and "".join(words).isalpha():
            return words
        plain: list[str] = []
        for at, word in enumerate(words := _with_thousands(words)):
            ends_a_name = 0 < at == len(words) - 1 and plain != [self._data["before_ordinal"]]
            number = self._plain_number(word, plain[-1] if plain else "", ends_a_name=ends_a_name)
            if number and ends_a_name and plain[-1] == self._data["before_ordinal"]:
                plain.pop()
            plain += number or [word]
        return tuple(word for at, word in enumerate(plain) if not self._is_joiner(plain, at))

    def _plain_number(self, word: str, before: str, *, ends_a_name: bool) -> Tokens:
        if word in ROMAN and (len(word) > 1 or len(before) > 2):  # a lone I or X is more often a word or a letter
            return self._tokens(self.spelt(ROMAN[word]))
        if (digits := _DIGITS.fullmatch(word)) and digits[2] in ("", *self._data["ordinal_endings"]):
            return self._tokens(self.spelt(int(digits[1]), "ordinal" if digits[2] and not ends_a_name else "cardinal"))
        return (self._cardinals[word],) if ends_a_name and word in self._cardinals else ()

    def _is_joiner(self, words: list[str], at: int) -> bool:
        """The *and* of *one hundred and one*, which some people leave out."""
        is_inside = 0 < at < len(words) - 1 and words[at] == self._data["joiner"]
        return is_inside and {words[at - 1], words[at + 1]} <= self._words

    def among(self, words: Tokens) -> list[str]:
        """The words that are numbers, in their plain spelling."""
        return [word for word in self.plain(words) if word in self._words or word in self._cardinals]

    def value(self, words: Tokens) -> int | None:
        """Of a number up to a hundred, in its plain spelling."""
        return self._values.get(words)

    def is_year(self, words: Tokens) -> bool:
        """In digits, or as years are said."""
        if len(words) == 1:
            return bool(_YEAR.fullmatch(words[0])) and int(words[0]) in YEARS
        opens = any(words[: len(start)] == start for start in map(self._tokens, self._data["centuries"]))
        return opens and all(word in self._words or word in self._data["in_years"] for word in words)

    def names_aloud(self, text: str) -> str:
        """With Roman numerals and years in words, since speech engines misread them."""
        text = _ROMAN_AFTER_A_WORD.sub(self._roman_aloud, text)
        return _YEAR.sub(lambda year: self.spelt(int(year[0]), "year") if int(year[0]) in YEARS else year[0], text)

    def is_roman(self, name: str, word: str) -> bool:
        """After that name: the V of *Henry V* is a number, but the X of *Malcolm X* is not."""
        return word in ROMAN and (len(word) > 1 or name in self._rulers)

    def _roman_aloud(self, found: re.Match[str]) -> str:
        if not self.is_roman(fold(found[1]), found[2].lower()):
            return found[0]
        name, number = found[1], ROMAN[found[2].lower()]
        if fold(name) in self._rulers and number <= self._data["last_ordinal_ruler"]:
            return " ".join(filter(None, [name, self._data["before_ordinal"], self.spelt(number, "ordinal")]))
        return f"{name} {self.spelt(number)}"

    def all_aloud(self, text: str) -> str:
        """With every number in words, as a recogniser would write it."""
        return _NUMBER.sub(self._digits_aloud, self.names_aloud(text))

    def _digits_aloud(self, found: re.Match[str]) -> str:
        digits = _DIGITS.fullmatch(fold(found[0]))
        if not digits:
            return found[0]
        if digits[2] in self._data["ordinal_endings"]:
            return f" {self.spelt(int(digits[1]), 'ordinal')} "
        return f" {self.spelt(int(digits[1]))} {digits[2]} "


def _with_thousands(words: Tokens) -> Tokens:
    """Folding cuts *20,000* in two."""
    return tuple(re.sub(r"(?<=\d) (?=000\b)", "", " ".join(words)).split())
