"""What the shipped words say about a list: which of its words are headings, names, or in which language."""

import re
from functools import cache

from voice_game.words.entries import read_entries
from voice_game.words.folding import Tokens, tokens
from voice_game.words.language import languages, load_language
from voice_game.words.lexicon import CATEGORIES, PROPER


@cache
def headings(kind: str) -> frozenset[str]:
    """Of every language, since a French class may play in English."""
    return frozenset(word for code in languages() for word in tokens(_headings_of(code)[kind]))


@cache
def _headings_of(code: str) -> dict[str, str]:
    table: dict[str, str] = load_language(code).table("language")["headings"]
    return table


def is_a_name(text: str, code: str) -> bool:
    """As *Monsters, Inc.* is, whose comma separates nothing, and *Peru*, whose capital makes it no heading."""
    return tokens(re.split(r"[|\[]", text)[0]) in _listed(code, proper=True)


def share_known(cells: list[str], code: str) -> float:
    """The share of them that are this language's."""
    language = load_language(code)

    def is_known(cell: str) -> bool:
        words = language.without_articles(language.tokens(cell.partition(";")[0]))
        is_listed = tokens(" ".join(words)) in _listed(code, proper=False) or (cell.istitle() and is_a_name(cell, code))
        return is_listed or all(map(language.is_word, words))

    return sum(map(is_known, cells)) / max(1, len(cells))


@cache
def _listed(code: str, *, proper: bool) -> frozenset[Tokens]:
    files = [
        load_language(code).folder / f"{category}.txt" for category in CATEGORIES if (category in PROPER) == proper
    ]
    return frozenset(tokens(form.written) for path in files for entry in read_entries(path)[0] for form in entry.forms)
