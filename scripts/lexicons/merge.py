"""Open data, plus the add file, minus the remove file."""

from collections.abc import Iterable

from voice_game.words.entries import Entry

from .files import ALL_BUILT, ALL_EDITS, read_entries, read_lines
from .spelling import key


def merge(category: str, open_data: Iterable[Entry], lang: str = "en") -> list[Entry]:
    """The category's entries, sorted. Each entry of `open_data` has one form."""
    edits = ALL_EDITS / lang
    added = _join_repeats(read_entries(edits / f"{category}.add.txt"))
    obscene = _keys(read_lines(ALL_BUILT / lang / "obscene.txt"))
    unwanted = _keys(read_lines(edits / f"{category}.remove.txt"))
    unwanted |= obscene - _keys(read_lines(edits / "obscene.innocent.txt"))
    unwanted |= {key(form.written) for entry in added.values() for form in entry.forms}

    entries: dict[str, Entry] = {}
    # Of two spellings with one key, the well-known one wins, then the lower-case one.
    for entry in sorted(open_data, key=lambda e: (-e.level, e.name.swapcase())):
        if (name := key(entry.name)) not in unwanted:
            entries.setdefault(name, entry)
    entries |= added
    # Only the first form is ever shown, so "donkey; ass" is not rude.
    return [e._replace(rude=True) if name in obscene else e for name, e in sorted(entries.items())]


def _keys(lines: list[str]) -> set[str]:
    return {key(line) for line in lines}


def _join_repeats(entries: Iterable[Entry]) -> dict[str, Entry]:
    """An answer listed under two topics is one entry, with all its forms and the easier level."""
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
