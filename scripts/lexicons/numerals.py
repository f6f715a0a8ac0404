"""Digits and Roman numerals, as they are read aloud."""

import re
from functools import cache
from typing import Any

ROMAN = re.compile(r"\b(?=[IVX]{2})X?(IX|IV|V?I{0,3})\b")  # a lone I, V or X is as often a word or a letter
NUMBER = re.compile(r"(\d+(?:,\d{3})*)(st\b|nd\b|rd\b|th\b)?")


def spell_numerals(text: str, *, regnal: bool) -> str:
    """*Rocky II* is "Rocky two", but with `regnal`, *Henry VIII* is "Henry the eighth"."""

    def roman(match: re.Match[str]) -> str:
        value = roman_value(match[0])
        return f"the {value}th" if regnal else str(value)

    return NUMBER.sub(lambda match: f" {_number(match[1], ordinal=bool(match[2]))} ", ROMAN.sub(roman, text))


def roman_value(numeral: str) -> int:
    return sum({"I": 1, "V": 5, "X": 10}[c] for c in numeral) - 2 * numeral.endswith(("IV", "IX"))


def _number(digits: str, *, ordinal: bool) -> str:
    say = _engine().number_to_words
    if ordinal:
        return str(_engine().ordinal(say(digits)))
    if re.fullmatch(r"1[1-9]\d\d|20[1-9]\d", digits):  # a year
        century, rest = say(digits[:2]), int(digits[2:])
        return f"{century} hundred" if not rest else f"{century} {'oh ' if rest < 10 else ''}{say(rest)}"
    return str(say(digits))


@cache
def _engine() -> Any:
    import inflect  # takes seconds, and most categories have no numerals

    return inflect.engine()
