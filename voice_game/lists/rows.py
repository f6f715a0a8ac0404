"""One line of a list, as each step takes something off it."""

import re
from dataclasses import dataclass, field
from enum import StrEnum

from voice_game.words.entries import Entry

# A separator inside one of these separates nothing. The last is a line's tags, and the one before it 20,000.
_ENCLOSED = re.compile(r'"[^"]*"|\([^()]*\)|\[[^\[\]]*\]|(?<=\d),(?=000\b)|\|(?i:[\s,]*(?:easy|rare|rude))+\s*$')


class Aside(StrEnum):
    """What a list may have besides its words. Each is a label in phrases.toml."""

    HEADING = "list_heading"
    MEANING = "list_meanings"
    REMARK = "list_remarks"


class Ambiguity(StrEnum):
    """How a line that could be read in two ways was read. Each is a notice in phrases.toml."""

    BOTH_COLUMNS = "both_columns"
    COMMA_KEPT = "comma_kept"
    ONE_ANSWER = "one_answer"


@dataclass
class Row:
    number: int  # in the file
    raw: str
    text: str = ""  # what is left of it, which is nothing for a comment or a heading
    is_one_cell: bool = False  # a spreadsheet quoted all of it
    marker: int | None = None  # its number in a numbered list, or 0 for a bullet
    cells: list[str] = field(default_factory=list)  # an answer each
    entries: list[Entry] = field(default_factory=list)
    asides: set[Aside] = field(default_factory=set)
    doubt: Ambiguity | None = None
    faults: list[str] = field(default_factory=list)  # why it, or a part of it, was left out


def split(text: str, separator: re.Pattern[str]) -> list[str]:
    masked = _ENCLOSED.sub(lambda found: "x" * len(found[0]), text)
    edges = [0, *(edge for found in separator.finditer(masked) for edge in found.span()), len(text)]
    return [text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]


def unquoted(cell: str) -> str:
    is_quoted = re.fullmatch(r'"(?:[^"]|"")*"', cell)
    return cell[1:-1].replace('""', '"').strip() if is_quoted else cell


def is_most(count: int, rows: list[Row]) -> bool:
    return 2 * count > len(rows)
