"""A list laid on the clock as one sound, so that nothing can come between its words."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from voice_game.audio.clock import Samples, frames, silence
from voice_game.basics.errors import Problem
from voice_game.speaking import chimes
from voice_game.speaking.synthesiser import Mute, Synthesiser
from voice_game.words.folding import fold

PACES = (0.5, 10.0)  # seconds a word
LONGEST_LIST = 200  # words
BREATH = frames(0.1)  # of quiet before the next word
FASTEST = 2.2  # times the usual speed: beyond it nobody can follow
COUNTS = 3  # chimes of the count-in, a second apart: enough for a sleeping Bluetooth speaker to wake
WAKING_HUM = 0.004  # played under the count-in, because silence would not wake that speaker
MARK_EVERY = 5  # words


class Reading(NamedTuple):
    sound: Samples
    onsets: list[int]
    slot: int  # frames for each word
    lengths: Sequence[int] = ()  # of each word's sound

    def has_a_word_between(self, start: int, end: int) -> bool:
        words = zip(self.onsets, self.lengths, strict=False)
        return any(onset <= end and start < onset + length for onset, length in words)


def check_list(words: Sequence[str], pace: float) -> None:
    if not PACES[0] <= pace <= PACES[1]:
        least, most = (f"{each:g}" for each in PACES)
        sentence = f"A pace of {pace:g} seconds a word cannot be met: choose from {least} to {most}."
        raise Problem(sentence, "bad_pace", least=least, most=most)
    if not words:
        raise Problem("The list is empty: give at least one word.", "empty_list")
    if len(words) > LONGEST_LIST:
        sentence = f"The list has {len(words)} words, and the limit is {LONGEST_LIST}."
        raise Problem(sentence, "long_list", count=len(words), limit=LONGEST_LIST)
    for word in words:
        if not fold(word):
            raise Problem(f"{word!r} cannot be read aloud: take it off the list.", "unsayable", word=word)


def fitted(synthesiser: Synthesiser, word: str, pace: float, speed: float = 1.0) -> Samples:
    """The word's clip, as near to a slow `speed` as the pace allows. The engine changes speed, so nothing is cut."""
    longest, speed = frames(pace) - BREATH, min(1.0, speed)
    while len(clip := synthesiser.clip(word, speed)) > longest:
        if speed >= FASTEST:
            raise Problem(f"{word[:60]!r} cannot be said in {pace:g} seconds: shorten it, or choose a slower pace.")
        speed = min(FASTEST, 1.03 * speed * len(clip) / longest)
    return clip


def lay_out(
    synthesiser: Synthesiser,
    words: Sequence[str],
    pace: float,
    *,
    speed: float = 1.0,
    markers: bool = True,
    cued: Collection[int] = (),
    bare: bool = False,
) -> Reading:
    """A chime goes before the word of each `cued` box. The markers are then left out, or they would be taken for it."""
    reading = silent_reading(words, pace, bare=bare)
    clips, onsets = [fitted(synthesiser, word, pace, speed) for word in words], reading.onsets
    parts = list(zip(onsets, clips, strict=True))
    parts += [(onsets[box - 1] - BREATH, chimes.CUE) for box in cued]
    if markers and not (bare or cued):
        parts += [(onset - BREATH, chimes.MARKER) for onset in onsets[MARK_EVERY::MARK_EVERY]]
    return _mixed(reading, parts, bare=bare)._replace(lengths=list(map(len, clips)))


def beat(boxes: int, pace: float, *, markers: bool = True, cued: Collection[int] = ()) -> Reading:
    """A tick for each word that a player is to read."""
    reading, parts = silent_reading(["tick"] * boxes, pace), []
    for box, onset in enumerate(reading.onsets, 1):
        is_marked = markers and not cued and box > 1 and box % MARK_EVERY == 1
        parts.append((onset, chimes.CUE if box in cued else chimes.FIFTH_TICK if is_marked else chimes.TICK))
    return _mixed(reading, parts)


def _mixed(reading: Reading, parts: list[tuple[int, Samples]], *, bare: bool = False) -> Reading:
    sound = reading.sound
    if not bare:
        hum = (WAKING_HUM * np.sin(np.arange(reading.onsets[0] - BREATH) / 20)).astype(np.float32)
        parts = [*parts, (0, hum), *((frames(second), chimes.COUNT) for second in range(COUNTS))]
        sound = np.append(sound, chimes.CLOSING)
    for start, part in parts:
        sound[start : start + len(part)] += part
    return reading._replace(sound=sound)


def silent_reading(words: Sequence[str], pace: float, *, bare: bool = False) -> Reading:
    """The timing alone, which is enough for a table that reads from a screen. With `bare`, there is no count-in."""
    check_list(words, pace)
    slot, first = frames(pace), 0 if bare else frames(COUNTS)
    return Reading(silence(first + len(words) * slot), [first + index * slot for index in range(len(words))], slot)


def rehearse(synthesiser: Synthesiser, words: Sequence[str], pace: float, speed: float) -> None:
    """Fill the cache ahead of a reading. Whatever goes wrong here is reported when the list is laid out."""
    for word in words:
        try:
            fitted(synthesiser, word, pace, speed)
        except Mute:
            return
        except Problem:
            continue
