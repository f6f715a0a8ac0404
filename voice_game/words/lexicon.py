"""Every category's entries, indexed by the ways that they can be written or said."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from voice_game.errors import Problem
from voice_game.words.entries import Entry, Form, read_entries
from voice_game.words.folding import Tokens, key
from voice_game.words.language import Language

CATEGORIES = (
    "celebrity", "film_tv", "animal", "food", "first_name", "object", "profession", "city", "country", "plant",
)  # fmt: skip
PROPER = frozenset({"celebrity", "film_tv", "first_name", "city", "country"})  # these have no plurals


class Sense(NamedTuple):
    """One way to give an entry as an answer."""

    category: str
    entry: Entry
    form: Form
    said: Tokens
    letters: str  # the calls that it fits, in upper case


class Lexicon:
    def __init__(self, language: Language, entries: Mapping[str, Sequence[Entry]]) -> None:
        self.language = language
        self.entries = entries
        self.senses: dict[str, list[Sense]] = {category: [] for category in entries}
        self._index: dict[str, list[Sense]] = {}
        for category, listed in entries.items():
            for entry in listed:
                self.add(category, entry)

    def add(self, category: str, entry: Entry) -> None:
        for form in entry.forms:
            self._add_form(category, entry, form)

    def _add_form(self, category: str, entry: Entry, form: Form) -> None:
        written = self.language.tokens(form.written)
        said = self.language.tokens(form.spoken) if form.spoken else written
        if not written or not said:
            return
        letters = self._initials(category, said if written[0][0].isdigit() else written)
        if len(written) > 1 and written[0] in self.language.articles:
            # A title fits with or without its own article (H4).
            bare_said = said[1:] if len(said) > 1 and said[0] == written[0] else said
            bare_letters = self._initials(category, bare_said if written[1][0].isdigit() else written[1:])
            self._file(Sense(category, entry, form, bare_said, bare_letters), written[1:])
            letters += bare_letters
        self._file(Sense(category, entry, form, said, letters), written)

    def _initials(self, category: str, words: Tokens) -> str:
        if category != "celebrity":
            return words[0][0].upper()
        names = [words[0], *(word for word in words[1:] if word not in self.language.name_links)]  # T9
        return "".join([name[0] for name in names]).upper()

    def _file(self, sense: Sense, written: Tokens) -> None:
        self.senses[sense.category].append(sense)
        self._index.setdefault(key(written), []).append(sense)
        if sense.said != written:
            self._index.setdefault(key(sense.said), []).append(sense)

    def find(self, words: Tokens) -> list[Sense]:
        """What these very words, or their singular, can mean."""
        whole = key(words)
        singular = (sense for stem in self.language.singulars(whole) for sense in self._index.get(stem, ()))
        return [*self._index.get(whole, ()), *(sense for sense in singular if sense.category not in PROPER)]

    def sayings(self, sense: Sense) -> Iterator[Tokens]:
        """How a sense is said: as listed, then in the plural where it has one."""
        yield sense.said
        if sense.category not in PROPER:
            yield (*sense.said[:-1], self.language.plural(sense.said[-1]))

    @cached_property
    def keys_by_initial(self) -> dict[tuple[str, str], list[str]]:
        """For each category and first letter, the keys that a misspelling may have been aiming at."""
        keys: dict[tuple[str, str], list[str]] = {}
        for spelling, senses in self._index.items():
            for category in {sense.category for sense in senses}:
                keys.setdefault((category, spelling[0]), []).append(spelling)
        return keys


def load_lexicon(language: Language, own: Mapping[str, Path] | None = None) -> tuple[Lexicon, list[str]]:
    """The shipped categories with a table's `own` files added, and a sentence for each line that was left out."""
    entries: dict[str, list[Entry]] = {}
    complaints: list[str] = []
    for category, path in [*((name, language.folder / f"{name}.txt") for name in CATEGORIES), *(own or {}).items()]:
        try:
            read, left_out = read_entries(path)
        except Problem as problem:
            read, left_out = [], [str(problem)]
        entries.setdefault(category, []).extend(read)
        complaints += left_out
    return Lexicon(language, entries), complaints
