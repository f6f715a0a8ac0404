"""The host's sounds. Each has its own shape, so that none is told from another by pitch alone."""

import numpy as np

from voice_game.audio.clock import RATE, Samples, frames


def _notes(*pitches: float, each: float, level: float = 0.3) -> Samples:
    time = np.arange(frames(each)) / RATE
    envelope = np.minimum(1, time / 0.004) * (1 - time / each) ** 2
    waves = [np.sin(2 * np.pi * pitch * time) + 0.3 * np.sin(4 * np.pi * pitch * time) for pitch in pitches]
    return np.concatenate([level * envelope * wave for wave in waves]).astype(np.float32)


def _sweep(seconds: float) -> Samples:
    """Every pitch in turn, which is what measuring the round trip needs."""
    time = np.linspace(0, 1, frames(seconds))
    phase = np.cumsum(300 * 12**time) / RATE
    return (0.2 * np.sin(2 * np.pi * phase) * np.sin(np.pi * time)).astype(np.float32)


OPENING = np.append(_sweep(0.25), _notes(784, 1047, each=0.12))
WIN = _notes(784, 1175, each=0.09)
TIE = _notes(523, 523, 523, each=0.09)
TIME_UP = _notes(392, 294, each=0.16)
LAST_SECONDS = _notes(660, 0, 660, each=0.05, level=0.15)
BELL_OPEN = _notes(1319, each=0.22)
FANFARE = _notes(523, 659, 784, 1047, 784, 1047, each=0.11)
COUNT = _notes(440, each=0.2)
MARKER = _notes(1568, each=0.04, level=0.08)
TICK = _notes(880, each=0.06)
FIFTH_TICK = _notes(1175, 1175, each=0.04)
CUE = _notes(1047, 1319, 1568, each=0.03, level=0.2)  # it fits in the breath before a word
CLOSING = _notes(880, 659, 440, each=0.12)
BY_NAME = {"opening": OPENING, "win": WIN, "tie": TIE, "time_up": TIME_UP, "bell_open": BELL_OPEN, "fanfare": FANFARE}
