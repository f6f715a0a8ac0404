"""settings.json: how the host speaks, and through which devices."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, structs

from voice_game.basics.files import data_folder
from voice_game.storage.stored import LOCK_TIMEOUT, Stored, lock_on, read_stored, write_stored

SPEEDS = (0.6, 2.0)
VOLUMES = (0.2, 1.6)


def delivery_path() -> Path:
    return data_folder() / "settings.json"


class Delivery(Stored):
    speed: Annotated[float, Meta(ge=SPEEDS[0], le=SPEEDS[1])] = 1.0
    volume: Annotated[float, Meta(ge=VOLUMES[0], le=VOLUMES[1])] = 1.0
    input: str = ""  # a device's whole name, or empty for the system's
    output: str = ""

    @staticmethod
    def load() -> "Delivery":
        return read_stored(delivery_path(), Delivery) if delivery_path().exists() else Delivery()

    def change(self, *, speed: float = 0, volume: float = 0) -> None:
        self.speed = round(min(max(self.speed + speed, SPEEDS[0]), SPEEDS[1]), 2)
        self.volume = round(min(max(self.volume + volume, VOLUMES[0]), VOLUMES[1]), 2)

    def save(self, *changed: str) -> None:
        """Only the `changed` fields, since another copy of the game may have saved others."""
        data_folder().mkdir(parents=True, exist_ok=True)
        changes = {name: getattr(self, name) for name in changed}
        with lock_on(delivery_path(), LOCK_TIMEOUT):
            write_stored(delivery_path(), structs.replace(self.load(), **changes))
