"""Where the builder's inputs and outputs are, and how they are read and written."""

import os
from collections.abc import Iterable
from pathlib import Path

from voice_game.words.entries import HEADER, Entry
from voice_game.words.entries import read_entries as read_leniently

ALL_EDITS = Path(__file__).resolve().parent
ALL_BUILT = ALL_EDITS.parents[1] / "lexicons"
EDITS, BUILT = ALL_EDITS / "en", ALL_BUILT / "en"


def read_lines(path: Path) -> list[str]:
    """The lines that are neither blank nor comments. A missing file has none."""
    if not path.exists():
        return []
    lines = (line.strip() for line in path.read_text(encoding="utf-8").splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def read_entries(path: Path) -> list[Entry]:
    """A missing file has none. The game skips a bad line, but a build must not lose one unnoticed."""
    entries, complaints = read_leniently(path) if path.exists() else ([], [])
    if complaints:
        raise SystemExit("\n".join(complaints))
    return entries


def write_built(name: str, sources: str, lines: Iterable[str], lang: str = "en") -> None:
    """Replace a built file in one step, so that a running game never reads half of it."""
    head = [
        HEADER,
        f"# Built by scripts/build_lexicons.py: edit scripts/lexicons/{lang}/, not this file. Sources: {sources}.",
        "# Licences are in lexicons/LICENSES.md.",
    ]
    draft = ALL_BUILT / lang / f".{name}.{os.getpid()}.tmp"
    draft.write_text("\n".join([*head, *lines, ""]), encoding="utf-8", newline="\n")
    draft.replace(draft.with_name(f"{name}.txt"))
