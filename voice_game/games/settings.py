"""What a table can choose for a game. Settings are stored in the journal, so their fields are a format."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from voice_game.games.picto_deck import FULL_LIST
from voice_game.games.texto_deck import FULL_DECK, Difficulty
from voice_game.words.entries import parse_entry
from voice_game.words.folding import find_name

SHARED_SETTINGS = ("difficulty", "young", "patience", "rival")  # each game's descriptor lists its own
LONGEST_HEAD_START = 10  # seconds
MOST_ROUNDS = 12
SHORT_DECK = 20
WITHOUT_TIMERS = 3  # times as long, for a wait that must end even so
EASY_CATEGORIES = ("animal", "food", "first_name", "object", "plant")

DeckSize = Annotated[int, Meta(ge=2, le=FULL_DECK)]


class SeatLevel(Struct, frozen=True):
    player: str
    difficulty: Difficulty


class Settings(Struct, frozen=True):
    difficulty: Difficulty = "normal"
    young: bool = False  # cues by sound, letters by sound, and a kind word for a wrong letter
    patience: Annotated[float, Meta(ge=0, le=10)] = 1.0  # stretches every timer; 0 turns them off
    together: bool = False  # the table is one seat
    rival: Difficulty | None = None  # how well the computer plays, if it does
    # Texto
    cards: DeckSize = FULL_DECK
    first_cards: DeckSize | None = None  # only so many are dealt, and the rest are then offered
    categories: tuple[str, ...] = ()  # the shipped ten, when empty
    category_files: tuple[str, ...] = ()  # where those that are a table's own file came from
    repeats: Literal["refused", "challenged", "allowed"] = "refused"
    head_start: str | None = None
    head_start_seconds: Annotated[float, Meta(ge=1, le=LONGEST_HEAD_START)] = 3.0
    own_cards: bool = False
    turns: bool = False  # each card is first one seat's own
    levels: tuple[SeatLevel, ...] = ()  # for those cards, where it is not `difficulty`
    # Picto Rush
    classic: bool = False
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] | None = None
    pace: float = 1.0
    list_length: Annotated[int, Meta(ge=1, le=FULL_LIST)] = FULL_LIST
    numbered: bool = False
    markers: bool = True
    own_list: tuple[str, ...] = ()
    own_picto_cards: bool = False
    from_memory: tuple[str, ...] = ()  # the players who are told their boxes before a reading

    def __post_init__(self) -> None:
        for line in self.own_list:
            parse_entry(line)  # a ValueError, for one that has been spoilt in a journal

    @property
    def stretch(self) -> float:
        """The patience for a wait that holds others up, and so never goes on for ever."""
        return self.patience or WITHOUT_TIMERS

    @property
    def named(self) -> list[str]:
        """The players that they mention."""
        return [*filter(None, [self.head_start]), *(level.player for level in self.levels), *self.from_memory]

    def for_the_card_of(self, player: str | None) -> "Settings":
        """A child's categories and wording go with an easy level, and not with a harder one."""
        difficulty = next((each.difficulty for each in self.levels if find_name(player, [each.player])), None)
        if not difficulty:
            return self
        is_easy, is_own_choice = difficulty == "easy", self.categories not in ((), EASY_CATEGORIES)
        categories = self.categories if is_own_choice else EASY_CATEGORIES if is_easy else ()
        return self.but(difficulty=difficulty, categories=categories, young=self.young and is_easy)

    def but(self, **changes: Any) -> "Settings":
        return structs.replace(self, **changes)


PRESETS: dict[str, dict[str, Any]] = {
    "short": {"cards": SHORT_DECK, "rounds": 2},
    "children": {"difficulty": "easy", "repeats": "allowed", "young": True, "pace": 2.0, "categories": EASY_CATEGORIES},
    "memory": {"list_length": 12, "pace": 3.0, "numbered": True},
    "printed": {"repeats": "challenged", "classic": True, "first_cards": None},
}
