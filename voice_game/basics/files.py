"""Where the user's files live, and how they are read and written."""

import os
import tempfile
from functools import partial
from importlib import resources
from pathlib import Path

import platformdirs

from voice_game.basics.errors import Problem, cannot_read

LARGEST_TEXT = 20_000_000  # bytes
ENCODINGS = ["utf-8", "windows-1252"]  # in the order tried, unless there is a byte-order mark
OWNER_ONLY = 0o600
MARKUP = (r"{\rtf", "<html", "<!doctype", "<?xml")
SAVE_AS_TEXT = "open it, choose Save As, and pick plain text (.txt) or CSV"


def shipped(folder: str) -> Path:
    """`lexicons` or `models`, as installed inside the package."""
    return Path(str(resources.files(f"voice_game.{folder}")))


def data_folder() -> Path:
    return Path(os.environ.get("VOICE_GAME_HOME") or platformdirs.user_data_path("voice-game", appauthor=False))


def read_lines(path: Path) -> list[str]:
    """The lines of a text file, in any of the ENCODINGS that editors commonly save."""
    from bs4 import UnicodeDammit  # here, so that a game can greet the table first

    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_TEXT + 1)
    except OSError as error:
        raise cannot_read(path, error) from error
    if len(data) > LARGEST_TEXT:
        raise Problem(f"{path} is larger than the limit of {LARGEST_TEXT // 1_000_000} MB.", "too_large", place=path)
    text = UnicodeDammit(data or b"\n", user_encodings=ENCODINGS).unicode_markup  # it complains of an empty file
    if text is None or "\0" in text or text.lstrip().lower().startswith(MARKUP):
        raise Problem(f"{path} is not plain text: {SAVE_AS_TEXT}.", "not_text", place=path)
    return text.splitlines()


def write_whole(path: Path, data: bytes, *, private: bool = False) -> None:
    """Replace a file in one step, so that a crash or a second copy of the game never sees half of it."""
    if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
        path.write_bytes(data)
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    mode = OWNER_ONLY if private else path.stat().st_mode if path.exists() else 0o666
    try:
        with open(draft, "wb", opener=partial(os.open, mode=mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def drafts_in(folder: Path) -> list[Path]:
    """What `write_whole` leaves behind when the power fails."""
    return [path for path in folder.glob(".*") if path.suffix[1:].isdigit()]


def check_target(path: Path, kind: str, signature: bytes) -> None:
    """For a file that the user has named. It may be replaced only if it begins with its kind's `signature`."""
    try:
        if path.is_file() and path.stat().st_size:
            with path.open("rb") as file:
                if file.read(len(signature)) != signature:
                    raise Problem(f"{path} exists and is not a {kind} file: choose another name.")
        if not path.exists():
            tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise Problem(f"Cannot write {path}: {error.strerror}.") from error


def export(path: Path, kind: str, signature: bytes, data: bytes, *, private: bool = False) -> None:
    check_target(path, kind, signature)
    try:
        write_whole(path, data, private=private)
    except OSError as error:
        raise Problem(f"Cannot write {path}: {error.strerror}.") from error
