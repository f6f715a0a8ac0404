"""Bring a language's word lists in lexicons/LANG up to date, in place.

    pip install -e . -r scripts/lexicons/requirements.txt
    python scripts/lexicons/build.py [--lang LANG] [LIST ...]

The lists are their own source: edit them there. The builder sorts them, fills in spoken forms, and adds what the open
data has and they lack. To keep a word from coming back, put it in scripts/lexicons/LANG/LIST.remove.txt.
English also needs WordNet (Debian's wordnet-base), espeak-ng and the speech model.
"""

import argparse
import shutil
from pathlib import Path

from categories import updated_entries
from files import SETTINGS, read_lines, write_list
from homophones import homophones
from obscene import obscenities
from sources import Sources
from spoken import Respeller
from talk import everyday_words, real_words
from vocabulary import MODEL, model_folder, read_vocabulary
from wordnet import WordNet

from voice_game.words.entries import Entry, Level
from voice_game.words.lexicon import CATEGORIES

LISTS = ["obscene", "talk", "real_words", *CATEGORIES, "homophones"]  # each may draw on those before it


def main() -> None:
    args = _arguments()
    english = args.lang == "en"  # WordNet and the respeller know no other language
    sources = Sources(args.lang, WordNet(args.wordnet) if english else None)
    for name in LISTS:
        if not sources.path(name).exists():  # a new language cannot be loaded without its files
            write_list(sources.path(name), [])

    if "obscene" in args.lists:
        _save(sources.path("obscene"), obscenities(sources, args.naughty_words))
    if "talk" in args.lists:
        _save(sources.path("talk"), everyday_words(sources))
    if "real_words" in args.lists:
        _save(sources.path("real_words"), real_words(sources))
    if categories := [name for name in CATEGORIES if name in args.lists]:
        respeller = Respeller(read_vocabulary(model_folder(args.models)), sources) if english else None
        for category in categories:
            entries = updated_entries(sources, category)
            if respeller:
                entries = respeller.respell(entries)
            _save(sources.path(category), [str(entry) for entry in entries])
            if respeller:
                _report_hearing(entries, respeller)
    if "homophones" in args.lists:
        _save(sources.path("homophones"), homophones(sources))


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    languages = sorted(path.parent.name for path in SETTINGS.glob("*/sources.toml"))
    parser.add_argument("--lang", default="en", choices=languages, help="default: en")
    parser.add_argument("lists", nargs="*", default=LISTS, metavar="LIST", help=f"{', '.join(LISTS)} (default: all)")
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"), help="WordNet 3.0's data folder")
    parser.add_argument("--models", type=Path, help=f"the folder that holds {MODEL} (default: where the game looks)")
    parser.add_argument("--naughty-words", type=Path, help="adds to obscene: LANG.json from npm's naughty-words@1.2.0")
    args = parser.parse_args()

    if unknown := [name for name in args.lists if name not in LISTS]:
        parser.error(f"unknown list {unknown[0]}: choose from {', '.join(LISTS)}")
    if args.naughty_words and not args.naughty_words.is_file():
        parser.error(f"no file at {args.naughty_words}")
    if args.lang != "en":
        return args
    if not (args.wordnet / "data.noun").is_file():
        parser.error(f"no WordNet in {args.wordnet}: install wordnet-base, or pass --wordnet")
    if set(CATEGORIES) & set(args.lists):
        if not (model := model_folder(args.models)).is_dir():
            parser.error(f"no speech model at {model}: set VOICE_GAME_MODELS, or pass --models")
        if not shutil.which("espeak-ng"):
            parser.error("espeak-ng is not installed")
    return args


def _save(path: Path, lines: list[str]) -> None:
    changed = len(set(lines) - set(read_lines(path)))
    write_list(path, lines)
    print(f"{path.stem:<11}{len(lines):>6} lines, {changed} new or changed")


def _report_hearing(entries: list[Entry], respeller: Respeller) -> None:
    if unheard := [entry for entry in entries if not any(map(respeller.hearable, entry.forms))]:
        print(f"{'':<11}{1 - len(unheard) / len(entries):>6.1%} hearable")
    for entry in unheard:
        if entry.level != Level.RARE:
            print(f"{entry.name} is well known but cannot be heard: give it a spoken form.")


if __name__ == "__main__":
    main()
