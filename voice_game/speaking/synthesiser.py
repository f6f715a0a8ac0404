"""Text to checked, trimmed, cached clips. A hung engine is restarted, and a bad clip is never played."""

import contextlib
import json
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import numpy as np

from voice_game.audio.clock import RATE, Samples, frames
from voice_game.audio.recordings import read_recording
from voice_game.basics.errors import Problem, no_scratch_space
from voice_game.basics.libraries import BrokenLibrary
from voice_game.speaking import engine
from voice_game.speaking.engine import Order

PEAK = 0.6  # every clip is brought to this
TRIM_BELOW = 0.012  # a share of the peak: quieter sound at either end is trimmed
PATIENCE = 10  # seconds for one clip
TRIES = 3
SOUND_KEPT = frames(90)  # the latest clips: enough for the four lists that may be read next
CLIP_FILE = 500_000  # bytes, for a long line
SECONDS_A_LETTER = (0.02, 0.11)  # a clip outside this range means that Piper dropped sounds or babbled
EXTRA_SECONDS = 0.5  # allowed beyond that range


class Mute(Problem):
    """No engine could say it."""


class Engine:
    """One child process, started when it is needed."""

    def __init__(self, tags: list[str], piper_model: Path | None = None) -> None:
        self._tags, self._piper_model = tags, piper_model
        self.child: subprocess.Popen[bytes] | None = None
        self.fits = True  # whether its voice is one for the language
        self._failures = 0  # in a row

    def render(self, order: Order) -> Samples | None:
        for attempt in range(TRIES):
            if attempt == TRIES - 1:  # restart it for the last try: once espeak is out of step, every clip is empty
                self.close()
            if self._failures >= TRIES:  # it is broken, and waiting for it would hold up every line
                break
            try:
                clip = _trimmed(self._ask(order))
            except BrokenLibrary as broken:
                raise Mute(broken, broken.kind, **broken.facts) from broken
            except Problem:  # an empty file, which espeak writes now and then
                continue
            except (OSError, ValueError):
                self._failures += 1
                self.close()
                continue
            self._failures = 0
            if len(clip) and (not self._piper_model or _plausible(clip, order)):
                return clip
        return None

    def start(self) -> "subprocess.Popen[bytes]":
        if not self.child:
            command = [sys.executable, "-P", "-m", engine.__name__, str(self._piper_model or ""), *self._tags]
            self.child = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
        return self.child

    def _ask(self, order: Order) -> Samples:
        """Raises ValueError if no reply comes."""
        child = self.start()
        assert child.stdin and child.stdout
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            path, deadline = Path(scratch, "clip.wav"), threading.Timer(PATIENCE, child.kill)
            deadline.daemon = True
            deadline.start()
            try:
                child.stdin.write(json.dumps([order, str(path)]).encode() + b"\n")
                child.stdin.flush()
                self.fits = json.loads(child.stdout.readline())
            finally:
                deadline.cancel()
            return read_recording(path)[:, 0]

    def close(self) -> None:
        if self.child:
            with contextlib.suppress(OSError), self.child:  # closing its pipes may fail, once it is dead
                self.child.kill()
            self.child = None


class Synthesiser:
    def __init__(self, tags: list[str], piper_model: Path | None = None) -> None:
        """`tags` name the language, best first. With a Piper model, the system's voice is the fallback."""
        self._engines = [Engine(tags, piper_model)] * bool(piper_model) + [Engine(tags)]
        self.is_slow = bool(piper_model)  # so lines are worth making ahead
        self.faults: set[str] = set()  # each is the name of the line that owns up to it
        self._busy = threading.Lock()
        self._kept: dict[Order, Samples] = {}  # the least lately used first
        self._keeping = threading.Lock()

    def warm_up(self) -> None:
        """Start the engine now, so that it loads while the models do."""
        with self._busy:
            self._engines[0].start()

    def clip(self, text: str, speed: float = 1.0, variant: str = "") -> Samples:
        # espeak reads [[...]] as phonemes, and other engines read <...> as markup.
        order = Order(text.translate(dict.fromkeys(map(ord, "[]<>"), " ")), round(speed, 2), variant)
        clip = self._kept.get(order)
        clip = self._render(order) if clip is None else clip
        with self._keeping:
            self._kept.pop(order, None)
            self._kept[order] = clip
            while sum(map(len, self._kept.values())) > SOUND_KEPT:
                del self._kept[next(iter(self._kept))]
        return clip

    def _render(self, order: Order) -> Samples:
        with self._busy:
            engines = self._engines[-1:] if order.variant else self._engines  # Piper has only the one voice
            for each in engines:
                if (clip := each.render(order)) is not None:
                    if each is not engines[0]:
                        self.faults.add("natural_voice_failed")
                    if not each.fits:
                        self.faults.add("wrong_accent")
                    return clip
        raise _why_mute()

    def close(self) -> None:
        with self._busy:
            for each in self._engines:
                each.close()
            self._engines = []


def _why_mute() -> Mute:
    """An engine does not say that it could not write its file."""
    try:
        with tempfile.TemporaryFile() as trial:
            trial.write(bytes(CLIP_FILE))
    except OSError as error:
        return Mute(problem := no_scratch_space(error), problem.kind)
    return Mute("The speech engine made no sound; on Linux, install it with: sudo apt-get install espeak-ng", "mute")


def _trimmed(sound: Samples) -> Samples:
    peak = float(np.abs(sound).max())
    if peak < 0.01:
        return sound[:0]
    loud = np.flatnonzero(np.abs(sound) > TRIM_BELOW * peak)
    return sound[loud[0] : loud[-1] + 1] * (PEAK / peak)


def _plausible(clip: Samples, order: Order) -> bool:
    letters = sum(3 if character.isdigit() else 1 for character in order.text) / order.speed
    return SECONDS_A_LETTER[0] * letters <= len(clip) / RATE <= SECONDS_A_LETTER[1] * letters + EXTRA_SECONDS
