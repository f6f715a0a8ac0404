"""With a microphone each, every one hears all the voices but its owner's loudest, which is enough to separate them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voice_game.audio.clock import BLOCK, Samples, frames
from voice_game.hearing.spectra import overlap_add, short_spectra

CHANNEL_STEP = 128  # frames from one spectrum to the next
SMOOTHING = 5  # spectra
SPILL = 2.0  # a microphone's own sound is what it has beyond this many times the next loudest's power
SPOKE = 10 ** (-11 / 10)  # its owner spoke if that reaches this share of the loudest own sound
BEGAN = 10 ** (-18 / 10)  # the speech lasts while it is above this share of its own peak
LEAST_KEPT = 0.2  # no band is turned down below this share, because deeper holes garble the word
RINGS_ON = frames(0.25)  # how long after the speech its sound is kept at full level


class OwnSound(NamedTuple):
    channel: int
    start: int  # frames into the recording
    end: int
    samples: Samples  # the whole recording, with the other voices turned down


def separate(microphones: Samples) -> Iterator[OwnSound]:
    """The microphones whose owners spoke."""
    spectra = short_spectra(microphones, CHANNEL_STEP)
    power = np.abs(spectra) ** 2
    own = (power - SPILL * np.sort(power, axis=1)[:, -2:-1]).clip(0).sum(axis=2)
    own = sliding_window_view(own, SMOOTHING, axis=0).mean(axis=2)
    lag = BLOCK // 2 - SMOOTHING // 2 * CHANNEL_STEP
    for channel in np.flatnonzero(own.max(axis=0) > SPOKE * own.max()):
        start, end = np.flatnonzero(own[:, channel] > BEGAN * own[:, channel].max())[[0, -1]] * CHANNEL_STEP - lag
        mask = power[:, channel] / (power.max(axis=1) + 1e-12)
        samples = overlap_add(spectra[:, channel] * mask.clip(LEAST_KEPT), CHANNEL_STEP)[: len(microphones)]
        samples[end + RINGS_ON :] *= LEAST_KEPT  # or the spill of a longer word would be heard as this player's
        yield OwnSound(int(channel), max(0, int(start)), int(end), samples)
