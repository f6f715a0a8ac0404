"""Text to checked, trimmed, cached clips. A hung engine is restarted, and a bad clip is never played."""

import multiprocessing
import tempfile
import threading
from functools import lru_cache
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

import numpy as np

from voice_game.audio.clock import RATE, Samples
from voice_game.audio.recordings import read_recording
from voice_game.basics.errors import Problem
from voice_game.speaking.engine import Order, serve

PEAK = 0.6  # every clip is brought to this
TRIM_BELOW = 0.012  # a share of the peak: quieter sound at either end is trimmed
PATIENCE = 10  # seconds for one clip
TRIES = 3
CLIPS_KEPT = 200
SECONDS_A_LETTER = (0.02, 0.11)  # a clip outside this range means that Piper dropped sounds or babbled
EXTRA_SECONDS = 0.5  # allowed beyond that range


class Mute(Problem):
    """No engine could say it."""


class Engine:
    """One child process, started when it is needed."""

    def __init__(self, tags: list[str], piper_model: Path | None = None) -> None:
        self._tags, self._piper_model = tags, piper_model
        self._child: tuple[BaseProcess, Connection] | None = None
        self._failures = 0  # in a row

    def render(self, order: Order) -> Samples | None:
        for attempt in range(TRIES):
            if attempt == TRIES - 1:  # restart it for the last try: once espeak is out of step, every clip is empty
                self.close()
            if self._failures >= TRIES:  # it is broken, and waiting for it would hold up every line
                break
            try:
                clip = _trimmed(self._ask(order))
            except Problem:  # an empty file, which espeak writes now and then
                continue
            except (OSError, EOFError):
                self._failures += 1
                self.close()
                continue
            self._failures = 0
            if len(clip) and (not self._piper_model or _plausible(clip, order)):
                return clip
        return None

    def start(self) -> Connection:
        if not self._child:
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=serve, args=(theirs, self._tags, self._piper_model), daemon=True)
            process.start()
            theirs.close()
            self._child = process, ours
        return self._child[1]

    def _ask(self, order: Order) -> Samples:
        pipe = self.start()
        with tempfile.TemporaryDirectory() as scratch:
            path = Path(scratch, "clip.wav")
            pipe.send((order, str(path)))
            if not pipe.poll(PATIENCE):
                raise TimeoutError
            pipe.recv()
            return read_recording(path)[:, 0]

    def close(self) -> None:
        if self._child:
            process, pipe = self._child
            process.kill()
            process.join()
            pipe.close()
            self._child = None


class Synthesiser:
    def __init__(self, tags: list[str], piper_model: Path | None = None) -> None:
        """`tags` name the language, best first. With a Piper model, the system's voice is the fallback."""
        self._engines = [Engine(tags, piper_model)] * bool(piper_model) + [Engine(tags)]
        self._busy = threading.Lock()
        self._cached = lru_cache(CLIPS_KEPT)(self._render)

    def warm_up(self) -> None:
        """Start the engine now, so that it loads while the models do."""
        with self._busy:
            self._engines[0].start()

    def clip(self, text: str, speed: float = 1.0, variant: str = "") -> Samples:
        # espeak reads [[...]] as phonemes, and other engines read <...> as markup.
        return self._cached(Order(text.translate(dict.fromkeys(map(ord, "[]<>"), " ")), round(speed, 2), variant))

    def _render(self, order: Order) -> Samples:
        with self._busy:
            for engine in self._engines:
                if (clip := engine.render(order)) is not None:
                    return clip
        raise Mute("The speech engine made no sound; on Linux, install it with: sudo apt-get install espeak-ng")

    def close(self) -> None:
        with self._busy:
            for engine in self._engines:
                engine.close()
            self._engines = []


def _trimmed(sound: Samples) -> Samples:
    peak = float(np.abs(sound).max())
    if peak < 0.01:
        return sound[:0]
    loud = np.flatnonzero(np.abs(sound) > TRIM_BELOW * peak)
    return sound[loud[0] : loud[-1] + 1] * (PEAK / peak)


def _plausible(clip: Samples, order: Order) -> bool:
    letters = sum(3 if character.isdigit() else 1 for character in order.text) / order.speed
    return SECONDS_A_LETTER[0] * letters <= len(clip) / RATE <= SECONDS_A_LETTER[1] * letters + EXTRA_SECONDS
