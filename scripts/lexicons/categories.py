"""A category's list, with what the open data has and it lacks."""

from collections.abc import Iterable, Iterator

import names
import nouns
from files import read_entries
from numerals import read_numerals
from sources import Sources
from spelling import key

from voice_game.words.entries import Entry, Form, Level

NAME_LISTS = {
    "first_name": names.first_names,
    "profession": names.job_titles,
    "city": names.cities,
    "country": names.countries,
}


def updated_entries(sources: Sources, category: str) -> list[Entry]:
    """Sorted. A listed entry is never dropped, and keeps its level, its aliases and its spoken forms."""
    by_key = _join_repeats(read_entries(sources.path(category)))
    obscene = set(map(key, sources.lines("obscene")))
    unwanted = obscene | set(map(key, sources.removed(category)))
    unwanted |= {key(form.written) for entry in by_key.values() for form in entry.forms}
    # Of two spellings with one key, the well-known one wins, then the lower-case one.
    for entry in sorted(open_data(sources, category), key=lambda e: (-e.level, e.name.swapcase())):
        if key(entry.name) not in unwanted:
            by_key.setdefault(key(entry.name), entry)

    roman = sources.settings("numerals").get("regnal", "{}") if category == "celebrity" else "{}"
    entries = []
    for name, entry in sorted(by_key.items()):
        forms = tuple(read_numerals(form, sources.language, roman) for form in entry.forms)
        # Only the first form is ever shown, so "donkey; ass" is not rude.
        entries.append(Entry(forms, entry.level, entry.rude or name in obscene))
    if sources.wordnet and category in nouns.ROOTS:
        return nouns.with_irregular_plurals(sources.wordnet, entries)
    return entries


def open_data(sources: Sources, category: str) -> Iterator[Entry]:
    if sources.wordnet and category in nouns.ROOTS:
        yield from nouns.nouns(sources.wordnet, category)
    if category in NAME_LISTS:
        # Frequency cannot tell a famous name from a common word, so all come in as rare.
        yield from (Entry((Form(name),), Level.RARE) for name in NAME_LISTS[category](sources))


def _join_repeats(entries: Iterable[Entry]) -> dict[str, Entry]:
    """An answer listed twice is one entry, with all its forms and the easier level."""
    joined: dict[str, Entry] = {}
    for entry in entries:
        name = key(entry.name)
        if earlier := joined.get(name):
            known = {form.written.lower() for form in earlier.forms}
            forms = earlier.forms + tuple(form for form in entry.forms if form.written.lower() not in known)
            joined[name] = Entry(forms, max(earlier.level, entry.level), earlier.rude or entry.rude)
        else:
            joined[name] = entry
    return joined
