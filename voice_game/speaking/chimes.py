"""The host's sounds. Each has its own shape, so that none is told from another by pitch alone."""

import numpy as np

from voice_game.audio.clock import RATE, Samples, frames


def _notes(*pitches: float, each: float, level: float = 0.25) -> Samples:
    """Like a wooden bar: the overtone dies first. Each note rises from nothing and ends in nothing, so none clicks."""
    time = np.arange(frames(each)) / RATE
    envelope, overtone = np.minimum(1, time / 0.004) * (1 - time / each) ** 2, 0.3 * np.exp(-time / 0.05)
    waves = [np.sin(2 * np.pi * pitch * time) + overtone * np.sin(4 * np.pi * pitch * time) for pitch in pitches]
    return np.concatenate([level * envelope * wave for wave in waves]).astype(np.float32)


def _sweep(seconds: float) -> Samples:
    """Every pitch in turn, which is what measuring the round trip needs."""
    time = np.linspace(0, 1, frames(seconds))
    phase = np.cumsum(300 * 12**time) / RATE
    return (0.2 * np.sin(2 * np.pi * phase) * np.sin(np.pi * time)).astype(np.float32)


def _tune(*notes: tuple[float, float, float]) -> Samples:
    """Each is a start, a pitch and a length, in seconds and hertz. They may ring on under each other."""
    tune = np.zeros(max(frames(start) + frames(length) for start, _, length in notes), np.float32)
    for start, pitch, length in notes:
        tune[frames(start) :][: frames(length)] += _notes(pitch, each=length, level=0.12)
    return tune


OPENING = np.append(_sweep(0.25), _notes(784, 1047, each=0.12))
WIN = _notes(784, 1175, each=0.05)
TIE = _notes(523, 523, 523, each=0.09)
TIME_UP = _notes(392, 294, each=0.16)
LAST_SECONDS = _notes(660, 0, 660, each=0.05, level=0.15)
BELL_OPEN = _notes(1319, each=0.22)
FINALE = _tune(
    (0, 392, 0.2), (0.1, 523, 0.2), (0.2, 659, 0.2), (0.3, 784, 0.3), (0.3, 262, 0.3),
    (0.5, 698, 0.2), (0.6, 587, 0.2), (0.6, 196, 0.2),
    (0.7, 1047, 0.45), (0.7, 659, 0.45), (0.7, 262, 0.45),
)  # fmt: skip
COUNT = _notes(440, each=0.2)
MARKER = _notes(1568, each=0.04, level=0.08)
TICK = _notes(880, each=0.06)
FIFTH_TICK = _notes(1175, 1175, each=0.04)
CUE = _notes(1047, 1319, 1568, each=0.03, level=0.2)  # it fits in the breath before a word
CLOSING = _notes(880, 659, 440, each=0.12)
BY_NAME = {"opening": OPENING, "win": WIN, "tie": TIE, "time_up": TIME_UP, "bell_open": BELL_OPEN, "finale": FINALE}
