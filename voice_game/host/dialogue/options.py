"""Choosing settings in the conversation."""

from collections.abc import Collection
from functools import reduce
from operator import or_
from typing import Any

from msgspec import structs

from voice_game.events import Cleared, Menu, Option
from voice_game.games.settings import LONGEST_HEAD_START, MOST_ROUNDS, PRESETS, SHARED_SETTINGS, SeatLevel, Settings
from voice_game.games.texto_deck import FULL_DECK, Difficulty
from voice_game.host.dialogue.commands import FOR_A_PLAYER
from voice_game.host.dialogue.questions import ask_who, choose
from voice_game.host.dialogue.requests import Configure, Get, Listen, Talk, remark, say
from voice_game.host.dialogue.setup import Setup
from voice_game.host.players.rival import seat_or_unseat_rival, sits_out
from voice_game.referee.choices import Choices, Meaning
from voice_game.words.folding import find_name
from voice_game.words.lexicon import CATEGORIES

BOXES = ("own_cards", "own_picto_cards")  # a table may have one box and not the other
DRAWING = {name: getattr(Settings(), name) for name in PRESETS["memory"]}  # what that preset changes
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
    "own_cards": dict.fromkeys(BOXES, True),
    "host_cards": dict.fromkeys(BOXES, False),
    "rival": {"rival": "normal"},
    "easy_rival": {"rival": "easy"},
    "hard_rival": {"rival": "hard"},
    "no_rival": {"rival": None},
    "turns": {"turns": True},
    "no_turns": {"turns": False},
    "no_memory": {"from_memory": (), **DRAWING},
    "no_head_start": {"head_start": None},
    "all_categories": {"categories": ()},
    "classic": {"classic": True},
    "everyone": {"classic": False},
    "markers": {"markers": True},
    "no_markers": {"markers": False},
}
LEVELS: dict[str, Difficulty] = {"easy_for": "easy", "normal_for": "normal", "hard_for": "hard"}
# Each of these has the line `preset_NAME`.
EXPLAINED = (*PRESETS, "turns", "own_cards", "host_cards", "memory_for", "easy_rival", "hard_rival")
# For a preset, a setting that may suit the table better. Each has the line `tip_NAME`.
TIPS = {"children": "turns", "memory": "from_memory"}
SLOWEST_PACE = 5  # seconds a word
NOT_IN_THE_MENU = ("own_list", "category_files", "first_cards", "together")  # "usual settings" keeps these
MENU_REPLIES = ("done", "list_options")


def option_choices(setup: Setup) -> Choices:
    phrases = setup.phrases

    def counts(option: str, first: int, last: int) -> Choices:
        """The host says "1 round", though it understands "one rounds"."""
        heard = phrases.choices_of(option, phrases.counts(first, last)).wordings
        said = {each: [phrases.counted(option, int(each.detail)), *heard[each]] for each in heard}
        return Choices(phrases.language, said)

    categories = {category: phrases.category_names(category) for category in setup.lexicon.entries}
    for_a_player = (phrases.choices_of(option, setup.commands.names) for option in FOR_A_PLAYER)
    return (
        phrases.choices(*MENU_REPLIES, *SWITCHES, "usual_settings")
        | counts("cards", 2, FULL_DECK)
        | counts("rounds", 1, MOST_ROUNDS)
        | counts("pace", 1, SLOWEST_PACE)
        | counts("head_start_seconds", 1, LONGEST_HEAD_START)
        | reduce(or_, for_a_player)
        | phrases.choices_of("only_category", categories)
        | phrases.choices_of("with_category", categories)
        | phrases.choices_of("without_category", categories)
    )


