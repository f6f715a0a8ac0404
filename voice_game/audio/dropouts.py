"""Where a sound broke up, and for how long. PortAudio says only that it did."""

import math
from typing import NamedTuple

from voice_game.audio.clock import frames

NOTICEABLE = 0.04  # seconds: a shorter dropout is a click, which hides no sound of a word
WINDOW = 0.3  # seconds: longer than a device's buffer
DRIFT = 0.001  # by which a device's clock may run slow


class Dropout(NamedTuple):
    """It fell between these two frames of the sound."""

    start: int
    end: int


class Dropouts:
    """Those of one sound. A dropout's length is how much further the sound lags behind the wall clock after it.

    A device takes sound in bursts, so only the least lag counts. It may also report a dropout a little late.
    """

    def __init__(self) -> None:
        self.found: list[Dropout] = []  # the noticeable ones
        self._lag = self._lag_since = math.inf  # before any dropout that is being measured, and since it
        self._wall = self._on_time_until = self._measured_at = 0.0
        self._underflows = 0
        self._measuring: Dropout | None = None

    def follow(self, wall: float, played: float, underflows: int) -> None:
        """The wall clock, the seconds of the sound that the device has taken, and how often it has run dry."""
        lag = wall - played
        if underflows > self._underflows:
            self._measured_at = self._measured_at if self._measuring else wall + WINDOW
            self._measuring, self._lag_since = Dropout(frames(self._on_time_until), frames(played)), lag
        if not self._measuring:
            self._lag = min(self._lag + DRIFT * (wall - self._wall), lag)
            self._on_time_until = played if lag < self._lag + NOTICEABLE / 2 else self._on_time_until
        self._lag_since, self._wall, self._underflows = min(self._lag_since, lag), wall, underflows
        if self._measuring and wall >= self._measured_at:
            if self._lag_since - self._lag >= NOTICEABLE:
                self.found.append(self._measuring)
            self._measuring, self._lag, self._on_time_until = None, self._lag_since, played
