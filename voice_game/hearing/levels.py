"""How loud this table speaks, and how loud the talk behind it is: what a voice in front has to stand out from."""

import math
from collections import deque
from collections.abc import Iterable
from itertools import islice

import numpy as np

from voice_game.audio.clock import BLOCK, frames

PEAKS_KEPT = 32
QUIETER_VOICES = 25  # the percentile of the players' peaks that is taken as the table's level
UNDER_TABLE = 6.0  # dB under the table's level: talk that is 10 dB under the answers seldom peaks higher
OVER_TALK = 5.0  # dB over the upper quartile of the talk, which is about where its syllables peak
CLEAR_OF_TABLE_GATE = 2.0  # dB by which speech must peak above a gate for that gate to be used
CLEAR_OF_TALK_GATE = 5.0  # the same; with less, a stressed word would be cut out of its sentence
MEMORY = frames(10) // BLOCK  # blocks
TALK_FILLS = 0.6  # it is talk when this share of those is speech, which a run of wrong answers never reaches
# Early on, the players' replies leave too little of the room to fill that. Then talk must be this long and unbroken.
SHORTEST_TALK, UNBROKEN = frames(4) // BLOCK, 0.9
TALK_PAUSE = frames(1.2) // BLOCK  # blocks; after this long the talk has stopped


class Levels:
    def __init__(self, peaks: Iterable[float] = ()) -> None:
        self.peaks = deque(peaks, PEAKS_KEPT)  # of what the players have lately said to the host
        # The latest blocks, each with its frame, and its level, or NaN if it held no speech.
        self._recent: deque[tuple[int, float]] = deque(maxlen=2 * MEMORY)
        self._has_heard_a_reply = False

    def heed(self, peak: float, spoken: range = range(0)) -> None:
        """A player said something this loud to the host. So the `spoken` frames were not the room's talk."""
        self.peaks.append(peak)
        self._has_heard_a_reply |= bool(spoken)
        self._recent = deque((block for block in self._recent if block[0] not in spoken), self._recent.maxlen)

    def note(self, frame: int, level: float, *, speech: bool) -> None:
        self._recent.append((frame, level if speech else math.nan))

    def talk(self) -> float | None:
        """The level that the talk in the room peaks at, if there is any just now."""
        speech = self._speech_in(MEMORY)
        is_unbroken = self._has_heard_a_reply and len(speech) >= max(SHORTEST_TALK, UNBROKEN * len(self._recent))
        if not (is_unbroken or len(speech) >= TALK_FILLS * MEMORY) or not self.has_speech_lately:
            return None
        return float(np.percentile(speech, 75)) + OVER_TALK

    @property
    def has_speech_lately(self) -> bool:
        return bool(self._speech_in(TALK_PAUSE))

    def _speech_in(self, blocks: int) -> list[float]:
        return [level for _, level in islice(reversed(self._recent), blocks) if not math.isnan(level)]

    def gates(self, talk: float | None) -> list[tuple[float, float]]:
        """Pairs of a gate, the level that parts a voice from what is behind it, and the peak needed to use it."""
        gates = [] if talk is None else [(talk, talk + CLEAR_OF_TALK_GATE)]
        return [*gates, (self.faint, self.faint + CLEAR_OF_TABLE_GATE)] if self.peaks else gates

    @property
    def faint(self) -> float:
        """Speech that peaks under this is quieter than the players speak to the host."""
        return float(np.percentile(self.peaks, QUIETER_VOICES)) - UNDER_TABLE if self.peaks else -np.inf
