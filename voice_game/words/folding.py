"""Folding: what is left of a spelling when case, accents and punctuation do not count."""

import re
import sys
from collections.abc import Iterable

from anyascii import anyascii

Tokens = tuple[str, ...]

_TOKEN = re.compile(r"[a-z0-9]+(?:'[a-z0-9]+)*")


def tokens(text: str) -> Tokens:
    """The folded words of a text. An apostrophe inside a word stays, as it does in the recogniser's vocabulary."""
    plain = (text if text.isascii() else anyascii(text)).lower()
    words = plain.split() if plain.replace(" ", "").isalnum() else _TOKEN.findall(plain)
    return tuple(map(sys.intern, words))  # the lexicon and the wordings hold the same few many times over


def key(words: Iterable[str]) -> str:
    """What folded words are looked up by: *spider man*, *Spider-Man* and *spiderman* are one."""
    return "".join(words).replace("'", "")


def fold(text: str) -> str:
    return key(tokens(text))


def initial(text: str) -> str:
    """The letter that it starts with, as a call names it: E for *échalote*."""
    return fold(text)[:1].upper()


def find_name(name: str | None, among: Iterable[str]) -> str | None:
    """The one that is this name, in any case and with or without accents. Names are compared only here."""
    return next((other for other in among if name and fold(other) == fold(name)), None)
