"""Which models there are, where they are kept, and how they are fetched. The game's only use of the network."""

import contextlib
import logging
import os
import shutil
import sys
import tempfile
import threading
import time
import tomllib
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from voice_game.basics.errors import Problem
from voice_game.basics.files import data_folder, shipped

FOLDER_VARIABLE = "VOICE_GAME_MODELS"
PATIENCE = 20  # seconds without a byte before the next address is tried
SCRATCH = ".download-"
ABANDONED_AFTER = 600  # seconds; a scratch folder that changed more recently may belong to another running game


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
            return Path(named).expanduser() / self.name
        in_checkout = shipped("models") / self.name
        return in_checkout if in_checkout.exists() else data_folder() / "models" / self.name


def manifest() -> dict[str, Model]:
    listed = tomllib.loads((shipped("models") / "manifest.toml").read_text("utf-8"))
    return {role: Model(**fields) for role, fields in listed.items()}


def download(model: Model, destination: Path, *, quietly: bool = False) -> None:
    """Fetch, check and unpack beside `destination`, then rename: an interruption leaves no half-written model."""
    import pooch  # here, because it is slow to import and most runs download nothing

    pooch.get_logger().setLevel(logging.ERROR)
    downloader = pooch.HTTPDownloader(progressbar=not quietly, timeout=PATIENCE)
    try:
        with _scratch_folder(destination.parent) as scratch:
            for url in model.urls:
                if not quietly:
                    size, host = f"{model.bytes / 1e6:.0f} MB", url.split("/")[2]
                    print(f"Fetching {model.name} ({size}) from {host}", file=sys.stderr)
                try:
                    fetched = Path(pooch.retrieve(url, model.sha256, "fetched", scratch, downloader=downloader))
                except (OSError, ValueError) as error:  # pooch raises ValueError for a wrong checksum
                    reason = "its checksum was wrong" if isinstance(error, ValueError) else "the download failed"
                    continue
                if url.endswith(".zip"):
                    with zipfile.ZipFile(fetched) as archive:
                        archive.extractall(scratch)
                    fetched = Path(scratch, model.name)
                if not destination.exists():  # another copy of the game may have been quicker
                    fetched.rename(destination)
                return
    except OSError as error:
        raise Problem(f"Cannot store {model.name} in {destination.parent}: {error.strerror}.") from error
    raise Problem(f"Could not fetch {model.name}: {reason}; check the network, then run `voice-game models`.")


def download_in_background(model: Model) -> None:
    """Fetches a model for the next start. It prints nothing, and is abandoned if the game ends first."""
    destination = model.path.absolute()

    def attempt() -> None:
        with contextlib.suppress(Problem):
            download(model, destination, quietly=True)

    threading.Thread(target=attempt, name="download", daemon=True).start()


@contextlib.contextmanager
def _scratch_folder(parent: Path) -> Iterator[str]:
    """Also removes abandoned ones. A TemporaryDirectory would be deleted at exit, while a thread still used it."""
    parent.mkdir(parents=True, exist_ok=True)
    for left in parent.glob(f"{SCRATCH}*"):
        with contextlib.suppress(OSError):
            if time.time() - max(path.stat().st_mtime for path in (left, *left.iterdir())) > ABANDONED_AFTER:
                shutil.rmtree(left)
    scratch = tempfile.mkdtemp(prefix=SCRATCH, dir=parent)
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
