"""homophones.txt: spellings that the recogniser cannot tell from a word of some lexicon."""

from collections import defaultdict
from collections.abc import Iterable

from wordfreq import zipf_frequency

from .files import BUILT, EDITS, read_entries, read_lines
from .pronounce import Sounds, dictionary, unstressed
from .spelling import tokens

REAL_WORD_ZIPF = 2.5


def homophones(categories: Iterable[str]) -> list[str]:
    paths = [BUILT / f"{category}.txt" for category in categories] + sorted((BUILT / "picto").glob("*.txt"))
    forms = (form for path in paths for entry in read_entries(path) for form in entry.forms)
    listed = {token for form in forms for token in tokens(form.written)}
    unwanted = {*read_lines(BUILT / "obscene.txt"), *read_lines(EDITS / "homophones.remove.txt")}

    by_sound: defaultdict[Sounds, set[str]] = defaultdict(set)
    for word, variants in dictionary().items():
        if _is_word(word) and word not in unwanted and (word in listed or zipf_frequency(word, "en") >= REAL_WORD_ZIPF):
            # Later pronunciations are often careless or odd ("are" as "er"), so the add file picks the good ones.
            by_sound[unstressed(variants[0])].add(word)
    groups = [*by_sound.values(), *(set(line.split("; ")) for line in read_lines(EDITS / "homophones.add.txt"))]
    wanted = [group for group in groups if len(group) > 1 and group & listed]
    return sorted({"; ".join(sorted(group)) for group in wanted if not any(group < other for other in wanted)})


def _is_word(word: str) -> bool:
    """cmudict reads abbreviations as what they stand for: "dr" as drive, "st" as street."""
    return word.isalpha() and (len(word) == 1 or bool(set(word) & set("aeiouy")))
