"""Open data for first names and for job titles, from Faker and mimesis."""

import json
from collections.abc import Iterator
from importlib import import_module, resources
from typing import Any

from wordfreq import zipf_frequency

from .wordnet import WordNet

FAKER_LOCALES = ("en", "en_US", "en_GB", "en_IE", "en_NZ", "en_IN")
NAME_ZIPF = 2.0
TALK_ZIPF = 4.3


def _mimesis_people() -> Any:
    return json.loads((resources.files("mimesis") / "datasets" / "en" / "person.json").read_text(encoding="utf-8"))


def is_only_a_name(word: str, wordnet: WordNet, least_zipf: float) -> bool:
    """Whether English speakers have met a word, and only as a name."""
    return least_zipf <= zipf_frequency(word, "en") < TALK_ZIPF and not wordnet.is_plain_word(word.lower())


def first_names(wordnet: WordNet) -> Iterator[str]:
    """Without those that are also plain words (My, Early, Reason): the add file brings back the true names."""
    names = {name for group in _mimesis_people()["names"].values() for name in group}
    for locale in FAKER_LOCALES:
        names.update(import_module(f"faker.providers.person.{locale}").Provider.first_names)
    for name in sorted(names):
        if name.isalpha() and name.istitle() and len(name) > 2 and is_only_a_name(name, wordnet, NAME_ZIPF):
            yield name


def job_titles() -> Iterator[str]:
    """mimesis's occupations, which fill WordNet's gaps."""
    for title in sorted(_mimesis_people()["occupation"]):
        words = title.lower().split()
        if len(words) <= 2 and all(word.isalpha() and zipf_frequency(word, "en") >= 2.5 for word in words):
            yield " ".join(words)
