"""What the loop needs of a microphone and a loudspeaker. `live` has the real ones, `twin` a pair backed by arrays."""

from typing import Protocol

from voice_game.audio.clock import BLOCK, Samples, silence


class Stream(Protocol):
    has_microphone: bool
    has_loudspeaker: bool
    latency: int  # frames there and back, as far as the devices will say
    stalled: bool  # the devices have stopped; the clock runs on, over silence

    def read(self) -> Samples:
        """Wait for the next block: one column for each microphone."""

    def play(self, sound: Samples) -> int:
        """Start a sound at once, and return the frame where it starts."""

    def hush(self) -> None:
        """Stop every sound."""

    def played_whole(self) -> bool:
        """Whether the latest sound has so far gone out without a dropout."""


class Mixdown:
    """Sounds laid on the clock, taken off it a block at a time."""

    def __init__(self) -> None:
        self._sounds: list[tuple[int, Samples]] = []

    def add(self, start: int, sound: Samples) -> None:
        self._sounds.append((start, sound))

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
