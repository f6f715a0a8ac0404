"""The one way to lock, read and write what the game keeps.

Every format carries a version. A file from a later release is refused, and never written over. A damaged one is set
aside. A file is replaced in one step.
"""

import codecs
import contextlib
from itertools import count
from pathlib import Path
from typing import TypeVar

import msgspec
from filelock import BaseFileLock, FileLock

from voice_game.basics.errors import Problem, from_newer_version
from voice_game.basics.files import data_folder, read_lines, write_whole

LOCK_TIMEOUT = 3  # seconds, for a file that is locked only while it is rewritten
PRIVATE_FOLDERS = ("games", "voices", "damaged")
OTHERS = 0o077  # what a file's mode allows to anyone but its owner


class Stored(msgspec.Struct, kw_only=True):
    """When a format changes, its class gives `version` a higher default."""

    version: int = 1


S = TypeVar("S", bound=Stored)


def lock_on(path: Path, timeout: float = 0) -> BaseFileLock:
    """Keeps other copies of the game from changing a file. Acquiring it raises Timeout after `timeout` seconds."""
    return FileLock(path.with_suffix(".lock"), timeout=timeout)


def damaged_folder() -> Path:
    return data_folder() / "damaged"


def set_aside(path: Path, fault: object) -> Problem:
    """Moves a damaged file out of the way, so that it is never written over, and returns a Problem that says so."""
    try:
        damaged_folder().mkdir(exist_ok=True)
        names = (damaged_folder() / f"{number}-{path.name}" for number in count(1))
        kept = path.rename(next(name for name in names if not name.exists()))
    except OSError:
        return Problem(f"{path} is damaged ({fault}).")
    return Problem(f"{path} is damaged ({fault}), and was set aside as {kept}.")


def decode_stored(data: bytes, kind: type[S], path: Path) -> S:
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        latest = next(field.default for field in msgspec.structs.fields(kind) if field.name == "version")
        if msgspec.json.decode(data, type=Stored).version > latest:
            raise from_newer_version(path)
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, ValueError) as error:
        raise set_aside(path, error) from error


def stored_lines(path: Path) -> list[str]:
    """A file that is not text is set aside. One that merely cannot be opened is left where it is."""
    try:
        return read_lines(path)
    except Problem as problem:
        if isinstance(problem.__cause__, OSError):
            raise
        raise set_aside(path, "it is not text") from problem


def read_stored(path: Path, kind: type[S]) -> S:
    return decode_stored("\n".join(stored_lines(path)).encode(), kind, path)


def write_stored(path: Path, stored: Stored) -> None:
    if path.exists():
        read_stored(path, type(stored))  # raises if it is from a newer version, which must not be overwritten
    write_privately(path, msgspec.json.encode(stored) + b"\n")


def write_privately(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, data, private=True)


def close_to_others() -> None:
    """Games and voices are for their owner alone, those that were stored by an earlier release too."""
    for folder in (data_folder() / name for name in PRIVATE_FOLDERS):
        with contextlib.suppress(OSError):  # it is not there yet, or the disk is read-only
            if folder.stat().st_mode & OTHERS:
                for path in [*folder.iterdir(), folder]:
                    path.chmod(path.stat().st_mode & ~OTHERS)
