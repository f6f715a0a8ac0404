"""Takes the host's own sound out of what the microphones hear, so that they never have to be muted.

Three steps: find the round trip by correlation, subtract the echo with a frequency-domain Kalman filter, and mark
the blocks whose remainder is no louder than what the filter has lately been leaving behind.
"""

from collections import deque
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from voice_game.audio.clock import BLOCK, RATE, Samples, frames, silence

LONGEST_TRIP = frames(0.9)
HISTORY = 96 * BLOCK  # three seconds of sound, in which the round trip is looked for
ALIGN_EVERY = 16  # blocks
CLEAR_PEAK = 12  # standard deviations by which a peak in the correlation must stand out
EARLY = frames(0.01)  # the filter starts this long before the echo's peak, so as to cover its rise
TAPS = 12  # blocks of reverberation that the filter spans
STEADINESS = 0.999  # how much of the echo stays the same each block: people move, and devices drift apart
RECENT = 0.85  # the share of a running sum that is carried into the next block
GIVE_UP_AFTER = 20  # blocks with the echo lost, before the filter starts afresh
ECHO_DECAY = 0.6  # the share of an echo's energy that is left a block later: more than in a kitchen
# A leak is the share of the host's sound that the filter fails to remove. A player must be well above it and the noise.
LEAK_BLOCKS = 120
LEAK_PERCENTILE = 90
LEAK_MARGIN = 8
SLIP = 0.3  # the share of the removed echo that a sudden change in the room may let through
NOISE_PERCENTILE = 20
NOISE_MARGIN = 6
BAND_STARTS = (0, 700, 1800, 3600)  # hertz
SPREAD = 0.02  # the share of the host's energy that a small loudspeaker's distortion adds to every band
HOLD = 6  # blocks that the gate stays open after a player's sound
NO_SOUND = 1e-7  # energy under this counts as silence
WINDOW = np.hanning(BLOCK)

Bands = NDArray[np.float64]


class Cleaned(NamedTuple):
    microphones: Samples
    only_host: bool
    lost: bool = False  # the echo has moved, so what was just taken for a player may have been the host


