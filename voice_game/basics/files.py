"""Where the user's files live, and how they are read and written."""

import os
from importlib import resources
from pathlib import Path

import platformdirs
from bs4 import UnicodeDammit

from voice_game.basics.errors import Problem

LARGEST_TEXT = 20_000_000  # bytes
ENCODINGS = ["utf-8", "windows-1252"]  # in the order tried, unless there is a byte-order mark
MARKUP = (r"{\rtf", "<html", "<!doctype", "<?xml")
SAVE_AS_TEXT = "open it, choose Save As, and pick plain text (.txt) or CSV"


def shipped(folder: str) -> Path:
    """`lexicons` or `models`, as installed inside the package."""
    return Path(str(resources.files(f"voice_game.{folder}")))


def data_folder() -> Path:
    return Path(os.environ.get("VOICE_GAME_HOME") or platformdirs.user_data_path("voice-game", appauthor=False))


def read_lines(path: Path) -> list[str]:
    """The lines of a text file, in any of the ENCODINGS that editors commonly save."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_TEXT + 1)
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > LARGEST_TEXT:
        raise Problem(f"{path} is larger than the limit of {LARGEST_TEXT // 1_000_000} MB.")
    text = UnicodeDammit(data or b"\n", user_encodings=ENCODINGS).unicode_markup  # it complains of an empty file
    if text is None or "\0" in text or text.lstrip().lower().startswith(MARKUP):
        raise Problem(f"{path} is not plain text: {SAVE_AS_TEXT}.")
    return text.splitlines()


def write_whole(path: Path, text: str) -> None:
    """Replace a file in one step, so that a crash or a second copy of the game never sees half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
