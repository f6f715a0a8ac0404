"""What a table can choose: a game's settings, the presets (H22), and the host's voice, which is remembered."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, structs

from voice_game.basics.files import data_folder
from voice_game.games.picto_deck import FULL_LIST
from voice_game.games.texto_deck import FULL_DECK, Difficulty
from voice_game.storage.stored import Stored, read_stored, write_stored

MOST_ROUNDS = 12
EASY_CATEGORIES = ("animal", "food", "first_name", "object", "plant")
SPEEDS = (0.6, 2.0)
VOLUMES = (0.2, 1.6)


class Settings(Struct, frozen=True):
    difficulty: Difficulty = "normal"
    young: bool = False  # cues by sound, letters by sound, and a kind word for a wrong letter
    patience: float = 1.0  # stretches every timer; 0 turns them off
    # Texto
    cards: Annotated[int, Meta(ge=2)] = FULL_DECK
    categories: tuple[str, ...] = ()  # the shipped ten, when empty
    category_files: tuple[str, ...] = ()  # where those that are a table's own file came from
    repeats: Literal["refused", "challenged", "allowed"] = "refused"
    head_start: str | None = None
    head_start_seconds: float = 3.0
    own_cards: bool = False
    # Picto Rush
    classic: bool = False
    rounds: int | None = None
    pace: float = 1.0
    list_length: Annotated[int, Meta(ge=1)] = FULL_LIST
    numbered: bool = False
    markers: bool = True
    own_list: tuple[str, ...] = ()

    def but(self, **changes: Any) -> "Settings":
        return structs.replace(self, **changes)


PRESETS: dict[str, dict[str, Any]] = {
    "short": {"cards": 20, "rounds": 2},
    "children": {"difficulty": "easy", "repeats": "allowed", "young": True, "pace": 2.0, "categories": EASY_CATEGORIES},
    "memory": {"list_length": 12, "pace": 3.0, "numbered": True},
    "printed": {"repeats": "challenged", "classic": True},
}


class Delivery(Stored):
    """How the host speaks, and the sound devices."""

    speed: Annotated[float, Meta(ge=SPEEDS[0], le=SPEEDS[1])] = 1.0
    volume: Annotated[float, Meta(ge=VOLUMES[0], le=VOLUMES[1])] = 1.0
    input: str = ""  # a device's whole name, or empty for the system's
    output: str = ""

    @staticmethod
    def load() -> "Delivery":
        path = data_folder() / "settings.json"
        return read_stored(path, Delivery) if path.exists() else Delivery()

    def change(self, *, speed: float = 0, volume: float = 0) -> None:
        self.speed = round(min(max(self.speed + speed, SPEEDS[0]), SPEEDS[1]), 2)
        self.volume = round(min(max(self.volume + volume, VOLUMES[0]), VOLUMES[1]), 2)

    def save(self) -> None:
        write_stored(data_folder() / "settings.json", self)
