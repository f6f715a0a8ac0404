"""A table's own words: one word file for each category, in the user's folder, where no upgrade touches them."""

import re
from pathlib import Path

from filelock import FileLock

from voice_game.errors import Problem
from voice_game.files import data_folder, read_lines, write_whole
from voice_game.words.entries import HEADER, Entry, parse_entry, read_entries
from voice_game.words.folding import fold, tokens

LOCK_PATIENCE = 3  # seconds


def category_id(name: str) -> str:
    if not re.fullmatch(r"\w{1,40}", category := "_".join(tokens(name)).replace("'", "")):
        raise Problem(f"{name!r} cannot name a category: use up to 40 letters and digits.")
    return category


class HouseWords:
    def __init__(self, lang: str) -> None:
        self.folder = data_folder() / "words" / lang

    def files(self) -> dict[str, Path]:
        found = sorted(path for path in self.folder.glob("[!.]*") if path.suffix.lower() == ".txt" and fold(path.stem))
        return {category_id(path.stem[:40]): path for path in found}

    def add(self, category: str, entry: Entry) -> None:
        """Replaces an entry of the same name."""
        self._rewrite(category, entry.name, [str(entry)])

    def remove(self, category: str, word: str) -> bool:
        return category in self.files() and self._rewrite(category, word, [])

    def _rewrite(self, category: str, word: str, new: list[str]) -> bool:
        """Comments, and lines that cannot be understood, stay as their writer left them."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / ".lock", timeout=LOCK_PATIENCE):
                path = self.files().get(category, self.folder / f"{category}.txt")
                lines = [HEADER]
                if path.exists():
                    read_entries(path)  # refuses a newer format
                    lines = read_lines(path)
                kept = [line for line in lines if not _names(line, word)]
                write_whole(path, "\n".join([*kept, *new]) + "\n")
        except OSError as error:
            raise Problem(f"Cannot write house words in {self.folder}: {error.strerror or 'it is busy'}.") from error
        return len(kept) < len(lines)


def _names(line: str, word: str) -> bool:
    try:
        return not line.lstrip().startswith("#") and any(fold(f.written) == fold(word) for f in parse_entry(line).forms)
    except ValueError:
        return False
