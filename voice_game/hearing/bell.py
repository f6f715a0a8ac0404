"""A real bell: a sudden, high, pure tone that holds its pitch as it fades. A voice moves, and a clink dies at once."""

from collections import deque

import numpy as np

from voice_game.audio.clock import BLOCK, RATE, Samples

LOWEST_BIN = 700 * BLOCK // RATE
RINGS_FOR = 9  # blocks
BEFORE = 3  # blocks of what was there before the strike
RISE = 30  # how many times louder the bell's pitch must be than before the strike
PURITY = 0.3  # the least share of all the energy that must be at the bell's pitch
UNDERTONE = 0.05  # the most energy that may come in under 700 Hz, as a share of that at the bell's pitch
WINDOW = np.hanning(BLOCK)


class BellListener:
    def __init__(self) -> None:
        self._spectra: deque[np.ndarray] = deque(maxlen=BEFORE + 1 + RINGS_FOR)

    def hear(self, frame: int, block: Samples) -> int | None:
        """The frame where a bell was struck, once it has rung long enough to be sure."""
        self._spectra.append(np.convolve(np.abs(np.fft.rfft(block * WINDOW)) ** 2, np.ones(3), "same"))
        if len(self._spectra) < BEFORE + 1 + RINGS_FOR:
            return None
        spectra = np.array(self._spectra)
        before, ringing = spectra[:BEFORE], spectra[-RINGS_FOR:]
        pitch = LOWEST_BIN + int(ringing.min(axis=0)[LOWEST_BIN:].argmax())
        sudden = ringing[:, pitch].min() > RISE * before[:, pitch].mean()
        pure = np.median(3 * ringing[:, pitch] / (ringing.sum(axis=1) + 1e-12)) > PURITY
        # A high voice can hold one harmonic as long, but its fundamental comes with it.
        low = ringing[:, :LOWEST_BIN].max(axis=1).mean() - before[:, :LOWEST_BIN].max(axis=1).mean()
        if not (sudden and pure and low < UNDERTONE * ringing[:, pitch].mean()):
            return None
        self._spectra.clear()
        return frame - RINGS_FOR * BLOCK
