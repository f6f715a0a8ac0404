"""A table's own words: word files in the user's folder, named for their categories, where no upgrade touches them."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from voice_game.basics.errors import Problem
from voice_game.basics.files import data_folder, write_whole
from voice_game.lists.rows import Row
from voice_game.lists.word_list import by_the_format, parse_rows
from voice_game.storage.stored import LOCK_TIMEOUT, lock_on, stored_lines
from voice_game.words.entries import HEADER, REMARK, Entry, Level
from voice_game.words.folding import fold, key, tokens
from voice_game.words.lexicon import CATEGORIES

LONGEST_ID = 40  # characters, for a category in the folder
WINDOWS_OWN = ("desktop.ini", "thumbs.db")
TEXT_FILES = (".txt", ".csv", ".tsv")


def find_category(name: str, known: Iterable[str]) -> str | None:
    """The `known` category that `name` means, however it is spelt: "Film & TV", film_tv or filmtv."""
    spellings = (fold(_slug(name)), fold(_slug(name)[:LONGEST_ID]))
    return next((category for category in known if fold(category) in spellings), None)


def category_id(name: str, known: Iterable[str] = ()) -> str:
    """A `known` category's id, or else a new one made from the name."""
    if not (category := find_category(name, known) or _slug(name)):
        raise Problem(f"{name!r} cannot name a category: use letters and digits.", "bad_category", name=name)
    return category


def _slug(name: str) -> str:
    """A name as an id. A final .txt is dropped, because Windows hides extensions and people save `animal.txt.txt`."""
    words = tokens(name.lower().removesuffix(".txt"))
    spellings = (key(words), key(word for word in words if word != "and"))
    own = "_".join(words).replace("'", "")
    return next((shipped for shipped in CATEGORIES if fold(shipped) in spellings), own)


class HouseWords:
    def __init__(self, lang: str) -> None:
        self._lang, self.folder = lang, data_folder() / "words" / lang

    def _all_files(self) -> list[Path]:
        return sorted(path for path in self.folder.glob("[!.~]*") if path.is_file())

    def files(self) -> dict[str, list[Path]]:
        """Each category's, with its .txt file first."""
        files: dict[str, list[Path]] = {}
        found = self._all_files()
        for suffix in TEXT_FILES:
            for path in found:
                if path.suffix.lower() == suffix and (category := _slug(path.stem)[:LONGEST_ID]):
                    files.setdefault(category, []).append(path)
        return files

    def other_files(self) -> list[Path]:
        """Those that somebody put here, and that cannot be used."""
        used = [path for paths in self.files().values() for path in paths]
        return [path for path in self._all_files() if path not in used and path.name.lower() not in WINDOWS_OWN]

    def categories(self) -> list[str]:
        """The shipped ones, and the table's own."""
        return list(dict.fromkeys([*CATEGORIES, *self.files()]))

    def add(self, category: str, entry: Entry) -> Entry:
        """Gives back the entry as it now is. One that is there already keeps all that it had, and gains what is new."""
        if len(category) > LONGEST_ID:
            raise Problem(f"{category!r} cannot name a category: use up to {LONGEST_ID} letters and digits.")
        whole = entry

        def with_entry(lines: list[str]) -> list[str]:
            nonlocal whole
            for place, line in enumerate(lines):
                for old in _entries(line):
                    if any(_spelling(form.written) == _spelling(entry.name) for form in old.forms):
                        whole, remark = _joined(old, entry), REMARK.search(line)
                        changed = line if whole == old else f"{whole}{remark[0] if remark else ''}"
                        return [*lines[:place], changed, *lines[place + 1 :]]
            return [*lines, str(entry)]

        texts = (path for path in self.files().get(category, []) if path.suffix.lower() == ".txt")
        self._rewrite(next(texts, self.folder / f"{category}.txt"), with_entry)
        return whole

    def remove(self, category: str, word: str) -> list[Entry]:
        """`word` may be any form of an entry. Its accents may be left out, but *pâté* never takes *pâte* with it."""
        removed: list[Entry] = []

        def without(compared_as: Callable[[str], str], lines: list[str]) -> list[str]:
            entries = (entry for line in lines for entry in _entries(line))
            named = [
                each for each in entries if compared_as(word) in (compared_as(form.written) for form in each.forms)
            ]
            removed.extend(named)
            return [line for line in lines if set(named).isdisjoint(_entries(line))]

        for compared_as in (_spelling, fold) if word.isascii() else (_spelling,):
            for path in self.files().get(category, []) if not removed else ():
                self._rewrite(path, partial(without, compared_as))
        return removed

    def _rewrite(self, path: Path, change: Callable[[list[str]], list[str]]) -> None:
        """A file that is left with no words or comments is deleted."""
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            with lock_on(self.folder, LOCK_TIMEOUT):
                rows = parse_rows(path, stored_lines(path) if path.exists() else [HEADER], self._lang)
                before = [line for row in rows for line in _in_the_format(row)]
                if (after := change(before)) == before:
                    return
                if [row.entries for row in parse_rows(path, after, self._lang)] != list(map(_entries, after)):
                    after = [HEADER, *after]  # or it would not read back as it was written
                if after == [HEADER]:
                    path.unlink()
                else:
                    write_whole(path, "".join(f"{line}\n" for line in after).encode())
        except OSError as error:
            raise Problem(f"Cannot write house words in {self.folder}: {error.strerror or 'it is busy'}.") from error


def _in_the_format(row: Row) -> list[str]:
    """An entry a line. Any other line stays as a comment, so that no title or meaning is lost."""
    if _entries(row.raw) == row.entries:
        return [row.raw]
    return [f"# {row.raw}", *map(str, row.entries)]


def _entries(line: str) -> list[Entry]:
    return by_the_format(0, line).entries


def _spelling(word: str) -> str:
    return unicodedata.normalize("NFC", " ".join(word.split())).casefold()


def _joined(old: Entry, new: Entry) -> Entry:
    """A new way to say a form goes in front of the old one, or takes the place of none."""
    forms = list(old.forms)
    for form in new.forms:
        same = [at for at, each in enumerate(forms) if _spelling(each.written) == _spelling(form.written)]
        if not same:
            forms.append(form)
        elif form.spoken and all(forms[at].spoken != form.spoken for at in same):
            first = forms[same[0]]
            forms[same[0] : same[0] + 1] = [first._replace(spoken=form.spoken), *[first] * bool(first.spoken)]
    return Entry(tuple(forms), old.level if new.level == Level.KNOWN else new.level, old.rude or new.rude)
