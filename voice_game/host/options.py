"""Choosing settings by voice (H19, H22)."""

from typing import Any

from voice_game.events import Cleared, Menu, Option
from voice_game.games.texto_deck import FULL_DECK
from voice_game.host.asking import ask
from voice_game.host.requests import Talk
from voice_game.host.settings import MOST_ROUNDS, PRESETS, Settings
from voice_game.host.table import Table
from voice_game.referee.choices import Choices, Meaning
from voice_game.words.lexicon import CATEGORIES

SWITCHES: dict[str, dict[str, Any]] = PRESETS | {
    "easy": {"difficulty": "easy"},
    "normal": {"difficulty": "normal"},
    "hard": {"difficulty": "hard"},
    "repeats_refused": {"repeats": "refused"},
    "repeats_challenged": {"repeats": "challenged"},
    "repeats_allowed": {"repeats": "allowed"},
    "more_time": {"patience": 2.0},
    "usual_time": {"patience": 1.0},
    "no_timer": {"patience": 0.0},
    "own_cards": {"own_cards": True},
    "host_cards": {"own_cards": False},
    "no_head_start": {"head_start": None},
    "all_categories": {"categories": ()},
    "classic": {"classic": True},
    "everyone": {"classic": False},
    "markers": {"markers": True},
    "no_markers": {"markers": False},
}
SLOWEST_PACE = 5  # seconds a word
LONGEST_HEAD_START = 10  # seconds


def option_choices(table: Table) -> Choices:
    phrases = table.phrases

    def numbers(first: int, last: int) -> dict[str, list[str]]:
        return {str(number): [phrases.numbers[number], str(number)] for number in range(first, last + 1)}

    categories = {category: phrases.category_names(category) for category in table.words().entries}
    return (
        phrases.choices("done", "list_options", *SWITCHES, "usual_settings")
        | phrases.choices_of("cards", numbers(2, FULL_DECK))
        | phrases.choices_of("rounds", numbers(1, MOST_ROUNDS))
        | phrases.choices_of("pace", numbers(1, SLOWEST_PACE))
        | phrases.choices_of("head_start_seconds", numbers(1, LONGEST_HEAD_START))
        | phrases.choices_of("head_start", table.names())
        | phrases.choices_of("only_category", categories)
        | phrases.choices_of("with_category", categories)
        | phrases.choices_of("without_category", categories)
    )


def changed(settings: Settings, option: Meaning) -> Settings | None:
    """None for a choice that cannot work."""
    others = tuple(category for category in settings.categories or CATEGORIES if category != option.detail)
    match option.name:
        case "usual_settings":
            return Settings(own_list=settings.own_list, category_files=settings.category_files)
        case "cards" | "rounds":
            return settings.but(**{option.name: int(option.detail)})
        case "pace" | "head_start_seconds":
            return settings.but(**{option.name: float(option.detail)})
        case "head_start":
            return settings.but(head_start=option.detail)
        case "only_category":
            return settings.but(categories=(option.detail,))
        case "with_category":
            return settings.but(categories=(*others, option.detail))
        case "without_category":
            return settings.but(categories=others) if others else None
    return settings.but(**SWITCHES[option.name])


def in_force(settings: Settings, option: Meaning) -> bool:
    """Whether choosing it would change nothing."""

    def plain(each: Settings) -> Settings:
        return each.but(categories=tuple(sorted(each.categories or CATEGORIES)))

    after = None if option.name in ("done", "list_options") else changed(settings, option)
    return after is not None and plain(after) == plain(settings)


def _show_menu(table: Table, choices: Choices) -> None:
    options = (Option(*each, texts[0], in_force(table.settings, each)) for each, texts in choices.wordings.items())
    table.room.show(Menu(tuple(options)))


def choose_options(table: Table) -> Talk[None]:
    choices = option_choices(table)
    question = table.say("which_option")
    _show_menu(table, choices)
    while (option := (yield from ask(table, question, choices))) and option.name != "done":
        if option.name == "list_options":
            yield table.remark("the_options")
        elif settings := changed(table.settings, option):
            table.settings = settings
            _show_menu(table, choices)
            phrase = f"preset_{option.name}" if option.name in PRESETS else "option_set"
            yield table.remark(phrase, option=choices.wordings[option][0])
            if option.name in ("cards", "short") and any(table.scores().values()):
                yield table.remark("from_next_deck")
        else:
            yield table.remark("last_category")
        question = table.say("another_option")
    table.room.show(Cleared())
