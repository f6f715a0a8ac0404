"""Every category's entries, indexed by the ways that they can be written or said."""

import gc
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from voice_game.basics.errors import Complaint
from voice_game.words.entries import Entry, Form, read_entries
from voice_game.words.folding import Tokens, initial, key
from voice_game.words.language import Language

CATEGORIES = (
    "celebrity", "film_tv", "animal", "food", "first_name", "object", "profession", "city", "country", "plant",
)  # fmt: skip
PROPER = frozenset({"celebrity", "film_tv", "first_name", "city", "country"})  # these have no plurals

Entries = Mapping[str, Sequence[Entry]]  # by category

_NUMERAL = re.compile(r"\d| [IVX]+\b")
_ARTICLE_ENDS = re.compile(r"[^\W_]+(?:\s+|['\u2019])(.)")  # an A-frame has none


class Sense(NamedTuple):
    """One way to give an entry as an answer."""

    category: str
    entry: Entry
    form: Form
    written: Tokens
    said: Tokens
    letters: str  # the calls that it fits, in upper case

    def given_as(self, words: Tokens) -> "Sense":
        """With only the letters that one of these words starts with."""
        initials = set(map(initial, words))
        return self._replace(letters="".join(letter for letter in self.letters if letter in initials))


class Lexicon:
    def __init__(self, language: Language, entries: Entries) -> None:
        self.language = language
        self.entries: dict[str, Sequence[Entry]] = {}
        self.senses: dict[str, list[Sense]] = defaultdict(list)  # a saved game may name a category that is gone
        self._index: dict[str, list[Sense]] = {}
        self._respelt: dict[str, list[Sense]] = {}  # by keys that only find a sense, and are not how it is written
        self.own_spoken_forms: dict[str, str] = {}  # the shipped ones are for the recogniser, and are not read aloud
        self.keys_starting = cache(self._keys_starting)  # each is a walk through the whole index
        for category, listed in entries.items():
            self.add_category(category, listed)

    def add_category(self, category: str, listed: Sequence[Entry]) -> None:
        self.entries[category] = listed
        for entry in listed:
            for form in entry.forms:
                self._add_form(category, entry, form)

    def add(self, category: str, entry: Entry) -> None:
        """Learn a word during a game. If the category has it already, its forms are added to that entry."""
        self.entries.setdefault(category, ())
        found = (sense for form in entry.forms for sense in self.find(self.language.tokens(form.written)))
        answer = next((sense.entry for sense in found if sense.category == category), entry)
        for form in entry.forms:
            self._add_form(category, answer, form)
        self._forget_lookups()

    def remove(self, category: str, entry: Entry) -> None:
        """Unlearn a word that was added."""
        for senses in (self.senses[category], *self._index.values(), *self._respelt.values()):
            senses[:] = [sense for sense in senses if (sense.category, sense.entry) != (category, entry)]
        self._forget_lookups()

    def _forget_lookups(self) -> None:
        self.keys_starting.cache_clear()
        vars(self).pop("people", None)

    def _add_form(self, category: str, entry: Entry, form: Form) -> None:
        language = self.language
        written = language.tokens(form.written)
        spoken = form.spoken or (language.numbers.all_aloud(form.written) if _NUMERAL.search(form.written) else "")
        said = language.tokens(spoken) if spoken else written
        if not written or not said:
            return
        letters = self._initials(category, said if written[0][0].isdigit() else written)
        if len(written) > 1 and written[0] in language.articles and (after := _ARTICLE_ENDS.search(form.written)):
            # A name fits with or without its own article, as Le Havre does. The article of "le chat" gives no letter.
            is_a_thing = form.written.isupper() or not after[1].isupper() or language.is_talk(written)
            is_name = category in PROPER or not is_a_thing
            bare = written[1:] if is_name else language.without_articles(written)
            articles = written[: -len(bare)]
            bare_said = said[len(articles) :] if said[: len(articles)] == articles != said else said
            bare_letters = self._initials(category, bare_said if bare[0][0].isdigit() else bare)
            self._index_sense(Sense(category, entry, form, bare, bare_said, bare_letters))
            letters = letters + bare_letters if is_name else bare_letters
        self._index_sense(Sense(category, entry, form, written, said, letters))

    def _initials(self, category: str, words: Tokens) -> str:
        if category != "celebrity":
            return initial(words[0])
        # A celebrity fits by first name or by surname.
        later = (word for before, word in pairwise(words) if not self.language.numbers.is_roman(before, word))
        return "".join(map(initial, [words[0], *(word for word in later if word not in self.language.name_links)]))

    def _index_sense(self, sense: Sense) -> None:
        self.senses[sense.category].append(sense)
        self._index.setdefault(key(sense.written), []).append(sense)
        if sense.said != sense.written:
            self._index.setdefault(key(sense.said), []).append(sense)
        if (plain := self.language.plain(sense.written)) != sense.written:
            self._respelt.setdefault(key(plain), []).append(sense)
        if sense.category not in CATEGORIES:  # a table lists "frites", where a shipped list has the singular
            for singular in self.language.singular_keys(plain):
                if len(singular) > 2:  # a bus is not several of anything
                    self._respelt.setdefault(singular, []).append(sense)

    def find(self, words: Tokens) -> list[Sense]:
        """What these very words can mean, then their other spellings, then their singular."""
        plain, singular_keys = self.language.plain(words), self.language.singular_keys
        senses = [*self._index.get(key(words), ()), *self._respelt.get(key(plain), ())]
        stems = singular_keys(words)
        if plain != words:
            senses += self._index.get(key(plain), ())
            stems |= singular_keys(plain)
        for stem in sorted(stems):
            singular = (*self._index.get(stem, ()), *self._respelt.get(stem, ()))
            senses += (sense for sense in singular if sense.category not in PROPER)
        return senses

    @cached_property
    def people(self) -> dict[tuple[str, str], list[Sense]]:
        """Celebrities by their first and last names alone."""
        language, people = self.language, defaultdict(list)
        first_names = {sense.written[0] for sense in self.senses["first_name"]}
        for sense in self.senses["celebrity"]:
            names = [word for word in sense.written if word not in language.name_endings]
            is_a_person = len(names) == 2 or (len(names) > 2 and names[0] in first_names)
            if is_a_person and language.name_links.isdisjoint(names):
                people[names[0], names[-1]].append(sense)
        return people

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


