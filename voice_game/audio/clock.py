"""The one clock. Every time in the game is a count of frames, and sound moves in blocks."""

import numpy as np
from numpy.typing import NDArray

RATE = 16000  # frames a second: what all three speech models take
BLOCK = 512  # frames: what Silero takes

Samples = NDArray[np.float32]  # in [-1, 1]; from the microphones, one column each


def frames(seconds: float) -> int:
    return round(seconds * RATE)


def silence(length: int) -> Samples:
    return np.zeros(length, np.float32)
