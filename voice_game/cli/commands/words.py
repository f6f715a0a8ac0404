"""`voice-game words`: the table's own entries."""

from argparse import Namespace

from voice_game.basics.errors import Problem
from voice_game.cli.wiring.models import load_recogniser, on_disk
from voice_game.cli.wiring.words import open_language, read_list
from voice_game.storage.house_words import HouseWords, category_id
from voice_game.words.entries import Form, parse_line
from voice_game.words.folding import fold
from voice_game.words.language import Language
from voice_game.words.lexicon import CATEGORIES, with_own


def run(args: Namespace) -> None:
    language = open_language(args.lang)
    house, text = HouseWords(language.code), " ".join(args.entry)
    category = args.category and category_id(args.category, house.categories())
    if args.action == "list":
        _list(house, category)
    elif not text:
        raise Problem(f"Give a category and a word: voice-game words {args.action} animal wolpertinger")
    elif args.action == "add":
        _add(house, language, category, text, new=category not in house.categories())
    elif house.remove(category, text):
        print(f"Removed {text} from {category}.")
    else:
        raise Problem(f"{text!r} is not among your own words for {category}, and shipped words cannot be removed.")


def _list(house: HouseWords, only: str | None) -> None:
    files = {category: path for category, path in house.files().items() if only in (None, category)}
    lines = [f"{category}\t{entry}" for category, path in files.items() for entry in read_list(path)]
    print("\n".join(lines) or f"No house words yet. They are kept in {house.folder}")


def _add(house: HouseWords, language: Language, category: str, text: str, *, new: bool) -> None:
    try:
        entry = parse_line(text)
    except ValueError as reason:
        raise Problem(f"That cannot be added: {reason}.") from reason
    if entry is None or parse_line(str(entry)) != entry:
        raise Problem("That cannot be added: start with the word itself. A line that starts with # is a comment.")
    house.add(category, entry)
    ending = f", a new category: play it with --categories {category}" if new else "."
    print(f"Added {entry.name} to {category}{ending}")
    shipped = read_list(language.folder / f"{category}.txt") if category in CATEGORIES else []
    if len(with_own(language, category, shipped, [entry])) == len(shipped):  # it merged with a shipped entry
        print(f"The game has it already in {category}: the two count as one answer.")
    # A form that is already shipped with how it sounds can be heard, whatever its spelling.
    sounded = {fold(form.written) for known in shipped for form in known.forms if form.spoken}
    _say_if_unheard(language, [form for form in entry.forms if form.spoken or fold(form.written) not in sounded])


def _say_if_unheard(language: Language, forms: list[Form]) -> None:
    if not on_disk(f"words-{language.code}"):
        print("Whether it can be heard is unknown until the speech model is here: run `voice-game models`.")
        return
    recogniser = load_recogniser(language.code)
    for form in forms:
        if not recogniser.can_hear(language.tokens(form.spoken or form.written)):
            print(f'{form.written} cannot be heard, only typed: add how it sounds, as in "quokka [kwok a]".')
