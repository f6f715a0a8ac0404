"""obscene.txt: what the host never shows, says or puts to a vote."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from wordfreq import zipf_frequency

from .files import EDITS, read_lines
from .wordnet import USAGE_MEMBER, WordNet

USAGES = ("ethnic slur.1", "obscenity.2", "disparagement.1")


def obscenities(wordnet: WordNet, naughty_words: Path) -> list[str]:
    marked = wordnet.linked(map(wordnet.offset, USAGES), USAGE_MEMBER)
    lemmas = {lemma.lower() for offset in marked for lemma in wordnet.synset(offset).lemmas}
    words = {lemma for lemma in lemmas if wordnet.mainly_means(lemma, marked)}
    words.update(json.loads(naughty_words.read_text(encoding="utf-8")))
    words.update(read_lines(EDITS / "obscene.add.txt"))
    innocent = set(read_lines(EDITS / "obscene.remove.txt"))
    words = {word.replace("-", " ") for word in words if re.fullmatch("[a-z' -]+", word)} - innocent
    return sorted((words | {form for word in words for form in _inflections(word)}) - innocent)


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
