"""Wiring that several commands share."""

import sys

from voice_game.errors import Problem
from voice_game.words.folding import fold
from voice_game.words.language import load_language
from voice_game.words.lexicon import Lexicon, load_lexicon


def open_lexicon(lang: str) -> Lexicon:
    lexicon, complaints = load_lexicon(load_language(lang))
    for complaint in complaints:
        print(complaint, file=sys.stderr)
    return lexicon


def parse_category(lexicon: Lexicon, name: str) -> str:
    for category in lexicon.entries:
        if fold(category) == fold(name):
            return category
    raise Problem(f"There is no category {name!r}: choose from {', '.join(lexicon.entries)}.")


def parse_call(lexicon: Lexicon, category: str, letter: str) -> tuple[str, str]:
    if len(fold(letter)) != 1 or not fold(letter).isalpha():
        raise Problem(f"{letter!r} is not a letter from A to Z.")
    return parse_category(lexicon, category), fold(letter).upper()
