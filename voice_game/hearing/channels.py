"""A microphone each. Every microphone hears every voice, but its owner's loudest: that is enough to part them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voice_game.audio.clock import BLOCK, Samples, frames
from voice_game.hearing.spectra import overlap_add, short_spectra

STEP = 128
SMOOTHING = 5  # spectra
SPILL = 2.0  # a microphone's own sound is what it has beyond this many times the next loudest's power
SPOKE = 10 ** (-11 / 10)  # of the loudest microphone's own power; under this it holds only spill
BEGAN = 10 ** (-18 / 10)  # of a microphone's own peak
LEAST_KEPT = 0.2  # of any band: deeper holes garble the word
FADE = frames(0.25)


class Share(NamedTuple):
    channel: int
    start: int  # frames into the recording
    end: int
    samples: Samples  # the whole recording, with the other voices turned down


def separate(microphones: Samples) -> Iterator[Share]:
    """The microphones whose owners spoke."""
    spectra = short_spectra(microphones, STEP)
    power = np.abs(spectra) ** 2
    own = (power - SPILL * np.sort(power, axis=1)[:, -2:-1]).clip(0).sum(axis=2)
    own = sliding_window_view(own, SMOOTHING, axis=0).mean(axis=2)
    lag = BLOCK // 2 - SMOOTHING // 2 * STEP
    for channel in np.flatnonzero(own.max(axis=0) > SPOKE * own.max()):
        start, end = np.flatnonzero(own[:, channel] > BEGAN * own[:, channel].max())[[0, -1]] * STEP - lag
        mask = power[:, channel] / (power.max(axis=1) + 1e-12)
        samples = overlap_add(spectra[:, channel] * mask.clip(LEAST_KEPT), STEP)[: len(microphones)]
        samples[end + FADE :] *= LEAST_KEPT  # or the spill of a longer word would be heard as this player's
        yield Share(int(channel), max(0, int(start)), int(end), samples)
