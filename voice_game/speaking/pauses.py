"""Speech engines pause at each comma and full stop as if reading a book. A short line is clear without that."""

import numpy as np

from voice_game.audio.clock import Samples, frames

LONGEST_PAUSE = frames(0.08)  # about as long as the hush inside a word
SILENT_BELOW = 0.012  # a share of the peak


def with_short_pauses(clip: Samples) -> Samples:
    """Each long pause loses its middle."""
    loud = np.flatnonzero(np.abs(clip) > SILENT_BELOW * np.abs(clip).max(initial=0))
    kept = np.ones(len(clip), bool)
    for gap in np.flatnonzero(np.diff(loud) > LONGEST_PAUSE):
        kept[loud[gap] + LONGEST_PAUSE // 2 : loud[gap + 1] - LONGEST_PAUSE // 2] = False
    return clip[kept]
