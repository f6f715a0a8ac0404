"""The format of every word file: `hippopotamus; hippo | easy`, `WALL-E [wally]`. docs/words.md describes it."""

import re
from enum import IntEnum
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from voice_game.basics.errors import Complaint, from_newer_version
from voice_game.basics.files import read_lines
from voice_game.words.folding import fold

VERSION = 1
HEADER = f"# voice-game words {VERSION}"
LONGEST_FORM = 100  # characters

_FORM = re.compile(r"([^\[\]]+)\[([^\[\]]+)\]")
_ANY_HEADER = re.compile(r"# voice-game words (\d{1,9})")
_BULLET = re.compile(r"(?:\d{1,3}[.)]|[-*•])\s+")
REMARK = re.compile(r"\s#(?:\s.*)?$")
EMPTY_CELLS = " \t,;\xa0\ufeff\x1a"  # a spreadsheet's empty cells, and the marks left when files are joined


class Level(IntEnum):
    """How widely an answer is known."""

    RARE = 0
    KNOWN = 1
    EASY = 2


class Form(NamedTuple):
    written: str
    spoken: str = ""  # only where the spelling would not do

    def __str__(self) -> str:
        return f"{self.written} [{self.spoken}]" if self.spoken else self.written


class Entry(NamedTuple):
    """One answer, under all its names."""

    forms: tuple[Form, ...]
    level: Level = Level.KNOWN
    rude: bool = False

    @property
    def name(self) -> str:
        return self.forms[0].written

    def __str__(self) -> str:
        tags = [self.level.name.lower()] * (self.level != Level.KNOWN) + ["rude"] * self.rude
        return "; ".join(map(str, self.forms)) + (f" | {' '.join(tags)}" if tags else "")


def parse_entry(line: str) -> Entry:
    """Raises ValueError, with the reason, for a line that cannot be understood."""
    names, _, after = line.partition("|")
    level, rude = _parse_tags(after)
    forms = tuple([_parse_form(form) for form in map(str.strip, names.split(";")) if form])
    if not forms:
        raise ValueError("there is no word")
    return Entry(forms, level, rude)


@lru_cache(64)
def _parse_tags(text: str) -> tuple[Level, bool]:
    tags = text.lower().replace(",", " ").split()
    if strange := [tag for tag in tags if tag not in ("easy", "rare", "rude")]:
        raise ValueError(f"{strange[0][:LONGEST_FORM]!r} is not one of the tags easy, rare and rude")
    return Level.EASY if "easy" in tags else Level.RARE if "rare" in tags else Level.KNOWN, "rude" in tags


def _parse_form(text: str) -> Form:
    written, spoken = text, ""
    if "[" in text or "]" in text:
        if not (parts := _FORM.fullmatch(text)):
            raise ValueError("how a word is said goes after it, between [ and ]")
        written, spoken = parts[1].rstrip(), " ".join(parts[2].split())
    if "\t" in written:
        raise ValueError("it has more than one column: write one answer a line")
    written = " ".join(written.split())
    if len(written) > LONGEST_FORM or len(spoken) > LONGEST_FORM:
        raise ValueError(f"a word has at most {LONGEST_FORM} characters")
    if not written.isprintable() or not (written[0].isalnum() or fold(written)):
        raise ValueError(f"{written!r} is not a word")
    if spoken and not (spoken.isprintable() and fold(spoken)):
        raise ValueError(f"{spoken!r} does not say how a word sounds")
    return Form(written, spoken)


def parse_line(raw: str) -> Entry | None:
    """As `parse_entry`, but ignoring bullets, quotes, empty cells and remarks. None for a comment or an empty row."""
    line = raw.strip(EMPTY_CELLS)
    if not line[:1].isalpha():
        if len(line) > 1 and line[0] == line[-1] == '"':
            line = line[1:-1].replace('""', '"')
        line = line.strip()
        if not line or line[0] == "#":
            return None
        if bullet := _BULLET.match(line):
            line = line[bullet.end() :]
    return parse_entry(REMARK.sub("", line) if "#" in line else line)


def has_header(path: Path, lines: list[str]) -> bool:
    """Whether the first line that is not blank is the header. Raises a Problem for a file from a newer version."""
    rows = [line.strip(EMPTY_CELLS + '"') for line in lines]
    if any(row.startswith("#") and (found := _ANY_HEADER.search(row)) and int(found[1]) > VERSION for row in rows):
        raise from_newer_version(path)
    return bool(_ANY_HEADER.match(next(filter(None, rows), "")))


def left_out(path: Path, number: int, reason: object) -> Complaint:
    return Complaint(f"{path}, line {number}, was left out: {reason}.", "left_out", f"{path}:{number}")


def read_entries(path: Path) -> tuple[list[Entry], list[Complaint]]:
    """A shipped file's entries, and a sentence for each line that was left out."""
    entries, complaints = [], []
    for number, line in enumerate(read_lines(path), 1):
        try:
            if entry := parse_line(line):
                entries.append(entry)
        except ValueError as reason:
            complaints.append(left_out(path, number, reason))
    return entries, complaints
