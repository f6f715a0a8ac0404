"""Opening a language and its words."""

import sys
from collections.abc import Mapping
from pathlib import Path

from voice_game.basics.errors import Complaint, Problem
from voice_game.storage.house_words import HouseWords, find_category
from voice_game.words.entries import Entry, read_entries
from voice_game.words.folding import fold, initial
from voice_game.words.language import Language, load_language, system_language
from voice_game.words.lexicon import Lexicon, load_lexicon


def open_language(lang: str | None) -> Language:
    return load_language((lang or system_language()).lower())


def complain(*sentences: object) -> None:
    for sentence in sentences:
        print(sentence, file=sys.stderr)


def read_lexicon(language: Language, files: Mapping[str, Path] | None = None) -> tuple[Lexicon, list[Complaint]]:
    """The shipped words, the house words, and any other `files`."""
    return load_lexicon(language, {**HouseWords(language.code).files(), **(files or {})})


def open_lexicon(lang: str | None) -> Lexicon:
    lexicon, complaints = read_lexicon(open_language(lang))
    complain(*complaints)
    return lexicon


def read_list(path: Path) -> list[Entry]:
    entries, complaints = read_entries(path)
    complain(*complaints)
    return entries


def parse_call(lexicon: Lexicon, name: str, letter: str) -> tuple[str, str]:
    if len(fold(letter)) != 1 or not fold(letter).isalpha():
        raise Problem(f"{letter!r} is not a letter from A to Z.")
    if not (category := find_category(name, lexicon.entries)):
        raise Problem(f"There is no category {name!r}: choose from {', '.join(lexicon.entries)}.")
    return category, initial(letter)
