"""The format of every word file: `hippopotamus; hippo | easy`, `WALL-E [wally]`. docs/words.md describes it."""

import re
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

from voice_game.errors import Problem
from voice_game.files import read_lines
from voice_game.words.folding import fold

VERSION = 1
HEADER = f"# voice-game words {VERSION}"
LONGEST_FORM = 100  # characters

_FORM = re.compile(r"([^\[\]]+)(?:\[([^\[\]]+)\])?")
_HEADER = re.compile(r"# voice-game words (\d+)")


class Level(IntEnum):
    """Who knows an answer."""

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
    tags = after.lower().replace(",", " ").split()
    if strange := [tag for tag in tags if tag not in ("easy", "rare", "rude")]:
        raise ValueError(f"{strange[0]!r} is not one of the tags easy, rare and rude")
    forms = tuple([_parse_form(form) for form in names.split(";") if form.strip()])
    if not forms:
        raise ValueError("there is no word")
    return Entry(forms, Level.EASY if "easy" in tags else Level.RARE if "rare" in tags else Level.KNOWN, "rude" in tags)


def _parse_form(text: str) -> Form:
    parts = _FORM.fullmatch(" ".join(text.split()))
    if not parts:
        raise ValueError("how a word is said goes after it, between [ and ]")
    if len(text) > 2 * LONGEST_FORM or len(parts[1]) > LONGEST_FORM:
        raise ValueError(f"a word has at most {LONGEST_FORM} characters")
    if not parts[0].isprintable() or not (parts[1][0].isalnum() or fold(parts[1])):
        raise ValueError(f"{parts[1]!r} is not a word")
    return Form(parts[1].strip(), (parts[2] or "").strip())


def read_entries(path: Path) -> tuple[list[Entry], list[str]]:
    """A file's entries, and a sentence for each line that was left out."""
    entries, complaints = [], []
    for number, raw in enumerate(read_lines(path), 1):
        line = raw.strip()
        if (header := _HEADER.match(line)) and int(header[1]) > VERSION:
            raise Problem(f"{path} was written by a newer voice-game: upgrade to use it.")
        if line and line[0] != "#":
            try:
                entries.append(parse_entry(line))
            except ValueError as reason:
                complaints.append(f"{path}, line {number}, was left out: {reason}.")
    return entries, complaints