def load_lexicon(language: Language, own: Entries | None = None) -> tuple[Lexicon, list[Complaint]]:
    """The shipped categories with a table's `own` entries added, and a sentence for each line that was left out."""
    entries: dict[str, list[Entry]] = {}
    complaints: list[Complaint] = []
    own = own or {}
    with _collector_paused():
        for category in CATEGORIES:
            entries[category], left_out = read_entries(language.folder / f"{category}.txt")
            complaints += left_out
            if category in own:
                entries[category] = with_own(language, category, entries[category], own[category])
        lexicon = Lexicon(language, entries)
    new = {
        category: [with_shipped_forms(lexicon, entry) for entry in with_own(language, category, [], listed)]
        for category, listed in own.items()
        if category not in CATEGORIES
    }
    for category, listed in new.items():
        lexicon.add_category(category, listed)
    forms = [form for listed in own.values() for entry in listed for form in entry.forms if form.spoken]
    lexicon.own_spoken_forms = dict(reversed(forms))
    return lexicon, complaints


def with_shipped_forms(lexicon: Lexicon, entry: Entry) -> Entry:
    """An own list's *mouse* gains *mice*, and its *quokka* a spoken form. A synonym with another letter is left out."""
    language, forms = lexicon.language, dict.fromkeys(entry.forms)
    for own in entry.forms:
        words = language.without_articles(language.tokens(own.written))
        for sense in lexicon.find(words):
            is_that_word = sense.written == words and (sense.category not in PROPER or not own.written.islower())
            for form in sense.entry.forms if is_that_word and sense.category in CATEGORIES else ():
                if initial(form.written) == initial(words[0]):
                    forms[Form(own.written, form.spoken) if form == sense.form else form] = None
    return entry._replace(forms=tuple(forms))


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
    return key(language.without_articles(language.tokens(form.written)))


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
