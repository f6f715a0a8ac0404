"""How loud this table speaks, and how loud the talk behind it is: what a voice in front has to stand out from."""

from collections import deque
from collections.abc import Iterable

import numpy as np

from voice_game.audio.clock import BLOCK, frames

PEAKS_KEPT = 32
QUIETER_VOICES = 25  # the percentile of the players' peaks that is taken as the table's level
UNDER_TABLE = 6.0  # dB: talk 10 dB under the answers seldom peaks above this
OVER_TALK = 5.0  # dB over the upper quartile of the talk, which is about where its syllables peak
CLEAR_OF_TABLE_GATE, CLEAR_OF_TALK_GATE = (
    2.0,
    5.0,
)  # dB; the second is more, or a stressed word would leave its sentence
MEMORY = frames(10) // BLOCK  # blocks
TALK_FILLS = 0.6  # of those: a string of wrong answers does not reach it
TALK_PAUSE = frames(1.2) // BLOCK  # blocks; after this long the talk has stopped


class Levels:
    def __init__(self, peaks: Iterable[float] = ()) -> None:
        self.peaks = deque(peaks, PEAKS_KEPT)  # of what the players have lately said to the host
        # Each block's level, if it held speech. There is spare, for when a player's blocks are taken out.
        self._room: deque[float] = deque([np.nan] * MEMORY, 2 * MEMORY)

    def heed(self, peak: float, since: int = 0) -> None:
        """A player said something this loud to the host. So the last `since` frames were not the room's talk."""
        self.peaks.append(peak)
        for _ in range(min(since // BLOCK, len(self._room))):
            self._room.pop()
        self._room.extendleft([np.nan] * (MEMORY - len(self._room)))

    def note(self, level: float, *, speech: bool) -> None:
        self._room.append(level if speech else np.nan)

    def talk(self) -> float | None:
        """The level that the talk in the room peaks at, if there is any just now."""
        room = np.array(self._room)[-MEMORY:]
        speech = np.isfinite(room)
        if speech.mean() < TALK_FILLS or not speech[-TALK_PAUSE:].any():
            return None
        return float(np.percentile(room[speech], 75)) + OVER_TALK

    @property
    def has_speech_lately(self) -> bool:
        return bool(np.isfinite(np.array(self._room)[-TALK_PAUSE:]).any())

    def gates(self, talk: float | None) -> list[tuple[float, float]]:
        """Levels that part a voice in front from what is behind it, each with the peak that it takes to use it."""
        gates = [] if talk is None else [(talk, talk + CLEAR_OF_TALK_GATE)]
        return [*gates, (self.faint, self.faint + CLEAR_OF_TABLE_GATE)] if self.peaks else gates

    @property
    def faint(self) -> float:
        """Speech that peaks under this is quieter than the players speak to the host."""
        return float(np.percentile(self.peaks, QUIETER_VOICES)) - UNDER_TABLE if self.peaks else -np.inf
