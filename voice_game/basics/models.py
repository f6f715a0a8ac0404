"""Which models there are, and where they are kept."""

import os
import tomllib
from dataclasses import dataclass
from pathlib import Path

from voice_game.basics.files import data_folder, shipped

FOLDER_VARIABLE = "VOICE_GAME_MODELS"


@dataclass(frozen=True)
class Model:
    name: str
    licence: str
    bytes: int
    sha256: str
    urls: list[str]

    @property
    def path(self) -> Path:
        """In the folder that the user names, else in a checkout that has it, else in the user's data folder."""
        if named := os.environ.get(FOLDER_VARIABLE):
            return Path(named).expanduser().absolute() / self.name
        in_checkout = shipped("models") / self.name
        return in_checkout if in_checkout.exists() else data_folder() / "models" / self.name


def manifest() -> dict[str, Model]:
    listed = tomllib.loads((shipped("models") / "manifest.toml").read_text("utf-8"))
    return {role: Model(**fields) for role, fields in listed.items()}
