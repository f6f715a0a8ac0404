"""Digits and Roman numerals, as they are read aloud."""

import re

from num2words import num2words
from spelling import WORD

from voice_game.words.entries import Form
from voice_game.words.language import Language

ROMAN = re.compile(r"\b(?=[IVX]{2})X?(IX|IV|V?I{0,3})\b")  # a lone I, V or X is as often a word or a letter
NUMBER = re.compile(r"(\d+(?:,\d{3})*)(st\b|nd\b|rd\b|th\b)?")
YEAR = re.compile(r"1[1-9]\d\d|20[1-9]\d")


def read_numerals(form: Form, language: Language, roman: str) -> Form:
    """`roman` says how a Roman numeral is read: "{}" for *Rocky II*, but "the {}th" for *Henry VIII*."""
    text = ROMAN.sub(lambda match: roman.format(_roman_value(match[0])), form.written)
    if form.spoken or not NUMBER.search(text):
        return form
    text = NUMBER.sub(lambda match: f" {_number(match, language.code)} ", text)
    return Form(form.written, " ".join(WORD.findall(text.lower().replace("&", f" {language.ampersand} "))))


def _roman_value(numeral: str) -> int:
    return sum({"I": 1, "V": 5, "X": 10}[c] for c in numeral) - 2 * numeral.endswith(("IV", "IX"))


def _number(match: re.Match[str], lang: str) -> str:
    digits, ordinal = match.groups()
    kind = "ordinal" if ordinal else "year" if YEAR.fullmatch(digits) else "cardinal"
    return str(num2words(int(digits.replace(",", "")), lang=lang, to=kind))
