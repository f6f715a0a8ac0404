"""A sound as log-mel spectra, one every 10 ms, and what they show: the noise, and where the voice starts and stops."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from voice_game.audio.clock import BLOCK, RATE, Samples
from voice_game.basics.libraries import library

Matrix = NDArray[np.float32]

BANDS = 80
STEP = 160  # frames from one spectrum to the next
SPECTRUM_LENGTH = 400  # frames in one spectrum
SPEECH_BANDS = slice(2, 64)  # about 70 to 4500 Hz
NOISE_SHARE = 15  # the quietest spectra, in per cent, are taken for noise
AUDIBLE = 5.0  # dB over the noise
BODY = 15.0  # dB under a voice's peak; what follows and is fainter is the room's echo
FAINTEST_START = 22.0  # dB under the peak: a word's start is traced back as far as this
LONGEST_DIP = 3  # spectra of quiet that this tracing may cross
SILENCE = -120.0  # dB

_TAPER = np.sqrt(np.hanning(BLOCK + 1)[:-1])

# For `pitch`: the centres of the bands under 1 kHz, and the pattern that each pitch's harmonics would make in them.
_HERTZ = 700 * (np.exp(np.linspace(np.log1p(20 / 700), np.log1p(8000 / 700), BANDS + 2)[1:26]) - 1)
_PITCHES = np.arange(90, 500, 5)
_HARMONICS = np.cos(2 * np.pi * _HERTZ[:, None] / _PITCHES) * (_HERTZ[:, None] > _PITCHES / 3)
_ENVELOPE = 7  # bands that are averaged to smooth a spectrum: with fewer, a high voice reads an octave low


@dataclass(frozen=True, eq=False)
class Spectra:
    origin: int  # the frame where the first one starts
    bands: Matrix  # [time, band], the natural logarithm of power
    noise: Matrix  # [band], power
    loudness: Matrix  # [time], dB over the noise

    def index(self, frame: int) -> int:
        return min(max(0, (frame - self.origin) // STEP), len(self.bands) - 1)

    def frame(self, index: int) -> int:
        return self.origin + index * STEP

    def voiced(self, start: int, end: int, not_before: int) -> range:
        """The spectra of a voice that was noticed between two frames. It may have begun before it was noticed."""
        first = self.index(start)
        inside = self.loudness[first : max(first, self.index(end)) + 1]
        peak = float(inside.max())
        audible = min(AUDIBLE, peak / 2)
        body = first + np.flatnonzero(inside >= max(audible, peak - BODY))
        heard = self.loudness > max(audible, peak - FAINTEST_START)
        onset = int(body[0])
        while heard[max(self.index(not_before), onset - LONGEST_DIP) : onset].any():
            onset -= 1
        return range(onset, int(body[-1]) + 1)


def decibels(samples: Samples) -> Matrix:
    """The level of each whole block."""
    blocks = samples[: len(samples) // BLOCK * BLOCK].reshape(-1, BLOCK)
    return np.asarray(10 * np.log10(blocks.var(axis=1) + 10 ** (SILENCE / 10)))


def pitch(bands: Matrix) -> float:
    """In hertz, from the louder half of a voice's spectra."""
    low = bands[bands.mean(axis=1).argsort()[len(bands) // 2 :], : len(_HERTZ)]
    padded = np.pad(low, ((0, 0), (_ENVELOPE // 2, _ENVELOPE // 2)), "edge")
    ripple = low - sliding_window_view(padded, _ENVELOPE, axis=1).mean(axis=2)
    return float(np.median(_PITCHES[(ripple @ _HARMONICS).argmax(axis=1)]))


def analyse(samples: Samples, origin: int) -> Spectra:
    """With Kaldi's filterbanks, which are what CAM++ was trained on."""
    kaldi_native_fbank = library("kaldi_native_fbank")
    options = kaldi_native_fbank.FbankOptions()
    options.frame_opts.dither = 0
    options.mel_opts.num_bins = BANDS
    bank = kaldi_native_fbank.OnlineFbank(options)
    # On the scale of 16-bit samples, so that a quiet voice stays clear of Kaldi's floor.
    bank.accept_waveform(RATE, (32768 * np.pad(samples, (0, max(0, SPECTRUM_LENGTH - len(samples))))).tolist())
    bank.input_finished()
    bands = np.array([bank.get_frame(index) for index in range(bank.num_frames_ready)], np.float32).clip(0)
    power, level = np.exp(bands), bands.mean(axis=1)
    noise = power[level <= np.percentile(level, NOISE_SHARE)].mean(axis=0)
    loudness = 10 * np.log10(np.maximum(power / noise, 1)[:, SPEECH_BANDS].mean(axis=1))
    return Spectra(origin, bands, noise, loudness)


def short_spectra(samples: Samples, step: int) -> NDArray[np.complex128]:
    """The spectrum of a block every `step` frames, as [time, (channel,) band]. The first ends as the sound starts."""
    padded = np.pad(samples, [(BLOCK, BLOCK + step)] + [(0, 0)] * (samples.ndim - 1))
    return np.fft.rfft(sliding_window_view(padded, BLOCK, axis=0)[::step] * _TAPER)


def overlap_add(spectra: NDArray[np.complex128], step: int) -> Samples:
    """The inverse of `short_spectra` for one channel. The sound comes back a little longer."""
    samples = np.zeros(len(spectra) * step + BLOCK, np.float32)
    for index, piece in enumerate(np.fft.irfft(spectra) * _TAPER * step / (_TAPER**2).sum()):
        samples[index * step : index * step + BLOCK] += piece
    return samples[BLOCK:]
