"""From flags to a game's settings. Whatever cannot work is refused here, before any sound."""

from argparse import Namespace
from collections.abc import Iterable
from pathlib import Path

from voice_game.basics.errors import Problem
from voice_game.cli.wiring.words import Files
from voice_game.games.settings import PRESETS, SHORT_DECK, Settings
from voice_game.host.players.naming import LONGEST_NAME, is_name
from voice_game.lists.word_list import WordList, read_word_list
from voice_game.speaking.reading import check_list
from voice_game.storage.house_words import HouseWords, category_id, find_category
from voice_game.words.folding import find_name
from voice_game.words.language import Language
from voice_game.words.lexicon import CATEGORIES


def check_names(names: list[str]) -> list[str]:
    for name in names:
        if not is_name(name):
            rule = f"use up to {LONGEST_NAME} characters, with a letter and no colon"
            raise Problem(f"{name[:40]!r} cannot be a name: {rule}.", "bad_name", name=name[:40], limit=LONGEST_NAME)
    return names


def category_files(language: Language, saved: Iterable[str], wanted: list[str] | None) -> Files:
    """The word files among the `wanted` categories, and those of a `saved` game that are still there."""
    paths, known = [path for path in map(Path, saved) if path.is_file()], HouseWords(language.code).categories()
    for name in wanted or ():
        if name.lower().endswith(".txt") or not find_category(name, known):
            path = Path(name).expanduser()
            if not path.is_file():
                names = ", ".join(CATEGORIES)
                sentence = f"{name!r} is neither a word file nor a category: choose from {names}."
                raise Problem(sentence, "no_such_category", name=name, names=names)
            if not read_word_list(path, language.code).entries:
                raise Problem(f"{path} holds no words: write one a line.", "no_words", place=path)
            paths.append(path)
    files: dict[str, list[Path]] = {}
    for path in paths:
        files.setdefault(category_id(path.stem, known), []).append(path.resolve())
    return files


def chosen_settings(args: Namespace, language: Language, files: Files, own_list: WordList | None = None) -> Settings:
    """The defaults, changed by each preset in turn, and then by the other flags."""
    flags = vars(args)
    settings = Settings(first_cards=SHORT_DECK if args.command == "play" and not args.cards else None)
    for preset in flags.get("preset", ()):
        settings = settings.but(**PRESETS[preset])
    given = {name: flags[name] for name in Settings.__struct_fields__ if flags.get(name) is not None}
    settings = settings.but(**given)
    if settings.levels:
        settings = settings.but(turns=True)
    if flags.get("mode"):
        settings = settings.but(classic=args.mode == "classic")
    if flags.get("categories"):
        known = [*HouseWords(language.code).categories(), *files]
        categories = dict.fromkeys(category_id(Path(name).stem, known) for name in args.categories)
        paths = dict.fromkeys(str(path) for each in files.values() for path in each)
        settings = settings.but(categories=tuple(categories), category_files=tuple(paths))
    words = ["any"]  # with no list of the table's own, only the pace is checked
    if own_list:
        entries = own_list.entries
        settings, words = settings.but(own_list=tuple(map(str, entries))), [entry.name for entry in entries]
    check_list(words, settings.pace)
    for name in settings.named if flags.get("players") else ():
        if not find_name(name, args.players):
            sentence = f"{name!r} cannot have a head start, a level or memory, because they are not among the players."
            raise Problem(sentence, "not_a_player", name=name)
    return settings
