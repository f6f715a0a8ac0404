"""Open data, plus the add file, minus the remove file."""

from collections.abc import Iterable

from .entry import Entry, key, parse
from .files import BUILT, EDITS, read_lines


def merge(category: str, open_data: Iterable[Entry]) -> list[Entry]:
    """The category's entries, sorted. Each entry of `open_data` has one form."""
    added = _join_repeats(parse(line) for line in read_lines(EDITS / f"{category}.add.txt"))
    obscene = _keys(read_lines(BUILT / "obscene.txt"))
    unwanted = _keys(read_lines(EDITS / f"{category}.remove.txt"))
    unwanted |= obscene - _keys(read_lines(EDITS / "obscene.innocent.txt"))
    unwanted |= {key(form.text) for entry in added.values() for form in entry.forms}

    entries: dict[str, Entry] = {}
    # Of two spellings with one key, the well-known one wins, then the lower-case one.
    for entry in sorted(open_data, key=lambda e: ("rare" in e.tags, e.forms[0].text.swapcase())):
        if (name := key(entry.forms[0].text)) not in unwanted:
            entries.setdefault(name, entry)
    entries |= added
    # Only the first form is ever shown, so "donkey; ass" is not rude.
    return [Entry(e.forms, e.tags | {"rude"}) if name in obscene else e for name, e in sorted(entries.items())]


def _keys(lines: list[str]) -> set[str]:
    return {key(line) for line in lines}


def _join_repeats(entries: Iterable[Entry]) -> dict[str, Entry]:
    """An answer listed under two topics is one entry, with all its forms and the easier level."""
    joined: dict[str, Entry] = {}
    for entry in entries:
        name = key(entry.forms[0].text)
        if earlier := joined.get(name):
            known = {form.text.lower() for form in earlier.forms}
            forms = earlier.forms + tuple(form for form in entry.forms if form.text.lower() not in known)
            tags = (earlier.tags | entry.tags) - {"rare"} | (earlier.tags & entry.tags)
            joined[name] = Entry(forms, tags)
        else:
            joined[name] = entry
    return joined
