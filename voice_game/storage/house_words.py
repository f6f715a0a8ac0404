"""A table's own words: one word file for each category, in the user's folder, where no upgrade touches them."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from voice_game.basics.errors import Problem
from voice_game.basics.files import data_folder, write_whole
from voice_game.storage.stored import lock_on, stored_lines
from voice_game.words.entries import HEADER, Entry, parse_line, read_entries
from voice_game.words.folding import fold, key, tokens
from voice_game.words.lexicon import CATEGORIES

LOCK_TIMEOUT = 3  # seconds
LONGEST_ID = 40  # characters


def find_category(name: str, known: Iterable[str]) -> str | None:
    """The `known` category that `name` means, however it is spelt: "Film & TV", film_tv or filmtv."""
    return next((category for category in known if fold(category) == fold(_slug(name))), None)


def category_id(name: str, known: Iterable[str] = ()) -> str:
    """A `known` category's id, or else a new one made from the name."""
    if not re.fullmatch(rf"\w{{1,{LONGEST_ID}}}", category := find_category(name, known) or _slug(name)):
        raise Problem(f"{name!r} cannot name a category: use up to {LONGEST_ID} letters and digits.")
    return category


def _slug(name: str) -> str:
    """A name as an id. A final .txt is dropped, because Windows hides extensions and people save `animal.txt.txt`."""
    words = tokens(name.lower().removesuffix(".txt"))
    spellings = (key(words), key(word for word in words if word != "and"))
    return next((shipped for shipped in CATEGORIES if fold(shipped) in spellings), "_".join(words).replace("'", ""))


class HouseWords:
    def __init__(self, lang: str) -> None:
        self.folder = data_folder() / "words" / lang

    def files(self) -> dict[str, Path]:
        found = sorted(path for path in self.folder.glob("[!.~]*") if path.suffix.lower() == ".txt")
        return {category: path for path in found if (category := _slug(path.stem)[:LONGEST_ID])}

    def categories(self) -> list[str]:
        """The shipped ones, and the table's own."""
        return list(dict.fromkeys([*CATEGORIES, *self.files()]))

    def add(self, category: str, entry: Entry) -> None:
        """Replaces an entry of the same name."""
        self._rewrite(category, lambda old: fold(old.name) == fold(entry.name), [str(entry)])

    def remove(self, category: str, word: str) -> bool:
        """`word` may be any form of an entry. A file that is left with no words or comments is deleted."""

        def named(entry: Entry) -> bool:
            return any(fold(form.written) == fold(word) for form in entry.forms)

        return category in self.files() and self._rewrite(category, named, [])

    def _rewrite(self, category: str, unwanted: Callable[[Entry], bool], new: list[str]) -> bool:
        """Comments, and lines that cannot be understood, stay as their writer left them."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with lock_on(self.folder, LOCK_TIMEOUT):
                path = self.files().get(category, self.folder / f"{category}.txt")
                lines = [HEADER]
                if path.exists():
                    lines = stored_lines(path)
                    read_entries(path)  # raises if the file is from a newer version
                kept = [line for line in lines if not _has_entry(line, unwanted)]
                if [*kept, *new] == [HEADER]:
                    path.unlink()
                elif new or kept != lines:
                    write_whole(path, "\n".join([*kept, *new]) + "\n")
        except OSError as error:
            raise Problem(f"Cannot write house words in {self.folder}: {error.strerror or 'it is busy'}.") from error
        return len(kept) < len(lines)


def _has_entry(line: str, matches: Callable[[Entry], bool]) -> bool:
    try:
        return (entry := parse_line(line)) is not None and matches(entry)
    except ValueError:
        return False
