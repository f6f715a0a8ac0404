"""Open data for first names and for job titles, from Faker and mimesis."""

import json
from collections.abc import Iterator
from importlib import import_module, resources
from typing import Any

from wordfreq import zipf_frequency

from .entry import Entry, plain

FAKER_LOCALES = ("en", "en_US", "en_GB", "en_IE", "en_NZ")


def _mimesis_people() -> Any:
    return json.loads((resources.files("mimesis") / "datasets" / "en" / "person.json").read_text(encoding="utf-8"))


def first_names() -> Iterator[Entry]:
    """All are rare: a name's frequency says little (Will, King), so the add file picks the well-known ones."""
    names = {name for group in _mimesis_people()["names"].values() for name in group}
    for locale in FAKER_LOCALES:
        names.update(import_module(f"faker.providers.person.{locale}").Provider.first_names)
    for name in sorted(names):
        if name.isalpha() and name.istitle() and zipf_frequency(name, "en") >= 2.0:
            yield plain(name, rare=True)


def job_titles() -> Iterator[Entry]:
    """mimesis's occupations, which fill WordNet's gaps."""
    for title in sorted(_mimesis_people()["occupation"]):
        words = title.lower().split()
        if len(words) <= 2 and all(word.isalpha() and zipf_frequency(word, "en") >= 2.5 for word in words):
            yield plain(" ".join(words), rare=True)
