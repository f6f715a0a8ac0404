"""Opening a language and its words."""

import sys
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path

from voice_game.basics.errors import Complaint, Problem
from voice_game.basics.files import SAVE_AS_TEXT
from voice_game.host.dialogue.phrases import Phrases
from voice_game.lists.rows import Aside
from voice_game.lists.word_list import WordList, read_word_list
from voice_game.storage.house_words import HouseWords, find_category
from voice_game.words.folding import fold, initial
from voice_game.words.language import Language, load_language, system_language
from voice_game.words.lexicon import Lexicon, load_lexicon

Files = Mapping[str, Sequence[Path]]  # by category
Lists = Mapping[str, Sequence[WordList]]  # likewise

MOST_LINES_NAMED = 5


def open_language(lang: str | None) -> Language:
    return load_language((lang or system_language()).lower())


def complain(*sentences: object) -> None:
    for sentence in sentences:
        print(sentence, file=sys.stderr)


def read_own_lists(language: Language, files: Files | None = None) -> tuple[Lists, list[Complaint]]:
    """The house words and any other `files`, and a sentence for whatever was left out."""
    house, lists = HouseWords(language.code), dict[str, list[WordList]]()
    complaints = [Complaint(f"{path} is not used: {SAVE_AS_TEXT}.", "not_text", path) for path in house.other_files()]
    sources = [*house.files().items(), *(files or {}).items()]
    for category, path in dict.fromkeys((category, path) for category, paths in sources for path in paths):
        try:
            listed = read_word_list(path, language.code)
        except Problem as problem:
            complaints.append(Complaint(problem, "left_out", path))
        else:
            lists.setdefault(category, []).append(listed)
            complaints += listed.complaints
    return lists, complaints


def lexicon_with(language: Language, lists: Lists, complaints: list[Complaint]) -> tuple[Lexicon, list[Complaint]]:
    """The shipped words, and what `read_own_lists` gave."""
    own = {category: [entry for listed in lists[category] for entry in listed.entries] for category in lists}
    lexicon, left_out = load_lexicon(language, own)
    return lexicon, [*left_out, *complaints]


def open_lexicon(lang: str | None) -> Lexicon:
    language = open_language(lang)
    lexicon, complaints = lexicon_with(language, *read_own_lists(language))
    complain(*complaints)
    return lexicon


def accounts(phrases: Phrases, lists: Lists, asked_for: Collection[str] = ()) -> Iterator[str]:
    """Of the lists whose categories were `asked_for`, and of any other that was not taken just as it stands."""
    for category in lists:
        for listed in lists[category]:
            if category in asked_for or any(row.asides or row.doubt for row in listed.rows):
                yield from account_of(phrases, listed)


def account_of(phrases: Phrases, listed: WordList) -> list[str]:
    """How many words were taken, and what was not. It quotes none of them, so it gives no Picto Rush list away."""
    found = {aside: lines for aside in Aside if (lines := listed.lines_with(aside))}
    asides = [phrases.label(aside, lines=_line_numbers(phrases, lines)) for aside, lines in found.items()]
    taken = phrases.label("list_taken", file=listed.path.name, words=phrases.counted("words", len(listed.entries)))
    left_out = [phrases.label("list_left_out", asides=phrases.listed(asides))] if asides else []
    return [" ".join([taken, *left_out]), *map(phrases.notice, listed.doubts[:MOST_LINES_NAMED])]


def _line_numbers(phrases: Phrases, lines: list[int]) -> str:
    if len(lines) > MOST_LINES_NAMED:
        return phrases.counted("lines", len(lines))
    return phrases.label("line" if len(lines) == 1 else "lines", numbers=", ".join(map(str, lines)))


def parse_call(lexicon: Lexicon, name: str, letter: str) -> tuple[str, str]:
    if len(fold(letter)) != 1 or not fold(letter).isalpha():
        raise Problem(f"{letter!r} is not a letter from A to Z.")
    if not (category := find_category(name, lexicon.entries)):
        raise Problem(f"There is no category {name!r}: choose from {', '.join(lexicon.entries)}.")
    return category, initial(letter)
