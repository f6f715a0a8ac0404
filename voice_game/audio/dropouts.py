"""Where a sound broke up, and for how long. PortAudio says only that it did."""

from collections import deque
from typing import NamedTuple

from voice_game.audio.clock import frames

NOTICEABLE = 0.04  # seconds: a shorter dropout is a click, which hides no sound of a word
WINDOW = 0.3  # seconds: longer than a device's buffer


class Dropout(NamedTuple):
    """It fell between these two frames of the sound."""

    start: int
    end: int


class Dropouts:
    """Those of one sound. A dropout's length is how much further the sound lags behind the wall clock after it."""

    def __init__(self) -> None:
        self.found: list[Dropout] = []  # the noticeable ones
        # A device takes sound in bursts, so only the least lag in a WINDOW is the true one.
        self._lags: deque[tuple[float, float]] = deque()
        self._played, self._underflows = 0.0, 0
        self._unmeasured: Dropout | None = None
        self._noticed_at = self._lag_before = 0.0

    def follow(self, wall: float, played: float, underflows: int) -> None:
        """The wall clock, the seconds of the sound that the device has taken, and how often it has run dry."""
        if underflows > self._underflows and self._lags:
            if not self._unmeasured:
                self._noticed_at, self._lag_before = wall, self._lag
            start = self._unmeasured.start if self._unmeasured else frames(self._played)
            self._unmeasured = Dropout(start, frames(played))
            self._lags.clear()
        self._played, self._underflows = played, underflows
        self._lags.append((wall, wall - played))
        while self._lags[0][0] < wall - WINDOW:
            self._lags.popleft()
        if self._unmeasured and wall >= self._noticed_at + WINDOW:
            if self._lag - self._lag_before >= NOTICEABLE:
                self.found.append(self._unmeasured)
            self._unmeasured = None

    @property
    def _lag(self) -> float:
        return min(lag for _, lag in self._lags)