class EchoCanceller:
    def __init__(self, round_trip: int) -> None:
        self.round_trip = round_trip  # frames from playing a sound to hearing it
        self._played, self._heard = silence(HISTORY), silence(HISTORY)
        self._blocks = 0
        self._idle = HISTORY  # frames since the host made a sound
        self._gate = _Gate()
        self._filter: _Filter | None = None

    def clean(self, microphones: Samples, played: Samples) -> Cleaned:
        self._idle = 0 if played.any() else self._idle + BLOCK
        if self._idle > HISTORY:
            return Cleaned(microphones, False)
        self._played = np.append(self._played[BLOCK:], played)
        self._heard = np.append(self._heard[BLOCK:], microphones.mean(axis=1))
        self._blocks += 1
        if self._blocks % ALIGN_EVERY == 0 and self._idle < LONGEST_TRIP:
            self._align()
        end = HISTORY - max(0, self.round_trip - EARLY)
        reference = self._played[end - 2 * BLOCK : end]
        self._filter = self._filter or _Filter(microphones.shape[1])
        remainder = self._filter.subtract(microphones, reference)
        cleaned = self._gate.judge(remainder, microphones - remainder, reference[BLOCK:])
        if self._filter.is_lost:
            self._gate.leaks.clear()
            if self._filter.lost_for > GIVE_UP_AFTER:  # as when someone turns the loudspeaker down
                self._filter = None
            return Cleaned(cleaned.microphones, only_host=True, lost=True)
        return cleaned

    def _align(self) -> None:
        """Done again and again, because every dropout shifts the round trip."""
        cross = np.fft.rfft(self._heard, 2 * HISTORY) * np.fft.rfft(self._played, 2 * HISTORY).conj()
        likeness = np.abs(np.fft.irfft(cross / (np.abs(cross) + 1e-3 * np.abs(cross).mean() + 1e-20))[:LONGEST_TRIP])
        peak = int(likeness.argmax())
        at_old_trip = likeness[max(0, self.round_trip - EARLY // 2) : self.round_trip + EARLY // 2].max(initial=0)
        if likeness[peak] > CLEAR_PEAK * likeness.std() and likeness[peak] > 2 * at_old_trip:
            self.round_trip, self._filter = peak, None
            self._gate.leaks.clear()


class _Gate:
    """Tells players from leftover echo band by band, so that a quiet *s* stands out from the host's loud vowel."""

    def __init__(self) -> None:
        self._envelope = np.zeros(len(BAND_STARTS))
        self._left: deque[Bands] = deque(maxlen=LEAK_BLOCKS)
        self.leaks: deque[Bands] = deque(maxlen=LEAK_BLOCKS)
        self._open_for = 0  # blocks

    def judge(self, remainder: Samples, removed: Samples, played: Samples) -> Cleaned:
        left, host = _bands(remainder.mean(axis=1)), _bands(played)
        self._envelope = np.maximum(host + SPREAD * host.sum(), ECHO_DECAY * self._envelope)
        self._left.append(left)
        self._open_for = max(0, self._open_for - 1)
        if self._envelope.sum() < NO_SOUND:
            return Cleaned(remainder, False)
        noise = np.percentile(self._left, NOISE_PERCENTILE, axis=0)
        # Until there is something to go by, all that is heard while the host speaks is taken to be the host.
        if len(self.leaks) > LEAK_BLOCKS // 8:
            echo = np.percentile(self.leaks, LEAK_PERCENTILE, axis=0) * self._envelope
            if (left > NOISE_MARGIN * noise + LEAK_MARGIN * echo + SLIP * _bands(removed.mean(axis=1))).any():
                self._open_for = HOLD
            elif (LEAK_MARGIN * echo < noise).all():  # what is left of the host is lost in the noise
                self._open_for = max(1, self._open_for)
        if host.sum() > max(0.2 * self._envelope.sum(), 1000 * NO_SOUND):
            self.leaks.append(np.maximum(0, left - noise) / self._envelope)
        if self._open_for:
            return Cleaned(remainder, False)
        return Cleaned(remainder * min(1.0, float(2 * noise.sum() / (left.sum() + 1e-20)) ** 0.5), True)


class _Filter:
    """A Kalman filter adapts slowly when it is surprised, so a player who talks over the host does not spoil it."""

    def __init__(self, channels: int) -> None:
        self._spectra = np.zeros((TAPS, 1, BLOCK + 1), complex)
        self._response = np.zeros((TAPS, channels, BLOCK + 1), complex)
        self._uncertainty = np.ones(self._response.shape) * 0.5 ** np.arange(TAPS)[:, None, None]
        self._error_power = np.zeros((channels, BLOCK + 1))
        self._predicted = self._observed = 0.0  # running sums: the energy of the predicted echo, and how much was heard
        self.is_lost, self.lost_for = False, 0

    def subtract(self, microphones: Samples, reference: Samples) -> Samples:
        self._spectra = np.concatenate([np.fft.rfft(reference)[None, None], self._spectra[:-1]])
        self.is_lost = False
        if not self._spectra.any():
            return microphones
        echo = np.fft.irfft((self._response * self._spectra).sum(axis=0))[:, BLOCK:]
        remainder = microphones - echo.T.astype(np.float32)
        self._check(microphones, microphones - remainder)
        error = np.fft.rfft(np.pad(remainder.T, ((0, 0), (BLOCK, 0))))
        power = np.abs(self._spectra) ** 2
        self._error_power = 0.5 * self._error_power + 0.5 * np.abs(error) ** 2
        gain = self._uncertainty / ((self._uncertainty * power).sum(axis=0) + 2 * self._error_power + 1e-10)
        step = np.fft.irfft(gain * self._spectra.conj() * error)
        self._response += np.fft.rfft(step[..., :BLOCK], 2 * BLOCK)
        self._uncertainty *= STEADINESS * (1 - 0.5 * gain * power)
        self._uncertainty += (1 - STEADINESS) * np.abs(self._response) ** 2
        return remainder if _energy(remainder) < _energy(microphones) else microphones

    def _check(self, microphones: Samples, echo: Samples) -> None:
        """Notice a lost echo. A player only adds to the predicted echo, but after a dropout it is not there at all."""
        predicted = _energy(echo)
        self._predicted = RECENT * self._predicted + predicted
        self._observed = RECENT * self._observed + float(np.mean(microphones * echo))
        matters = predicted > 0.1 * _energy(microphones) and predicted > 100 * NO_SOUND
        self.is_lost = matters and self._observed < 0.4 * self._predicted
        if matters:
            self.lost_for = self.lost_for + 1 if self.is_lost else 0


def _energy(samples: Samples) -> float:
    return float(np.mean(samples**2))


def _bands(block: Samples) -> Bands:
    power = np.abs(np.fft.rfft(block * WINDOW) / BLOCK) ** 2
    return np.add.reduceat(power, [hertz * BLOCK // RATE for hertz in BAND_STARTS])
