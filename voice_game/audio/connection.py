"""One PortAudio stream, with rtmixer's C callback, so that Python cannot make it drop sound.

PortAudio can wait for ever on a frozen sound server, or on a device that has gone. So each stream is opened and closed
by a thread of its own, which the game can leave behind.
"""

import threading
from collections.abc import Sequence
from typing import Any

import numpy as np

from voice_game.audio.clock import RATE, Samples
from voice_game.audio.devices import DIRECTIONS, Direction, Route, portaudio, refresh_devices, routes
from voice_game.basics.errors import Problem
from voice_game.basics.libraries import library

RING_FRAMES = 2**21  # over 40 seconds: a ring buffer that fills ends its recording

Wish = tuple[str | None, str | None]  # a microphone and a loudspeaker, named as for `routes`


class Connection:
    def __init__(self, wishes: Sequence[Wish], channels: int, least_latency: float) -> None:
        """Starts to open the first of the `wishes` that it can. Use nothing but `close` until it has `settled`."""
        self.settled = threading.Event()
        self.wish: Wish | None = None  # the one that is open
        self.problem: Problem | None = None  # with the libraries, which leaves nothing to open
        self.in_use: dict[Direction, str] = {}
        self.mixer: Any = None
        self._resampler: Any = None
        self._channels, self._least_latency = channels, least_latency
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._live, args=(wishes,), daemon=True)
        self._thread.start()

    def close(self, patience: float = 0) -> bool:
        """Whether it has closed within so many seconds."""
        self._closing.set()
        self._resampler = None  # soxr complains at exit of one that a stuck thread still holds
        self._thread.join(patience)
        return not self._thread.is_alive()

    @property
    def waiting(self) -> int:
        """Frames that have been heard, and not yet taken."""
        return int(self._ring.read_available * RATE // self.route.rate) if self.route.input else 0

    def take(self) -> Samples:
        captured = np.frombuffer(self._ring.read(), np.float32).reshape(-1, self._channels)
        return np.asarray(self._resampler.resample_chunk(captured))

    def _live(self, wishes: Sequence[Wish]) -> None:
        try:
            refresh_devices()
            self.wish = next((wish for wish in wishes if any(map(self._open, routes(*wish)))), None)
        except Problem as problem:
            self.problem = problem
        finally:
            self.settled.set()
        if self.wish:
            self._closing.wait()
            self.mixer.close(ignore_errors=True)

    def _open(self, route: Route) -> bool:
        rtmixer, (listen, speak, rate) = library("rtmixer"), route
        self.route, self.mixer, self.buffering = route, None, max(self._least_latency, route.latency)
        common = {"samplerate": rate, "latency": self.buffering, "qsize": 64}
        try:
            if listen and speak:
                devices, channels = (listen.number, speak.number), (self._channels, 1)
                self.mixer = rtmixer.MixerAndRecorder(device=devices, channels=channels, **common)
            elif listen:
                self.mixer = rtmixer.Recorder(device=listen.number, channels=self._channels, **common)
            elif speak:
                self.mixer = rtmixer.Mixer(device=speak.number, channels=1, **common)
            if listen:
                self._ring = rtmixer.RingBuffer(4 * self._channels, RING_FRAMES)
                self.recording = self.mixer.record_ringbuffer(self._ring)
                self._resampler = library("soxr").ResampleStream(rate, RATE, self._channels, quality="LQ")
            self.mixer.start()
        except (portaudio().PortAudioError, ValueError):
            if self.mixer:
                self.mixer.close(ignore_errors=True)
            return False
        self.in_use = {direction: end.name for direction, end in zip(DIRECTIONS, (listen, speak), strict=True) if end}
        return True
