"""Fetching a model: the game's only use of the network.

What has arrived is kept in a hidden part file, so that the next address, or the next start, goes on from there.
"""

import contextlib
import hashlib
import os
import shutil
import sys
import threading
import time
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from filelock import FileLock, Timeout

from voice_game.basics.errors import Problem
from voice_game.basics.models import Model

PATIENCE = 20  # seconds without a byte
TRIAL = 10  # seconds, before a host's speed is judged
SLOW = 120  # seconds: a host that would still need longer gives way to one that has not been tried
CHUNK = 2**16  # bytes
PARTIAL_CONTENT = 206


class _Failed(Exception):
    """An address would not do. The message says why."""


class _TooSlow(_Failed):
    def __init__(self, speed: float) -> None:
        super().__init__("the download was too slow")
        self.speed = speed


def download(model: Model, destination: Path, *, quietly: bool = False) -> None:
    """Fetch, check and unpack beside `destination`, then rename: an interruption leaves no half-written model."""
    part, lock, unpacked = (destination.with_name(f".{destination.name}.{end}") for end in ("part", "lock", "new"))
    try:
        destination.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(lock, timeout=0):
            if not destination.exists():  # another copy of the game may have been quicker
                with _progress(model, quietly=quietly) as show:
                    _fetch(model, part, show)
                _put_in_place(model, part, unpacked, destination)
    except Timeout as error:
        raise Problem(f"Another copy of the game is fetching {model.name}: start again when it has it.") from error
    except _Failed as failure:
        sentence = f"Could not fetch {model.name}: {failure}. To go on, run `voice-game models`."
        raise Problem(sentence, "not_fetched", name=model.name) from failure
    except OSError as error:
        needs = f"{model.name} ({model.bytes / 1e6:.0f} MB)"
        sentence = f"Cannot store {needs} in {destination.parent}: {error.strerror}."
        raise Problem(sentence, "disk", place=destination.parent) from error
    with contextlib.suppress(OSError):  # only now, since whoever locks it next will find the model
        lock.unlink()


def download_in_background(model: Model) -> None:
    """Fetches a model for the next start. It prints nothing, and is left for later if the game ends first."""
    destination = model.path.absolute()

    def attempt() -> None:
        with contextlib.suppress(Problem):
            download(model, destination, quietly=True)

    threading.Thread(target=attempt, name="download", daemon=True).start()


def _fetch(model: Model, part: Path, show: Callable[[str, int], None]) -> None:
    """From each address in turn. Those that were only slow get a second turn, the quickest first, with no hurry."""
    speeds: dict[str, float] = {}
    reasons: dict[str, None] = {}

    def has_fetched(url: str, *, hurried: bool) -> bool:
        try:
            _fetch_from(url, model, part, show, hurried=hurried)
        except _TooSlow as slow:
            speeds[url] = slow.speed
        except _Failed as failure:
            reasons[str(failure)] = None
        else:
            return True
        return False

    if any(has_fetched(url, hurried=len(model.urls) > 1) for url in model.urls):
        return
    if not any(has_fetched(url, hurried=False) for url in sorted(speeds, key=speeds.__getitem__, reverse=True)):
        raise _Failed(", and ".join(reasons))


def _fetch_from(url: str, model: Model, part: Path, show: Callable[[str, int], None], *, hurried: bool) -> None:
    """It asks again for as long as each try gets further than the one before."""
    host, furthest, is_inherited = urlsplit(url).hostname or "", _size(part), bool(_size(part))
    while _size(part) < model.bytes:
        try:
            _append(url, model.bytes, part, lambda done: show(host, done), hurried=hurried)
        except ConnectionError as error:
            if _size(part) <= furthest:
                raise _Failed(f"{host} {error}") from error
            furthest = _size(part)
    with part.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() == model.sha256:
            return
    part.unlink()
    if not is_inherited:
        raise _Failed(f"the file from {host} had the wrong checksum")
    _fetch_from(url, model, part, show, hurried=hurried)  # the bad bytes may have come from another host


def _append(url: str, size: int, part: Path, show: Callable[[int], None], *, hurried: bool) -> None:
    """Raises ConnectionError for the network, so that any other OSError is the disk's."""
    import requests  # here, because most runs download nothing
    import urllib3

    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={_size(part)}-"} if _size(part) else {})
    try:
        with requests.get(url, headers=headers, stream=True, timeout=PATIENCE) as response:
            done = first = _size(part) if response.status_code == PARTIAL_CONTENT else 0
            _check(response, size - done, urlsplit(url).hostname)
            began = time.monotonic()
            with part.open("ab" if done else "wb") as file:
                while chunk := response.raw.read1(CHUNK):  # unlike `read`, it does not wait for a whole chunk
                    if (done := done + len(chunk)) > size:
                        file.truncate(first)
                        raise _Failed(f"{urlsplit(url).hostname} sent a file of the wrong size")
                    file.write(chunk)
                    show(done)
                    seconds = time.monotonic() - began
                    if hurried and seconds > TRIAL and (size - done) * seconds > SLOW * (done - first):
                        raise _TooSlow((done - first) / seconds)
    except requests.exceptions.ProxyError as error:
        raise ConnectionError("could not be reached through the proxy") from error
    except requests.exceptions.SSLError as error:
        raise ConnectionError("could not prove who it is (check the computer's date, and any proxy)") from error
    except requests.RequestException as error:
        raise ConnectionError("could not be reached (check the network)") from error
    except urllib3.exceptions.HTTPError as error:
        raise ConnectionError("broke off") from error
    if done < size:
        raise ConnectionError("broke off")


def _check(response: Any, expected: int, host: str | None) -> None:
    if not response.ok:
        raise _Failed(f"{host} or a proxy answered with error {response.status_code}")
    if "html" in response.headers.get("Content-Type", ""):
        raise _Failed(f"a web page came in place of the file from {host} (a proxy, or a network that wants a sign-in)")
    if response.headers.get("Content-Length", str(expected)) != str(expected):
        raise _Failed(f"{host} sent a file of the wrong size")


def _size(part: Path) -> int:
    return part.stat().st_size if part.exists() else 0


def _put_in_place(model: Model, part: Path, unpacked: Path, destination: Path) -> None:
    if not model.urls[0].endswith(".zip"):
        part.rename(destination)
        return
    try:
        with zipfile.ZipFile(part) as archive:
            archive.extractall(unpacked)
        os.rename(unpacked / model.name, destination)
    finally:
        shutil.rmtree(unpacked, ignore_errors=True)
    part.unlink()


@contextlib.contextmanager
def _progress(model: Model, *, quietly: bool) -> Iterator[Callable[[str, int], None]]:
    """Gives a function that takes the host and the bytes so far."""
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    if quietly:
        yield lambda *_: None
        return
    print(f"Fetching {model.name} ({model.bytes / 1e6:.0f} MB)", file=sys.stderr)
    columns = TextColumn("{task.description}"), BarColumn(), TaskProgressColumn(), TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True)) as progress:
        task = progress.add_task("", total=model.bytes)
        yield lambda host, done: progress.update(task, description=host, completed=done)
