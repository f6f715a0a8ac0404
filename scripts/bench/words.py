"""Time loading the lexicons and judging answers, at the shipped size and at ten times it.

    python scripts/bench/words.py [--lang en]

Times are processor time, so that other work on the machine counts for little. Exits 1 if a bar is missed.
"""

import argparse
import copy
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from string import ascii_lowercase

from voice_game.words.entries import Entry, Form
from voice_game.words.folding import initial
from voice_game.words.language import Language, load_language
from voice_game.words.lexicon import CATEGORIES, Lexicon, load_lexicon
from voice_game.words.verdict import Fit, judge_written

LOAD_BAR, VERDICT_BAR, COMMON_WORDS_BAR = 0.5, 1.0, 3.0  # seconds at the shipped size, milliseconds, per cent
LOADS, ANSWERS, COMMON_WORDS, SCALE = 5, 1000, 1000, 10

Answer = tuple[str, str]  # a category, and what was written


def scrambled(text: str, dice: Random) -> str:
    """Another word of the same shape and initial, so that a larger lexicon has more rivals under every letter."""
    return text[0] + "".join(dice.choice(ascii_lowercase) if char.isalpha() else char for char in text[1:])


def enlarged(lexicon: Lexicon, folder: Path, dice: Random) -> Language:
    for category, entries in lexicon.entries.items():
        copies = [
            entry._replace(forms=tuple(Form(*(text and scrambled(text, dice) for text in f)) for f in entry.forms))
            for entry in entries
            for _ in range(SCALE - 1)
        ]
        (folder / f"{category}.txt").write_text("\n".join(map(str, [*entries, *copies])), "utf-8")
    for listed in lexicon.language.folder.glob("real_words.txt"):
        shutil.copy(listed, folder)
    language = copy.copy(lexicon.language)
    language.folder = folder
    return language


def answers(lexicon: Lexicon, dice: Random) -> dict[str, list[Answer]]:
    listed: list[tuple[str, Entry]] = [(name, entry) for name in CATEGORIES for entry in lexicon.entries[name]]
    exact = [(category, entry.name) for category, entry in dice.sample(listed, ANSWERS)]
    long = dice.sample([(category, entry.name) for category, entry in listed if len(entry.name) > 8], ANSWERS)
    return {
        "exact": exact,
        "misspelt": [(category, name[:4] + name[5:]) for category, name in long],
        "unknown": [(category, scrambled(name, dice)) for category, name in long],
    }


def load_seconds(language: Language) -> Iterator[float]:
    for _ in range(LOADS):
        began = time.process_time()
        lexicon = load_lexicon(language)
        yield time.process_time() - began
        del lexicon


def verdict_milliseconds(lexicon: Lexicon, given: list[Answer]) -> Iterator[float]:
    for category, answer in given:
        letter = initial(answer) if initial(answer).isalpha() else "A"  # a title may start with a digit
        began = time.process_time()
        judge_written(lexicon, category, letter, answer)
        yield 1000 * (time.process_time() - began)


def holds(label: str, value: float, unit: str, bar: float | None) -> bool:
    held = bar is None or value <= bar
    print(f"  {label:<34}{value:8.3f} {unit}" + (f"  ({'' if held else 'SHORT of '}<= {bar})" if bar else ""))
    return held


def timings(language: Language, given: dict[str, list[Answer]], load_bar: float | None) -> list[bool]:
    seconds = statistics.median(load_seconds(language))
    lexicon = load_lexicon(language)[0]
    print(f"{sum(map(len, lexicon.entries.values())):,} entries")
    return [holds("loading, median", seconds, "s", load_bar)] + [
        holds(f"{kind} verdict, median", statistics.median(verdict_milliseconds(lexicon, some)), "ms", VERDICT_BAR)
        for kind, some in given.items()
    ]


def common_words(lexicon: Lexicon) -> Iterator[bool]:
    words = list(lexicon.language.talk)[:COMMON_WORDS]
    print(f"The {len(words):,} commonest words, each for its own letter")
    for category in ("celebrity", "film_tv"):
        fitting = [word for word in words if judge_written(lexicon, category, word[0].upper(), word).fit == Fit.FITS]
        yield holds(f"fit {category}", 100 * len(fitting) / len(words), "%", COMMON_WORDS_BAR)
        print(f"    {' '.join(fitting)}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--lang", default="en")
    language, dice = load_language(parser.parse_args().lang), Random(1)
    lexicon = load_lexicon(language)[0]
    given = answers(lexicon, dice)
    held = [*common_words(lexicon), *timings(language, given, LOAD_BAR)]
    with tempfile.TemporaryDirectory() as folder:
        held += timings(enlarged(lexicon, Path(folder), dice), given, None)
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main())
