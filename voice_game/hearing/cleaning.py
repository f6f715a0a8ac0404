"""Speech made ready for Vosk as it arrives: steady noise is turned down, and the voice is brought to one level.

Vosk takes a quiet voice for silence, and loses final consonants in noise. Voices are matched on the sound as it came.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voice_game.audio.clock import BLOCK, Samples, silence

STEP = BLOCK // 2
LEVEL = 0.18  # RMS of the loudest block so far
MOST_GAIN = 100.0
OVERSUBTRACTION = 1.3
LEAST_KEPT = 0.25  # of any band: silencing one outright makes artefacts
LEAST_ROOM = 6 * BLOCK  # with less sound from before the speech, the noise cannot be told from the voice
RUN_UP = 8 * BLOCK  # of silence, put before such speech
HISS = 0.001  # RMS: Vosk mishears a word between stretches of exact zeros

_TAPER = np.sqrt(np.hanning(BLOCK + 1)[:-1])


class Cleaner:
    """For one utterance. It takes whole blocks, and gives them back `lag` frames late."""

    def __init__(self, before: Samples) -> None:
        self._noise, self._run_up = np.zeros(STEP + 1), RUN_UP
        if len(before) >= LEAST_ROOM:
            power = np.abs(_spectra(before)) ** 2
            total = power.sum(axis=1)
            self._noise = power[total <= np.percentile(total, 70)].mean(axis=0)  # the rest may be the word's start
            self._run_up = 0
        self.lag = STEP + self._run_up
        self._dice = np.random.default_rng(0)  # seeded, so that a recorded turn replays alike
        self._loudest = LEVEL / MOST_GAIN
        self._last_in, self._last_out = silence(STEP), np.zeros(STEP)
        self._last_power = self._noise

    def clean(self, samples: Samples) -> Samples:
        self._loudest = max(self._loudest, float(samples.reshape(-1, BLOCK).std(axis=1).max()))
        cleaned, self._run_up = [np.zeros(self._run_up)], 0
        for spectrum in _spectra(np.concatenate([self._last_in, samples])):
            power = np.convolve(np.abs(spectrum) ** 2, np.ones(3) / 3, "same")
            kept = 1 - OVERSUBTRACTION * self._noise / (0.6 * power + 0.4 * self._last_power + 1e-12)
            piece = np.fft.irfft(spectrum * kept.clip(LEAST_KEPT)) * _TAPER
            cleaned.append(self._last_out + piece[:STEP])
            self._last_out, self._last_power = piece[STEP:], power
        self._last_in = samples[-STEP:]
        levelled = np.concatenate(cleaned) * LEVEL / self._loudest
        return (levelled + self._dice.normal(0, HISS, len(levelled))).astype(np.float32)


def cleaned(samples: Samples, speech_at: int) -> Samples:
    """A whole recording, in which speech starts `speech_at` frames in."""
    padded = np.pad(samples, (0, BLOCK + -len(samples) % BLOCK))
    cleaner = Cleaner(samples[: max(0, speech_at)])
    return cleaner.clean(padded)[cleaner.lag :][: len(samples)]


def _spectra(samples: Samples) -> NDArray[np.complex128]:
    return np.fft.rfft(sliding_window_view(samples, BLOCK)[::STEP] * _TAPER)
