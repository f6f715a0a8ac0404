"""Every category's entries, indexed by the ways that they can be written or said."""

import gc
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import NamedTuple

from voice_game.basics.errors import Complaint, Problem
from voice_game.words.entries import Entry, Form, read_entries
from voice_game.words.folding import Tokens, initial, key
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
        self.senses: dict[str, list[Sense]] = defaultdict(list)  # a saved game may name a category that is gone
        self._index: dict[str, list[Sense]] = {}
        self.keys_starting = cache(self._keys_starting)  # each is a walk through the whole index
        for category, listed in entries.items():
            for entry in listed:
                for form in entry.forms:
                    self._add_form(category, entry, form)

    def add(self, category: str, entry: Entry) -> None:
        """Learn a word during a game. If the category has it already, its forms are added to that entry."""
        found = (sense for form in entry.forms for sense in self.find(self.language.tokens(form.written)))
        answer = next((sense.entry for sense in found if sense.category == category), entry)
        for form in entry.forms:
            self._add_form(category, answer, form)
        self.keys_starting.cache_clear()

    def remove(self, category: str, entry: Entry) -> None:
        """Unlearn a word that was added."""
        for senses in (self.senses[category], *self._index.values()):
            senses[:] = [sense for sense in senses if (sense.category, sense.entry) != (category, entry)]
        self.keys_starting.cache_clear()

    def _add_form(self, category: str, entry: Entry, form: Form) -> None:
        written = self.language.tokens(form.written)
        said = self.language.tokens(form.spoken) if form.spoken else written
        if not written or not said:
            return
        letters = self._initials(category, said if written[0][0].isdigit() else written)
        if len(written) > 1 and written[0] in self.language.articles:
            # A title fits with or without its own article.
            bare_said = said[1:] if len(said) > 1 and said[0] == written[0] else said
            bare_letters = self._initials(category, bare_said if written[1][0].isdigit() else written[1:])
            self._index_sense(Sense(category, entry, form, bare_said, bare_letters), written[1:])
            letters += bare_letters
        self._index_sense(Sense(category, entry, form, said, letters), written)

    def _initials(self, category: str, words: Tokens) -> str:
        if category != "celebrity":
            return initial(words[0])
        # A celebrity fits by first name or by surname.
        names = [words[0], *(word for word in words[1:] if word not in self.language.name_links)]
        return "".join(map(initial, names))

    def _index_sense(self, sense: Sense, written: Tokens) -> None:
        self.senses[sense.category].append(sense)
        self._index.setdefault(key(written), []).append(sense)
        if sense.said != written:
            self._index.setdefault(key(sense.said), []).append(sense)

    def find(self, words: Tokens) -> list[Sense]:
        """What these very words, or their singular, can mean."""
        stems = sorted(self.language.singular_keys(words))
        singular = (sense for stem in stems for sense in self._index.get(stem, ()))
        return [*self._index.get(key(words), ()), *(sense for sense in singular if sense.category not in PROPER)]

    def find_heard(self, words: Tokens) -> list[Sense]:
        """As `find`, but also under the spellings of their homophones."""
        return [sense for spelt in self.language.spellings(words) for sense in self.find(spelt)]

    def sayings(self, sense: Sense) -> Iterator[Tokens]:
        """How a sense is said: as listed, then in the plural where it has one."""
        yield sense.said
        if sense.category not in PROPER:
            yield from self.language.plurals(sense.said)

    def _keys_starting(self, letter: str, category: str) -> list[str]:
        """The category's keys with this first letter: those that a misspelling may have been aiming at."""
        with_letter = (spelling for spelling in self._index if spelling[0] == letter)
        return [each for each in with_letter if any(sense.category == category for sense in self._index[each])]


def load_lexicon(language: Language, own: Mapping[str, Path] | None = None) -> tuple[Lexicon, list[Complaint]]:
    """The shipped categories with a table's `own` files added, and a sentence for each line that was left out."""
    entries: dict[str, list[Entry]] = {}
    complaints: list[Complaint] = []

    def read(path: Path) -> list[Entry]:
        try:
            listed, left_out = read_entries(path)
        except Problem as problem:
            listed, left_out = [], [Complaint(problem, "left_out", path)]
        complaints.extend(left_out)
        return listed

    with _collector_paused():
        for category in CATEGORIES:
            entries[category] = read(language.folder / f"{category}.txt")
        for category, path in (own or {}).items():
            entries[category] = with_own(language, category, entries.get(category, []), read(path))
        return Lexicon(language, entries), complaints


def with_own(language: Language, category: str, listed: Sequence[Entry], own: Iterable[Entry]) -> list[Entry]:
    """Add a table's `own` entries. One that is already listed stays one answer, and gains the new forms and tags."""
    entries = list(listed)
    places: dict[str, int] = {}

    def listed_at(form: Form) -> int | None:
        name = _name(language, form)
        inflected = () if category in PROPER else (language.plural(name), *sorted(language.singulars(name)))
        return next((places[spelling] for spelling in (name, *inflected) if spelling in places), None)

    def claim(place: int) -> None:
        for form in entries[place].forms:
            places.setdefault(_name(language, form), place)

    for place in range(len(entries)):
        claim(place)
    for entry in own:
        # Celebrities may share a surname, so only the full name says who is meant.
        matches = map(listed_at, entry.forms[:1] if category == "celebrity" else entry.forms)
        same = next((place for place in matches if place is not None), None)
        if same is None:
            entries.append(entry)
        else:
            old = entries[same]
            new = [form for form in entry.forms if listed_at(form) is None or (form.spoken and listed_at(form) == same)]
            forms = tuple(dict.fromkeys([*old.forms, *new]))
            entries[same] = Entry(forms, max(old.level, entry.level), old.rude or entry.rude)
        claim(len(entries) - 1 if same is None else same)
    return entries


def _name(language: Language, form: Form) -> str:
    words = language.tokens(form.written)
    return key(words[1:] if len(words) > 1 and words[0] in language.articles else words)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Pause the garbage collector: it would take a quarter of the loading time, and loading makes no cycles."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
