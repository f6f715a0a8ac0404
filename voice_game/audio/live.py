"""The real devices, as one stream that outlives any of its connections.

The clock is the count of frames read. It runs on at real-time pace without a microphone, and across a reopening.
"""

import contextlib
import itertools
import time
from typing import Any

import numpy as np

from voice_game.audio.clock import BLOCK, RATE, Samples, frames
from voice_game.audio.connection import Connection, Wish
from voice_game.audio.devices import DIRECTIONS, Direction, abandon_portaudio
from voice_game.audio.dropouts import Dropout, Dropouts
from voice_game.basics.errors import Problem
from voice_game.basics.libraries import library

# Seconds each way. A device's own figure is used where it is more: ALSA's is so low that it drops out.
LEAST_LATENCY = 0.05
MOST_LATENCY = 0.25  # that dropouts can raise it to: with more, the echo may come back too late to be removed
LATENCY_STEP = 1.5  # times
OPENING_TIME = 8.0  # seconds, after which the sound system is taken to be frozen
STALLED_AFTER = 1.5  # seconds with no progress: unplugging raises no event
REOPEN_EVERY = 2.0  # seconds
POLL = 0.004  # seconds


class Live:
    def __init__(
        self, microphones: int = 1, *, microphone: str = "", loudspeaker: str = "", latency: float = LEAST_LATENCY
    ) -> None:
        """Opens what it can of a loudspeaker and of `microphones` channels. An empty name is the system's device."""
        self.has_microphone = self.has_loudspeaker = self.stalled = False
        self.latency = 0
        self.problem: Problem | None = None  # why there can be no sound at all
        self.connection: Connection | None = None
        self.passed_over: dict[Direction, str] = {}  # named, but the system's device had to stand in
        self._channels, self._least_latency = max(1, microphones), latency
        self._opening: Connection | None = None
        self._closing: list[Connection] = []
        self._sounds: list[Any] = []  # rtmixer's actions, the latest last
        self._left: list[int] = []  # frames of the latest one, when it was last looked at
        self._dropouts = Dropouts()
        self._now = 0
        self._heard = np.zeros((0, self._channels), np.float32)
        self._epoch = self._tried_at = time.monotonic()  # the epoch is the wall time of frame 0
        # Kept for reopening: a headset that is unplugged is waited for, not swapped unannounced.
        self._wish = self._open_first(_wishes(microphone if microphones else None, loudspeaker))
        self.has_microphone, self.has_loudspeaker = (name is not None for name in self._wish)
        for direction, wanted, opened in zip(DIRECTIONS, (microphone, loudspeaker), self._wish, strict=True):
            if wanted and opened == "":
                self.passed_over[direction] = wanted
        if microphones > 1 and (not self.has_microphone or "input" in self.passed_over):
            self.close()
            sentence = f"Cannot open {microphones} channel(s) on {microphone or 'the default microphone'}."
            raise Problem(sentence, "too_few_channels", count=microphones)

    def _open_first(self, wishes: list[Wish]) -> Wish:
        first = Connection(wishes, self._channels, self._least_latency)
        if not first.settled.wait(OPENING_TIME):
            self.problem = Problem("The sound system does not answer: restart it, or the computer.", "frozen")
            self._closing.append(first)
            first.close()
            return None, None
        self.problem = first.problem
        self._take_up(first)
        return first.wish or (None, None)

    def _take_up(self, opened: Connection) -> None:
        self._opening, self._tried_at = None, time.monotonic()
        if opened.wish:
            self.connection, self.latency = opened, frames(float(np.sum(opened.mixer.latency)))
            self._opened_at = self._now + len(self._heard)
            self._epoch, self._moved_at = time.monotonic() - self._now / RATE, time.monotonic()
            self.stalled &= self.has_microphone  # then it is over only once something is heard

    def _give_up(self) -> None:
        self._closing += [each for each in (self.connection, self._opening) if each]
        self._closing = [each for each in self._closing if not each.close()]
        self.connection, self._opening, self._sounds = None, None, []
        self._tried_at = time.monotonic()
        self._epoch = self._tried_at - self._now / RATE

    def close(self) -> None:
        self._give_up()
        if not all(each.close(STALLED_AFTER) for each in self._closing):
            abandon_portaudio()

    @property
    def in_use(self) -> dict[Direction, str]:
        return self.connection.in_use if self.connection else {}

    @property
    def backlog(self) -> int:
        connection = self.connection  # once, since the screens' threads ask too
        return (connection.waiting if connection else 0) + len(self._heard)

    @property
    def dropouts(self) -> list[Dropout]:
        return self._dropouts.found

    def read(self) -> Samples:
        self._watch()
        while self.connection and self.has_microphone and len(self._heard) < BLOCK:
            if self.connection.waiting:
                self._heard = np.concatenate([self._heard, self.connection.take()])
                self._moved_at, self.stalled = time.monotonic(), False
            else:
                time.sleep(POLL)
                self._watch()
        self._now += BLOCK
        if len(self._heard) < BLOCK:
            time.sleep(max(0, self._epoch + self._now / RATE - time.monotonic()))
            return np.zeros((BLOCK, self._channels), np.float32)
        block, self._heard = self._heard[:BLOCK], self._heard[BLOCK:]
        return block

    def _watch(self) -> None:
        """Give up a connection that has stopped, and keep trying for another. Nothing here waits."""
        now = time.monotonic()
        if self.connection and not self._is_running(self.connection):
            self._give_up()
            self.stalled = True
        elif self.connection and self._sounds:
            played = self._sounds[-1].done_frames / self.connection.route.rate
            self._dropouts.follow(time.perf_counter(), played, self._sounds[-1].stats.output_underflows)
        elif self._opening and self._opening.settled.is_set():
            self._take_up(self._opening)
        elif not (self.connection or self._opening) and self.stalled and now - self._tried_at > REOPEN_EVERY:
            self._opening = Connection([self._wish], self._channels, self._least_latency)

    def _is_running(self, connection: Connection) -> bool:
        """A frozen sound server leaves the stream active, so only frames that move can tell."""
        if self.has_microphone:
            has_moved = bool(connection.waiting or len(self._heard) >= BLOCK)
        else:
            left = [action.total_frames - action.done_frames for action in self._sounds[-1:]]
            has_moved, self._left = connection.mixer.active and (left != self._left or not any(left)), left
        self._moved_at = time.monotonic() if has_moved else self._moved_at
        return time.monotonic() - self._moved_at < STALLED_AFTER

    def play(self, sound: Samples) -> float:
        if self.connection:
            self._sounds = [action for action in self._sounds if action in self.connection.mixer.actions]
            if self.dropouts and not self._sounds:
                self._raise_latency(self.connection)
        self._dropouts = Dropouts()
        if not (connection := self.connection) or not self.has_loudspeaker or not len(sound):
            return self._now
        resampled = library("soxr").resample(sound, RATE, connection.route.rate).clip(-1, 1)
        try:
            # No start time: those rest on timestamps that many host APIs get wrong.
            self._sounds.append(connection.mixer.play_buffer(resampled, 1))
        except RuntimeError:  # the queue is full, so the stream has stopped, which `read` will notice
            return self._now
        if not self.has_microphone:
            return frames(time.monotonic() - self._epoch)
        return self._opened_at + _start_of(self._sounds[-1], connection.recording) * RATE / connection.route.rate

    def _raise_latency(self, old: Connection) -> None:
        """It takes a new connection, and so is done as the host begins to speak, when least can be missed."""
        if old.buffering >= MOST_LATENCY:
            return
        self._least_latency = min(MOST_LATENCY, LATENCY_STEP * old.buffering)
        if old.waiting:
            self._heard = np.concatenate([self._heard, old.take()])
        self._give_up()
        old.close(STALLED_AFTER)
        self._opening = Connection([self._wish], self._channels, self._least_latency)
        if self._opening.settled.wait(OPENING_TIME):
            self._take_up(self._opening)
        self.stalled = not self.connection

    def hush(self) -> None:
        with contextlib.suppress(RuntimeError):
            for action in self._sounds:
                if self.connection and action in self.connection.mixer.actions:
                    self.connection.mixer.cancel(action)
        self._sounds = []


def _wishes(microphone: str | None, loudspeaker: str) -> list[Wish]:
    """The named devices, then the system's, and only then going without one."""
    sources = [] if microphone is None else list(dict.fromkeys([microphone, ""]))
    pairs = itertools.product([*sources, None], [*dict.fromkeys([loudspeaker, ""]), None])
    return sorted(pairs, key=lambda wish: wish.count(None))


def _start_of(action: Any, recording: Any) -> int:
    """Where a sound began: frames recorded minus frames played. Read until two agree, as a callback moves both."""
    start, deadline = None, time.monotonic() + STALLED_AFTER
    while time.monotonic() < deadline:
        before, start = start, recording.done_frames - action.done_frames
        if action.done_frames and start == before:
            break
        time.sleep(POLL / 4)
    return int(start or 0)
