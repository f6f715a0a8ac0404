"""Where the builder's inputs and outputs are, and how they are read and written."""

import os
from collections.abc import Iterable
from pathlib import Path

from voice_game.words.entries import HEADER, Entry
from voice_game.words.entries import read_entries as read_leniently

SETTINGS = Path(__file__).resolve().parent
LEXICONS = SETTINGS.parents[1] / "lexicons"


def read_lines(path: Path) -> list[str]:
    """The lines that are neither blank nor comments. A missing file has none."""
    if not path.exists():
        return []
    lines = (line.strip() for line in path.read_text(encoding="utf-8-sig").splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def read_entries(path: Path) -> list[Entry]:
    """The game skips a bad line, but a build must not lose one unnoticed."""
    entries, complaints = read_leniently(path)
    if complaints:
        raise SystemExit("\n".join(map(str, complaints)))
    return entries


def write_list(path: Path, lines: Iterable[str]) -> None:
    """The file's comment lines hold its credits, so they stay, at its head."""
    old = path.read_text(encoding="utf-8-sig").splitlines() if path.exists() else [HEADER]
    head = [line for line in old if line.lstrip().startswith("#")]
    # Replaced in one step, so that a running game never reads half of it.
    draft = path.with_name(f".{path.stem}.{os.getpid()}.tmp")
    draft.write_text("\n".join([*head, *lines, ""]), encoding="utf-8", newline="\n")
    draft.replace(path)
