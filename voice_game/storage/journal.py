"""A game on disk: a heading, then one act a line. Its state is those acts replayed, without the judge or the dice.

An act is on the disk before it is announced. When the disk refuses, the game goes on in memory, and the whole journal
is written as soon as the disk takes it again.
"""

import contextlib
import os
import secrets
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

import msgspec
from filelock import FileLock, Timeout

from voice_game.basics.errors import Complaint, Problem
from voice_game.basics.files import data_folder, write_whole
from voice_game.games.picto import Picto, PictoAct
from voice_game.games.seats import Act
from voice_game.games.texto import Texto, TextoAct
from voice_game.host.settings import Settings
from voice_game.storage.stored import Stored, decode_stored, set_aside

GameName = Literal["texto", "picto"]
State = TypeVar("State", Texto, Picto)


class Heading(Stored):
    game: GameName
    lang: str
    seed: int
    started: datetime


class Configured(Act, frozen=True):
    settings: Settings


class Finished(Act, frozen=True):
    """The result was final, and can no longer be challenged."""


_GAMES: dict[GameName, tuple[Any, msgspec.json.Decoder[Act]]] = {
    "texto": (Texto(), msgspec.json.Decoder(TextoAct | Configured | Finished)),
    "picto": (Picto(), msgspec.json.Decoder(PictoAct | Configured | Finished)),
}


class Journal(Generic[State]):
    def __init__(self, heading: Heading, path: Path | None) -> None:
        """With no path, nothing is stored."""
        self.heading, self.path = heading, path
        self.state: State = _GAMES[heading.game][0]
        self.settings = Settings()
        self.finished = False
        self.acts: list[Act] = []
        self.on_disk = False
        self._appendable = False  # the file is known to end with a whole line
        self._lock = path and FileLock(path.with_suffix(".lock"), timeout=0)

    @staticmethod
    def start(game: GameName, lang: str, seed: int, *, stored: bool = True) -> "Journal[Any]":
        now = datetime.now(UTC)
        path = data_folder() / "games" / f"{now:%Y%m%d-%H%M%S-%f}-{secrets.token_hex(2)}.jsonl"
        journal: Journal[Any] = Journal(Heading(game, lang, seed, now), path if stored else None)
        journal.claim()
        return journal

    @staticmethod
    def read(path: Path) -> "Journal[Any]":
        try:
            first, *lines = path.read_bytes().strip().split(b"\n")
        except OSError as error:
            raise Problem(f"Cannot read {path}: {error.strerror}.") from error
        journal: Journal[Any] = Journal(decode_stored(first, Heading, path), path)
        for number, line in enumerate(lines, 2):
            try:
                if line.strip():
                    journal._apply(_GAMES[journal.heading.game][1].decode(line))
            except (msgspec.DecodeError, ValueError) as error:
                if number <= len(lines):  # the last line may have been torn by a power cut, before it was announced
                    raise set_aside(path, f"at line {number}") from error
        journal.on_disk = True
        return journal

    def claim(self) -> bool:
        """False when another copy of the game is playing this one."""
        try:
            if self.path and self._lock:
                self.path.parent.mkdir(parents=True, exist_ok=True)
                self._lock.acquire()
        except Timeout:
            return False
        except OSError:  # a read-only disk, which `record` reports
            pass
        return True

    def release(self) -> None:
        if self._lock and self._lock.is_locked:
            self._lock.release()
            if self.finished:
                with contextlib.suppress(OSError):
                    os.unlink(self._lock.lock_file)

    def _apply(self, act: Act) -> None:
        if isinstance(act, Configured):
            self.settings = act.settings
        elif isinstance(act, Finished):
            self.finished = True
        else:
            self.state = self.state.after(act)
        self.acts.append(act)

    def record(self, act: Act) -> None:
        """Raises OSError when the act counts but could not be stored."""
        self._apply(act)
        if not self.path:
            return
        appendable = self._appendable and self.path.exists()
        self.on_disk = self._appendable = False
        if appendable:
            with self.path.open("ab") as file:
                file.write(msgspec.json.encode(act) + b"\n")
                file.flush()
                os.fsync(file.fileno())
        else:
            self.rewrite()
        self.on_disk = self._appendable = True

    def rewrite(self) -> None:
        if self.path:
            write_whole(self.path, msgspec.json.Encoder().encode_lines([self.heading, *self.acts]).decode())


def journal_paths() -> list[Path]:
    """Newest first."""
    return sorted((data_folder() / "games").glob("*.jsonl"), reverse=True)


def read_journals(complaints: list[str]) -> Iterator[Journal[Any]]:
    for path in journal_paths():
        try:
            yield Journal.read(path)
        except Problem as problem:
            complaints.append(Complaint(problem, "unreadable", path))


def claim_unfinished(journals: Iterator[Journal[Any]]) -> Journal[Any] | None:
    """The first that is unfinished, has players, and is not being played by another copy."""
    return next((each for each in journals if not each.finished and each.state.players and each.claim()), None)
