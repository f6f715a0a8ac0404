"""JSON that the game keeps. Every format carries a version, and one from a later release is refused, not misread."""

from pathlib import Path
from typing import TypeVar

import msgspec

from voice_game.errors import Problem
from voice_game.files import read_lines, write_whole

VERSION = 1


class Stored(msgspec.Struct, kw_only=True):
    version: int = VERSION


S = TypeVar("S", bound=Stored)


def decode_stored(text: str, kind: type[S], path: Path) -> S:
    try:
        if msgspec.json.decode(text, type=Stored).version > VERSION:
            raise Problem(f"{path} was written by a newer voice-game: upgrade to use it.")
        return msgspec.json.decode(text, type=kind)
    except msgspec.DecodeError as error:
        raise Problem(f"{path} is damaged, and was left alone: {error}.") from error


def read_stored(path: Path, kind: type[S]) -> S:
    return decode_stored("\n".join(read_lines(path)), kind, path)


def write_stored(path: Path, stored: Stored) -> None:
    write_whole(path, msgspec.json.encode(stored).decode() + "\n")
