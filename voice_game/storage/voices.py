"""Voice prints on the disk. They are vectors, never sound."""

from collections.abc import Mapping
from pathlib import Path

import msgspec
import numpy as np

from voice_game.basics.files import data_folder
from voice_game.hearing.prints import VoicePrint, is_voice_print
from voice_game.storage.stored import Stored, read_stored, set_aside, write_stored
from voice_game.words.folding import fold

SeatPrints = Mapping[str, list[VoicePrint]]  # a team has several; a player who uses a key has none


class Vectors(msgspec.Struct):
    shape: tuple[int, ...]
    float32: bytes  # little-endian


class StoredVoices(Stored, kw_only=True):
    version: int = 2  # in version 1 every print has a "vector"
    players: dict[str, list[dict[str, Vectors]]]


def save_prints(path: Path, prints: SeatPrints) -> None:
    def pack(voice: VoicePrint) -> dict[str, Vectors]:
        return {name: Vectors(array.shape, array.astype("<f4").tobytes()) for name, array in voice.items()}

    write_stored(path, StoredVoices(players={player: list(map(pack, voices)) for player, voices in prints.items()}))


def load_prints(path: Path) -> SeatPrints:
    def unpack(voice: dict[str, Vectors]) -> VoicePrint:
        arrays = {name: np.frombuffer(each.float32, "<f4").reshape(each.shape).copy() for name, each in voice.items()}
        if not is_voice_print(arrays):
            raise ValueError("it is not a voice print")
        return arrays

    if not path.exists():
        return {}
    try:
        return {player: list(map(unpack, voices)) for player, voices in read_stored(path, StoredVoices).players.items()}
    except ValueError as error:
        raise set_aside(path, error) from error


def remembered_path(player: str) -> Path:
    """For a player who agreed to be remembered. The prefix is there because Windows refuses a file named Con or Aux."""
    return data_folder() / "voices" / f"voice-{fold(player)[:80]}.json"


def game_prints_path(journal_path: Path) -> Path:
    return journal_path.with_suffix(".voices.json")