def changes(settings: Settings, option: Meaning) -> dict[str, Any]:
    """The settings that an option sets."""
    others = tuple(category for category in settings.categories or CATEGORIES if category != option.detail)
    match option.name:
        case "usual_settings":
            return structs.asdict(Settings(**{name: getattr(settings, name) for name in NOT_IN_THE_MENU}))
        case "cards":
            return {"cards": int(option.detail), "first_cards": None}
        case "rounds":
            return {"rounds": int(option.detail)}
        case "pace" | "head_start_seconds":
            return {option.name: float(option.detail)}
        case "head_start":
            return {"head_start": option.detail}
        case "memory_for":  # the others then draw as usual
            players = tuple(dict.fromkeys([*settings.from_memory, option.detail]))
            return {"from_memory": players, **(DRAWING if settings.numbered else {})}
        case "easy_for" | "normal_for" | "hard_for":
            level = SeatLevel(option.detail, LEVELS[option.name])
            kept = (each for each in settings.levels if not find_name(each.player, [option.detail]))
            return {"turns": True, "levels": tuple(sorted((*kept, level), key=lambda each: each.player))}
        case "only_category":
            return {"categories": (option.detail,)}
        case "with_category":
            return {"categories": (*others, option.detail)}
        case "without_category":
            return {"categories": others}
    return SWITCHES.get(option.name, {})


def _is_in_force(settings: Settings, option: Meaning, mine: Collection[str]) -> bool:
    def plain(each: Settings) -> Settings:
        return each.but(categories=tuple(sorted(each.categories or CATEGORIES)))

    changed = {name: value for name, value in changes(settings, option).items() if name in mine or name not in BOXES}
    return option.name not in MENU_REPLIES and plain(settings.but(**changed)) == plain(settings)


def take_option(option: Meaning) -> Talk[None]:
    setup: Setup = yield Get.SETUP
    changed, game = changes(setup.settings, option), (yield Get.STATE)
    others_box = set(BOXES) - set(setup.options) if setup.options else set()
    yield Configure(setup.settings.but(**{name: changed[name] for name in changed.keys() - others_box}))
    phrase = f"preset_{option.name}" if option.name in EXPLAINED else "option_set"
    if changed.get("rival") and sits_out(setup):
        yield remark("rival_sits_out")
    elif not (changed.get("rival") and setup.options and not setup.seats.rival):  # it is about to say hello
        yield remark(phrase, option=option_choices(setup).wordings[option][0], player=option.detail)
    if setup.options:
        yield from seat_or_unseat_rival()
    better = TIPS.get(option.name)
    if better and better in setup.options and len(setup.seats.people) > 1 and not getattr(setup.settings, better):
        yield remark(f"tip_{better}")
    if game and "cards" in game.settled & changed.keys():
        yield remark("from_next_deck")


def take_need(need: Meaning) -> Talk[None]:
    """One that was asked for outside the options."""
    if need.name not in FOR_A_PLAYER:
        yield from take_option(Meaning(need.name))
    elif player := need.detail or (yield from ask_who(say("for_whom"), (yield Get.SETUP).seats.people)):
        yield from take_option(Meaning(need.name, player))


def choose_options(own: Collection[str]) -> Talk[None]:
    """`own` names the settings of the game in hand. An option that sets only another game's is refused."""
    setup: Setup = yield Get.SETUP
    settings, choices = setup.settings, option_choices(setup)
    mine = {*SHARED_SETTINGS, *own}
    offered = [each for each in choices.wordings if each.name in MENU_REPLIES or mine & changes(settings, each).keys()]

    def menu() -> Menu:
        return Menu(
            tuple(Option(*each, choices.wordings[each][0], _is_in_force(settings, each, mine)) for each in offered)
        )

    yield menu()
    question, listen = say("which_option"), Listen(choices, keys="text", offers=lambda option: option in offered)
    while (option := (yield from choose(question, listen))) and option.name != "done":
        if option.name == "list_options":
            yield remark("the_options")
        elif option not in offered:
            yield remark("not_in_this_game")
        elif option.name == "without_category" and settings.categories == (option.detail,):
            yield remark("last_category")
        else:
            settings = settings.but(**changes(settings, option))
            yield menu()
            yield from take_option(option)
        question = say("another_option")
    yield Cleared()
