"""A stream backed by arrays: a whole game runs through it faster than real time, the same way every time."""

from collections.abc import Sequence

import numpy as np

from voice_game.audio.clock import BLOCK, Samples, frames, silence
from voice_game.audio.dropouts import Dropout
from voice_game.audio.stream import Mixdown, Stream

MICROPHONE_HISS = 0.001
ECHO_DELAY = frames(0.1)


class Twin:
    """A room where the loudspeaker is heard by the microphone, through the impulse response `echo`."""

    has_microphone = has_loudspeaker = True
    stalled = False
    latency = backlog = 0
    dropouts: Sequence[Dropout] = ()

    def __init__(self, echo: Samples | None = None, *, taping: bool = False) -> None:
        self.now = 0
        self.tape: list[Samples] = []  # with `taping`, the room as a listener would hear it
        self._taping = taping
        self._echo = np.append(silence(ECHO_DELAY), np.float32(0.5)) if echo is None else echo
        self._relay: Stream | None = None  # a real stream that sets the pace, and plays all that is in the room
        self._host, self._echoes, self._players = Mixdown(), Mixdown(), Mixdown()
        self._cued: list[tuple[Samples, int]] = []
        self._quiet_at = 0
        self._dice = np.random.default_rng(0)

    def relay_to(self, relay: Stream) -> None:
        self._relay = relay

    def speak(self, sound: Samples, after: int = 0) -> None:
        """A player's sound, some frames `after` the host has finished what it is saying, or about to say."""
        self._cued.append((sound, after))

    def make(self, sound: Samples, after: int = 0) -> None:
        """A sound in the room, some frames `after` now."""
        self._players.add(self.now + after, sound)
        if self._relay:
            self._relay.play(np.append(silence(after), sound))

    def read(self) -> Samples:
        while self._cued and self.now >= self._quiet_at:
            self.make(*self._cued.pop(0))
        if self._relay:
            self._relay.read()
        players, host = self._players.take(self.now), self._host.take(self.now)
        if not (self.has_microphone or self._taping):
            self.now += BLOCK
            return players[:, None]
        if self._taping:
            self.tape.append(players + host)
        if host.any():
            length = len(self._echo) + BLOCK
            size = 1 << length.bit_length()  # a power of two is several times quicker
            echo = np.fft.irfft(np.fft.rfft(host, size) * np.fft.rfft(self._echo, size), size)[:length]
            self._echoes.add(self.now, echo.astype(np.float32))
        heard = players + self._echoes.take(self.now) + MICROPHONE_HISS * self._dice.standard_normal(BLOCK, np.float32)
        self.now += BLOCK
        return heard[:, None]

    def play(self, sound: Samples) -> int:
        self._host.add(self.now, sound)
        self._quiet_at = self.now + len(sound)
        if self._relay:
            self._relay.play(sound)
        return self.now

    def hush(self) -> None:
        self._host.cut(self.now)
        self._quiet_at = self.now
