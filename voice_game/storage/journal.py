"""A game on disk: a heading, then one act a line. Replaying the acts gives its state, with nothing judged again.

An act is on the disk before it is announced. When the disk refuses, the game goes on in memory, and the whole journal
is written as soon as the disk takes it again.
"""

import contextlib
import os
import secrets
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec
from filelock import Timeout

from voice_game.basics.errors import Complaint, Problem, from_newer_version
from voice_game.basics.files import data_folder
from voice_game.games.settings import Settings
from voice_game.games.state import Act, Continued, Finished, GameState, Joined, SharedAct, Step
from voice_game.storage.stored import Stored, decode_stored, lock_on, set_aside, write_privately

VERSION = 3  # version 1 has no steps or taught words, and version 2 no owned cards or printed rounds
STAMP = "%Y%m%d-%H%M%S-%f"  # begins the name of a journal, so that they sort as they were begun

StartStates = Mapping[str, GameState]  # each game's state before its first act, by the game's name


class Heading(Stored, kw_only=True):
    game: str
    lang: str
    seed: int
    started: datetime
    version: int = VERSION


class Configured(Act, frozen=True):
    settings: Settings


class Journal:
    def __init__(self, heading: Heading, state: GameState, path: Path | None) -> None:
        """With no path, nothing is stored."""
        self.heading, self.state, self.path = heading, state, path
        self.settings = Settings()
        self.finished = False
        self.acts: list[Act] = []
        self.on_disk = False
        self._appendable = False  # the file is known to end with a whole line
        self._lock = path and lock_on(path)

    @staticmethod
    def start(game: str, state: GameState, lang: str, seed: int, *, stored: bool = True) -> "Journal":
        now = datetime.now(UTC)
        path = games_folder() / f"{_after_the_latest(now):{STAMP}}-{secrets.token_hex(2)}.jsonl"
        journal = Journal(Heading(game=game, lang=lang, seed=seed, started=now), state, path if stored else None)
        journal.claim()
        return journal

    @staticmethod
    def read(path: Path, starts: StartStates) -> "Journal":
        try:
            first, *lines = path.read_bytes().strip().split(b"\n")  # bytes: a crash may have cut a letter in two
        except OSError as error:
            raise Problem(f"Cannot read {path}: {error.strerror}.") from error
        heading = decode_stored(first, Heading, path)
        if heading.game not in starts:
            raise from_newer_version(path)
        journal = Journal(heading, starts[heading.game], path)
        decoder = msgspec.json.Decoder(journal.state.ACTS | SharedAct | Configured | Finished | Continued)
        for number, line in enumerate(lines, 2):
            try:
                if line.strip():
                    journal._apply(decoder.decode(line))
            except (msgspec.DecodeError, ValueError) as error:
                if number <= len(lines):  # a bad last line is forgiven: a power cut may have cut it short
                    raise set_aside(path, f"at line {number}") from error
        journal.on_disk = True
        return journal

    @property
    def everyone(self) -> list[str]:
        """All who have sat down, whether or not they have left."""
        return list(dict.fromkeys(act.player for act in self.acts if isinstance(act, Joined)))

    def claim(self) -> bool:
        """Locks the journal. False if another running copy of the program has it."""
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
        elif isinstance(act, Finished | Continued):
            self.finished = isinstance(act, Finished)
        else:
            self.state = self.state.after(act)
        self.acts.append(act)

    def record(self, act: Act) -> None:
        """The act always takes effect. Raises OSError if it could not also be stored."""
        self._apply(act)
        if not self.path:
            return
        appendable = self._appendable and self.path.exists()
        self.on_disk = self._appendable = False
        if appendable:
            with self.path.open("ab") as file:
                file.write(msgspec.json.encode(act) + b"\n")
                file.flush()
                if not isinstance(act, Step):  # a Step changes no score, so it is not worth waiting for the disk
                    os.fsync(file.fileno())
        else:
            self.rewrite()
        self.on_disk = self._appendable = True

    def rewrite(self) -> None:
        if self.path:
            heading = msgspec.structs.replace(self.heading, version=VERSION)
            write_privately(self.path, msgspec.json.Encoder().encode_lines([heading, *self.acts]))


def games_folder() -> Path:
    return data_folder() / "games"


def journal_paths() -> list[Path]:
    """Newest first."""
    return sorted(games_folder().glob("*.jsonl"), reverse=True)


def _after_the_latest(now: datetime) -> datetime:
    """A clock can go back: a Raspberry Pi keeps no time while it is off."""
    for path in journal_paths():
        with contextlib.suppress(ValueError, OverflowError):  # it has been renamed
            latest = datetime.strptime(path.stem.rpartition("-")[0], STAMP).replace(tzinfo=UTC)
            return max(now, latest + timedelta(microseconds=1))
    return now


def read_journals(starts: StartStates, complaints: list[Complaint]) -> Iterator[Journal]:
    for path in journal_paths():
        try:
            yield Journal.read(path, starts)
        except Problem as problem:
            complaints.append(Complaint(problem, "unreadable", path))


def claim_unfinished(journals: Iterable[Journal]) -> Journal | None:
    """The first that is unfinished, has players, and is not being played by another copy."""
    return next((each for each in journals if not each.finished and each.state.players and each.claim()), None)
