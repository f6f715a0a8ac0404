"""The real devices: one sounddevice stream with rtmixer's C callback, so that Python cannot make it drop sound.

The clock is the count of frames read. It runs on at real-time pace without a microphone, and across a reopening.
"""

import atexit
import contextlib
import itertools
import threading
import time
from typing import Any

import numpy as np
import soxr

from voice_game.audio.clock import BLOCK, RATE, Samples, frames
from voice_game.audio.devices import DIRECTIONS, Direction, Route, portaudio, routes
from voice_game.basics.errors import Problem

LATENCY = 0.05  # seconds each way: less drops out on a busy machine
RING_FRAMES = 2**21  # over 40 seconds: a ring buffer that fills ends its recording
STALLED_AFTER = 1.5  # seconds with no progress: unplugging raises no event
REOPEN_EVERY = 2.0  # seconds
POLL = 0.004  # seconds


class Live:
    def __init__(
        self, microphones: int = 1, *, microphone: str = "", loudspeaker: str = "", latency: float = LATENCY
    ) -> None:
        """Opens what it can of a loudspeaker and of `microphones` channels. An empty name is the system's device."""
        self.has_microphone = self.has_loudspeaker = self.stalled = False
        self.latency = 0
        self.in_use: dict[Direction, str] = {}
        self.passed_over: dict[Direction, str] = {}  # named, but the system's device had to stand in
        self._channels, self._buffering = max(1, microphones), latency
        self._mixer: Any = None
        self._stuck = False  # a stream would not close, so PortAudio must not be restarted
        self._latest: Any = None  # the action that plays the latest sound
        self._sounds: list[Any] = []
        self._now = 0
        self._heard = np.zeros((0, self._channels), np.float32)
        self._epoch = self._tried_at = time.monotonic()  # the epoch is the wall time of frame 0
        self._sounddevice = portaudio()
        self.has_portaudio = bool(self._sounddevice)
        sources: list[str | None] = list(dict.fromkeys([microphone, ""])) if microphones else []
        sinks: list[str | None] = list(dict.fromkeys([loudspeaker, ""]))
        # Try the named devices, then the system's, and only then go without one.
        wishes = sorted(itertools.product([*sources, None], [*sinks, None]), key=lambda wish: wish.count(None))
        # Kept for reopening: a headset that is unplugged is waited for, not swapped unannounced.
        self._names = next((wish for wish in wishes if self._open(*wish)), (None, None))
        self.has_microphone, self.has_loudspeaker = (name is not None for name in self._names)
        for direction, wanted, opened in zip(DIRECTIONS, (microphone, loudspeaker), self._names, strict=True):
            if wanted and opened == "":
                self.passed_over[direction] = wanted
        if microphones > 1 and (not self.has_microphone or "input" in self.passed_over):
            self.close()
            raise Problem(f"Cannot open {microphones} channel(s) on {microphone or 'the default microphone'}.")

    def _open(self, microphone: str | None, loudspeaker: str | None) -> bool:
        return any(map(self._open_route, routes(microphone, loudspeaker)))

    def _open_route(self, route: Route) -> bool:
        import rtmixer  # late, because without PortAudio the import itself fails

        listen, speak, self._rate = route
        common = {"samplerate": self._rate, "latency": self._buffering, "qsize": 64}
        try:
            if listen and speak:
                self._mixer = rtmixer.MixerAndRecorder(
                    device=(listen.number, speak.number), channels=(self._channels, 1), **common
                )
            elif listen:
                self._mixer = rtmixer.Recorder(device=listen.number, channels=self._channels, **common)
            elif speak:
                self._mixer = rtmixer.Mixer(device=speak.number, channels=1, **common)
            if listen:
                self._ring = rtmixer.RingBuffer(4 * self._channels, RING_FRAMES)
                self._recording = self._mixer.record_ringbuffer(self._ring)
                self._resampler = soxr.ResampleStream(self._rate, RATE, self._channels, quality="LQ")
            self._mixer.start()
        except (self._sounddevice.PortAudioError, ValueError):
            self.close()
            return False
        self.in_use = {direction: end.name for direction, end in zip(DIRECTIONS, (listen, speak), strict=True) if end}
        self.latency = frames(float(np.sum(self._mixer.latency)))
        self._opened_at = self._now + len(self._heard)
        self._epoch = time.monotonic() - self._now / RATE
        self._captured_at = time.monotonic()
        return True

    def close(self) -> None:
        mixer, self._mixer, self._latest, self._sounds = self._mixer, None, None, []
        if mixer:
            # PortAudio can wait for ever on a device that has gone. Then it is left alone, at exit too.
            closer = threading.Thread(target=mixer.close, kwargs={"ignore_errors": True}, daemon=True)
            closer.start()
            closer.join(STALLED_AFTER)
            if closer.is_alive():
                self._stuck = True
                atexit.unregister(self._sounddevice._exit_handler)

    @property
    def backlog(self) -> int:
        captured = self._ring.read_available * RATE // self._rate if self._mixer and self.has_microphone else 0
        return int(captured) + len(self._heard)

    def read(self) -> Samples:
        self._watch()
        while self._mixer and self.has_microphone and len(self._heard) < BLOCK:
            if self._ring.read_available:
                captured = np.frombuffer(self._ring.read(), np.float32).reshape(-1, self._channels)
                self._heard = np.concatenate([self._heard, self._resampler.resample_chunk(captured)])
                self._captured_at, self.stalled = time.monotonic(), False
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
        """Give up a stream that has stopped, and keep trying to open it again."""
        now = time.monotonic()
        if self._mixer and not self._is_running(now):
            self.close()
            self.stalled, self._tried_at = True, now
            self._epoch = time.monotonic() - self._now / RATE
        elif self.stalled and not self._mixer and now - self._tried_at > REOPEN_EVERY:
            if not self._stuck:
                with contextlib.suppress(self._sounddevice.PortAudioError):
                    self._sounddevice._terminate()  # the only way to refresh PortAudio's list of devices
                with contextlib.suppress(self._sounddevice.PortAudioError):
                    self._sounddevice._initialize()
            self._tried_at = time.monotonic()
            if self._open(*self._names) and not self.has_microphone:
                self.stalled = False

    def _is_running(self, now: float) -> bool:
        if not self.has_microphone:
            return bool(self._mixer.active)
        return bool(self._ring.read_available or len(self._heard) >= BLOCK or now - self._captured_at < STALLED_AFTER)

    def play(self, sound: Samples) -> float:
        if not self._mixer or not self.has_loudspeaker or not len(sound):
            return self._now
        self._sounds = [action for action in self._sounds if action in self._mixer.actions]
        try:
            # No start time: those rest on timestamps that many host APIs get wrong.
            self._latest = self._mixer.play_buffer(soxr.resample(sound, RATE, self._rate).clip(-1, 1), 1)
        except RuntimeError:  # the queue is full, so the stream has stopped, which `read` will notice
            self._latest = None
            return self._now
        self._sounds.append(self._latest)
        if not self.has_microphone:
            return frames(time.monotonic() - self._epoch)
        return self._opened_at + self._start_of(self._latest) * RATE / float(self._rate)

    def _start_of(self, action: Any) -> int:
        """Where a sound began: frames recorded minus frames played. Read until two agree, as a callback moves both."""
        start, deadline = None, time.monotonic() + STALLED_AFTER
        while time.monotonic() < deadline:
            before, start = start, self._recording.done_frames - action.done_frames
            if action.done_frames and start == before:
                break
            time.sleep(POLL / 4)
        return int(start or 0)

    def hush(self) -> None:
        with contextlib.suppress(RuntimeError):
            for action in self._sounds:
                if action in self._mixer.actions:
                    self._mixer.cancel(action)

    def played_whole(self) -> bool:
        return not self.has_loudspeaker or (self._latest is not None and not self._latest.stats.output_underflows)
