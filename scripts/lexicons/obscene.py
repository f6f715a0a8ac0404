"""obscene.txt: what the host never shows, says or puts to a vote."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from sources import Sources
from wordfreq import zipf_frequency
from wordnet import USAGE_MEMBER, WordNet

USAGES = ("ethnic slur.1", "obscenity.2", "disparagement.1")


def obscenities(sources: Sources, naughty_words: Path | None) -> list[str]:
    listed = set(sources.lines("obscene"))
    found = set(json.loads(naughty_words.read_text(encoding="utf-8")) if naughty_words else ())
    if sources.wordnet:
        found |= _marked_words(sources.wordnet)
    innocent = sources.removed("obscene")
    words = listed | (_plain(found) - _plain(innocent))
    found = words | {word for word, rows in sources.dictionary.items() if all(row.lemma in words for row in rows)}
    if sources.lang == "en":  # cmudict has no lemmas
        found |= {form for word in words for form in _inflections(word)}
    return sorted(listed | (_plain(found) - _plain(listed | innocent)))


def _plain(words: set[str]) -> set[str]:
    """In lower case and without hyphens. What has digits or signs is never heard, so it is left out."""
    return {word.lower().replace("-", " ") for word in words if re.fullmatch(r"([^\W\d_]|[' -])+", word)}


def _marked_words(wordnet: WordNet) -> set[str]:
    marked = wordnet.linked(map(wordnet.offset, USAGES), USAGE_MEMBER)
    lemmas = {lemma.lower() for offset in marked for lemma in wordnet.synset(offset).lemmas}
    return {lemma for lemma in lemmas if wordnet.mainly_means(lemma, marked)}


def _inflections(word: str) -> Iterator[str]:
    """Those that people really write. Phrases get none, since their frequency is unknown."""
    if " " in word or (word.endswith(("s", "ing", "ed")) and not word.endswith("ss")):
        return
    ending = "es" if word.endswith(("s", "x", "ch", "sh")) else "s"
    forms = [re.sub("(?<=[^aeiou])y$", "ie", word) + ending]
    doubled = re.search("(?<![aeiou])[aeiou][bdgmnpt]$", word)
    stem = word + word[-1] if doubled else word.removesuffix("e")
    forms += [stem + "ed", stem + "ing"]
    yield from (form for form in forms if zipf_frequency(form, "en") >= 1.5)
