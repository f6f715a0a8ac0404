"""What is kept about players: voice prints (vectors, never sound), and their names in past games."""

from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from voice_game.basics.errors import Problem
from voice_game.basics.files import data_folder
from voice_game.games.seats import Joined
from voice_game.hearing.prints import VoicePrint, is_voice_print
from voice_game.storage.journal import Journal, journal_paths, read_journals
from voice_game.storage.stored import Stored, damaged_folder, read_stored, set_aside, write_stored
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
    """Of a player who agreed to be remembered. The prefix keeps Con and Aux from being device names on Windows."""
    return data_folder() / "voices" / f"voice-{fold(player)[:80]}.json"


def game_prints_path(journal_path: Path) -> Path:
    return journal_path.with_suffix(".voices.json")


def forget(name: str | None) -> bool:
    """Delete all that is kept about one player, or about everyone. Returns whether there was anything."""
    refused: list[str] = []
    list(read_journals([]))  # sets the damaged ones aside
    journals = list(read_journals(refused))
    prints = set((data_folder() / "games").glob("*.voices.json"))
    orphans = prints - {game_prints_path(path) for path in journal_paths()}
    strays = [path for path in (*orphans, *damaged_folder().glob("*")) if not name or _mentions(path, name)]
    doomed = [*strays, *([remembered_path(name)] if name else (data_folder() / "voices").glob("*"))]
    found = any(path.exists() for path in doomed)
    for path in doomed:
        path.unlink(missing_ok=True)
    busy = False
    for journal in journals:
        players = {act.player for act in journal.acts if isinstance(act, Joined)}
        named = {player for player in players if not name or fold(player) == fold(name)}
        found |= bool(named)
        if named and not journal.claim():
            busy = True
        elif named:
            _make_nameless(journal, named, players)
            journal.release()
    if busy:
        raise Problem("One of those games is being played: stop it, then forget again.")
    if refused:
        raise Problem(f"One game may still hold names: {refused[0]}")
    return found


def _mentions(path: Path, name: str) -> bool:
    return f'"{name}"'.casefold() in path.read_text("utf-8", errors="replace").casefold()


def _make_nameless(journal: Journal[Any], named: set[str], players: set[str]) -> None:
    """The others keep their scores and records; the forgotten become numbers."""
    assert journal.path
    numbers = (f"#{number}" for number in count(1) if f"#{number}" not in players)
    aliases = dict(zip(sorted(named), numbers, strict=False))

    def renamed(value: Any, field: str = "") -> Any:
        if isinstance(value, dict):
            return {name: renamed(inner, name) for name, inner in value.items()}
        return aliases.get(value, value) if field in ("player", "head_start") else value

    prints_path = game_prints_path(journal.path)
    if kept := {player: voices for player, voices in load_prints(prints_path).items() if player not in named}:
        save_prints(prints_path, kept)
    else:
        prints_path.unlink(missing_ok=True)
    journal.acts = [msgspec.convert(renamed(msgspec.to_builtins(act)), type(act)) for act in journal.acts]
    journal.rewrite()
