"""`voice-game words`: the table's own entries."""

import re
from argparse import Namespace

from voice_game.basics.errors import Problem
from voice_game.cli.wiring.models import load_recogniser, on_disk
from voice_game.cli.wiring.words import accounts, complain, open_language, read_own_lists
from voice_game.host.dialogue.phrases import Phrases
from voice_game.lists.rows import split
from voice_game.lists.trimmings import trimmed
from voice_game.storage.house_words import HouseWords, category_id
from voice_game.words.entries import Entry, Form, parse_line, read_entries
from voice_game.words.folding import fold
from voice_game.words.language import Language
from voice_game.words.lexicon import CATEGORIES, with_own

_COMMA = re.compile(",")


def run(args: Namespace) -> None:
    language = open_language(args.lang)
    house, text = HouseWords(language.code), " ".join(args.entry)
    category = args.category and category_id(args.category, house.categories())
    if args.action == "list":
        _list(house, language, category)
    elif not text.strip(" ,"):
        raise Problem(f"Give a category and a word: voice-game words {args.action} animal wolpertinger")
    elif args.action == "add":
        _add(house, language, category, args.entry)
    elif removed := house.remove(category, text):  # its commas may be its own
        _say_removed(removed, category)
    else:
        for word in _lines(args.entry):
            if not (removed := house.remove(category, word)):
                raise Problem(f"{word!r} is not your own word for {category}, and shipped words cannot be removed.")
            _say_removed(removed, category)


def _say_removed(entries: list[Entry], category: str) -> None:
    """In full, so that it can be added again."""
    print("\n".join(f"Removed {entry} from {category}." for entry in entries))


def _list(house: HouseWords, language: Language, only: str | None) -> None:
    lists, complaints = read_own_lists(language)
    lists = {category: lists[category] for category in lists if only in (None, category)}
    complain(*complaints, *accounts(Phrases(language), lists))
    lines = [f"{category}\t{entry}" for category in lists for listed in lists[category] for entry in listed.entries]
    print("\n".join(lines) or f"No house words yet. They are kept in {house.folder}")


def _lines(arguments: list[str]) -> list[str]:
    """One for each entry. An argument with a space in it was in quotes, and so its commas are its own."""
    in_quotes = [len(argument.split()) > 1 for argument in arguments]
    if any(in_quotes) and all(each[:1].isalnum() and each[-1] not in ";|" for each in arguments):
        return [argument.rstrip(",") for argument in arguments]
    return list(filter(None, split(" ".join(arguments), _COMMA))) if not any(in_quotes) else [" ".join(arguments)]


def _entry(line: str) -> Entry:
    try:
        entry = parse_line(line)
    except ValueError as reason:
        raise Problem(f"That cannot be added: {reason}.") from reason
    if entry is None or parse_line(str(entry)) != entry:
        raise Problem("That cannot be added: start with the word itself. A line that starts with # is a comment.")
    return entry


def _add(house: HouseWords, language: Language, category: str, arguments: list[str]) -> None:
    entries = [_entry(trimmed(line, language.code)[0]) for line in _lines(arguments)]
    is_new = category not in house.categories()
    kept = [house.add(category, entry) for entry in entries]
    if len(entries) > 1:
        names = ", ".join(f'"{entry.name}"' for entry in entries)
        print(f"Added {len(entries)} answers to {category}: {names}.")
    elif len(arguments) > 1 and " " in entries[0].name:
        print(f'Added one answer to {category}: "{entries[0].name}". For several, put commas between them.')
    else:
        print(f"Added {entries[0].name} to {category}.")
    if is_new:
        print(f"That is a new category: play it with --categories {category}")
    shipped = read_entries(language.folder / f"{category}.txt")[0] if category in CATEGORIES else []
    for entry, whole in zip(entries, kept, strict=True):
        if whole != entry:
            print(f"You had {entry.name} already, and it is now: {whole}")
        if len(with_own(language, category, shipped, [entry])) == len(shipped):  # it merged with a shipped entry
            print(f"The game has {entry.name} already in {category}: the two count as one answer.")
    # A form that is already listed with how it sounds can be heard, whatever its spelling.
    sounded = {fold(form.written) for known in (*shipped, *kept) for form in known.forms if form.spoken}
    forms = [form for entry in entries for form in entry.forms]
    _say_if_unheard(language, [form for form in forms if form.spoken or fold(form.written) not in sounded])


def _say_if_unheard(language: Language, forms: list[Form]) -> None:
    if not on_disk(f"words-{language.code}"):
        print("Whether it can be heard is unknown until the speech model is here: run `voice-game models`.")
        return
    recogniser = load_recogniser(language.code)
    for form in forms:
        if not recogniser.can_hear(language.tokens(form.spoken or language.numbers.all_aloud(form.written))):
            print(f'{form.written} cannot be heard, only typed: add how it sounds, as in "quokka [kwok a]".')
