"""What the loop needs of a microphone and a loudspeaker. `live` has the real ones, `twin` a pair backed by arrays."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from voice_game.audio.clock import BLOCK, Samples, silence
from voice_game.audio.dropouts import Dropout

REACH = 16  # frames that the delay filter spans on each side of its centre


def delay_by(fraction: float) -> Samples:
    """A filter that delays by REACH frames and this `fraction` of one."""
    taps = np.sinc(np.arange(-REACH, REACH + 1) - fraction) * np.hanning(2 * REACH + 1)
    return np.asarray(taps, np.float32)


class Stream(Protocol):
    has_microphone: bool
    has_loudspeaker: bool
    latency: int  # frames there and back, as far as the devices will say
    stalled: bool  # the devices have stopped; the clock runs on, over silence

    @property
    def backlog(self) -> int:
        """Frames that have been heard, and are waiting to be read."""

    def read(self) -> Samples:
        """Wait for the next block: one column for each microphone."""

    def play(self, sound: Samples) -> float:
        """Start a sound at once, and return where it starts: between two frames, if the device has another rate."""

    def hush(self) -> None:
        """Stop every sound."""

    @property
    def dropouts(self) -> Sequence[Dropout]:
        """Where the latest sound has so far broken up, for long enough to be noticed."""


class Mixdown:
    """Sounds laid on the clock, taken off it a block at a time."""

    def __init__(self) -> None:
        self._sounds: list[tuple[int, Samples]] = []

    def add(self, start: float, sound: Samples) -> None:
        """`start` keeps its fraction: if it is half a frame out, the high notes of an echo cannot be cancelled."""
        whole = int(start)
        if start != whole:
            whole, sound = whole - REACH, np.convolve(sound, delay_by(start - whole))
        self._sounds.append((whole, sound))

    def cut(self, frame: int) -> None:
        self._sounds = [(start, sound[: frame - start]) for start, sound in self._sounds if start < frame]

    def take(self, frame: int) -> Samples:
        block = silence(BLOCK)
        for start, sound in self._sounds:
            part = sound[max(0, frame - start) : max(0, frame + BLOCK - start)]
            offset = max(0, start - frame)
            block[offset : offset + len(part)] += part
        self._sounds = [(start, sound) for start, sound in self._sounds if start + len(sound) > frame + BLOCK]
        return block
