"""The one clock. Every time in the game is a count of frames, and sound moves in blocks."""

import numpy as np
from numpy.typing import NDArray

RATE = 16000  # frames a second: what all three speech models take
BLOCK = 512  # frames: the size that Silero, the speech detector, takes

Samples = NDArray[np.float32]  # in [-1, 1]; sound from the microphones has a column for each


def frames(seconds: float) -> int:
    return round(seconds * RATE)


def silence(length: int) -> Samples:
    return np.zeros(length, np.float32)
