"""Find what espeak-ng would misread, among all that the host can say. Mend it in lexicons/LANG/respellings.toml.

    python scripts/lexicons/check_pronunciation.py [--lang LANG] [--all] [SOURCE ...]

It prints the source, the text, what the engine is given, and the phonemes. A name may keep another language's sounds,
as Brad Pitt does in French, so those are only shown with --all, which lists everything.
"""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

from voice_game.words.entries import read_entries
from voice_game.words.language import Language, languages, load_language
from voice_game.words.lexicon import CATEGORIES
from voice_game.words.picto_cards import picto_cards
from voice_game.words.pronouncing import Pronouncer

SOURCES = ("phrases", "hints", "picto", *CATEGORIES)
FOREIGN_NAMES = ("celebrity", "film_tv", "first_name", "city")
SPOKEN_PHRASES = ("lines", "categories", "categories_for_children", "cues", "sound_cues", "short_names")
SEPARATOR = "zzqq"  # a line of its own between the texts, since a text may be read as several clauses

_ANOTHER_LANGUAGE = re.compile(r"\([a-z-]+\)")
_ROMAN = re.compile(r"r[',]?oUm@n_|rom'?E~")  # espeak's word for a Roman numeral


class Said(NamedTuple):
    source: str
    text: str
    aloud: str
    phonemes: str

    @property
    def is_misread(self) -> bool:
        is_foreign = self.source not in FOREIGN_NAMES and _ANOTHER_LANGUAGE.search(self.phonemes)
        return bool(is_foreign or (_ROMAN.search(self.phonemes) and re.search(r"\b[IVXLCM]{2,}\b", self.aloud)))


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield re.sub(r"\{\w+\}", "", value)
    else:
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)


def texts(language: Language, source: str) -> list[str]:
    if source == "phrases":
        return list(_strings([language.table("phrases")[part] for part in SPOKEN_PHRASES]))
    if source == "hints":
        return list(_strings(language.clues))
    if source == "picto":
        return [entry.name for entries in picto_cards(language).values() for entry in entries]
    return [form.written for entry in read_entries(language.folder / f"{source}.txt")[0] for form in entry.forms]


def phonemes(language: Language, lines: list[str]) -> list[str]:
    def read(text: str) -> str:
        command = ["espeak-ng", "-q", "-x", "-v", language.table("phrases")["voice_tags"][0]]
        return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=True).stdout

    parts = read("".join(f"{line}\n{SEPARATOR}\n" for line in lines)).split(read(SEPARATOR).strip())
    return [" ".join(part.split()) for part in parts[:-1]]


def everything_said(language: Language, source: str) -> list[Said]:
    written = texts(language, source)
    aloud = list(map(Pronouncer(language).aloud, written))
    return [Said(source, *row) for row in zip(written, aloud, phonemes(language, aloud), strict=True)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--lang", default="en", choices=languages())
    parser.add_argument("--all", action="store_true")
    parser.add_argument("sources", nargs="*", default=SOURCES, metavar="SOURCE", help=", ".join(SOURCES))
    args = parser.parse_args()
    rows = [row for source in args.sources for row in everything_said(load_language(args.lang), source)]
    for row in rows:
        if args.all or row.is_misread:
            print(*row, sep="\t")
    print(f"{sum(row.is_misread for row in rows)} of {len(rows)} are misread.", file=sys.stderr)
    return int(any(row.is_misread for row in rows))


if __name__ == "__main__":
    sys.exit(main())
