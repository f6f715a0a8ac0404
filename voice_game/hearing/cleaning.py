"""Making a sound fit for the recogniser. Voices are matched on the sound as it came."""

import numpy as np

from voice_game.audio.clock import BLOCK, Samples, frames
from voice_game.hearing.spectra import SILENCE, decibels, overlap_add, short_spectra

STEP = BLOCK // 2
OVERSUBTRACTION = 1.3
LEAST_KEPT = 0.25  # of any band: silencing one outright makes artefacts
LEAST_ROOM = 6 * BLOCK  # with less sound from before the speech, the noise cannot be told from the voice
MOST_GAIN = 100.0
RAMP = frames(0.02)
MARGIN = frames(0.08)  # of hiss, on each side
HISS = 0.005  # of the voice's level: Vosk mishears a word between stretches of exact zeros


def without_noise(samples: Samples, room: Samples) -> Samples:
    """With the steady noise that is heard in `room` turned down. Vosk loses last consonants in it."""
    if len(room) < LEAST_ROOM:
        return samples
    heard = np.abs(short_spectra(room, STEP)[2:-2]) ** 2
    total = heard.sum(axis=1)
    noise = heard[total <= np.percentile(total, 70)].mean(axis=0)  # the rest may be the word's start
    spectra = short_spectra(samples, STEP)
    power = np.pad(np.abs(spectra) ** 2, ((1, 0), (1, 1)), "edge")
    power = (power[:, :-2] + power[:, 1:-1] + power[:, 2:]) / 3  # smoothed across the bands, and then in time
    kept = 1 - OVERSUBTRACTION * noise / (0.6 * power[1:] + 0.4 * power[:-1] + 1e-12)
    return overlap_add(spectra * kept.clip(LEAST_KEPT), STEP)[: len(samples)]


def framed(samples: Samples, level: float) -> Samples:
    """With its loudest block at an RMS of `level`, soft edges, and a MARGIN on each side."""
    gain = min(MOST_GAIN, level / 10 ** (decibels(samples).max(initial=SILENCE) / 20))
    from_edge = np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1])
    padded = np.pad(gain * samples * np.minimum(1, from_edge / RAMP), MARGIN)
    hiss = np.random.default_rng(0).normal(0, HISS * level, len(padded))  # seeded, so that a turn replays alike
    return np.asarray(padded + hiss, np.float32)
