"""Real recordings for the benchmarks, and a simulated room to hear them in.

A folder of recordings has a clips.tsv with the columns path, kind, text and speaker. None is kept in the repository.
Beside it, table.tsv lists those of a party: their kinds are enrolment, shout, calm, excited and talk.
"""

import csv
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyroomacoustics
from scipy.signal import fftconvolve, lfilter

from voice_game.audio.clock import RATE, Samples, frames
from voice_game.audio.recordings import read_recording

LEVEL = 0.05  # RMS of a voice at the microphone
REVERBERATION = 0.4  # seconds
SEATS = 4
EDGE = frames(0.08)  # kept round the loud part of a clip, for a quiet *s* or *p*


class Clip(NamedTuple):
    path: Path
    kind: str
    text: str
    speaker: str


def read_clips(folder: Path, listing: str = "clips.tsv") -> list[Clip]:
    with (folder / listing).open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return [Clip(folder / row["path"], row["kind"], row["text"], row["speaker"]) for row in rows]


@cache
def responses() -> list[Samples]:
    """To a microphone in mid-table: from each seat, and last from a loudspeaker beside it."""
    size = [4.6, 3.8, 2.5]
    absorption, _ = pyroomacoustics.inverse_sabine(REVERBERATION, size)
    room = pyroomacoustics.ShoeBox(size, fs=RATE, materials=pyroomacoustics.Material(absorption), max_order=20)
    room.add_microphone([2.2, 1.8, 0.8])
    for place in ([3.0, 1.9, 1.15], [1.3, 1.7, 1.15], [2.3, 2.5, 1.15], [2.1, 0.9, 1.15], [2.4, 1.9, 0.85]):
        room.add_source(place)
    room.compute_rir()
    return [response.astype(np.float32) for response in room.rir[0]]


def trimmed(clip: Clip, edge: int = EDGE) -> Samples:
    sound = read_recording(clip.path)[:, 0]
    energy = np.convolve(sound**2, np.ones(160), "same")
    loud = np.flatnonzero(energy > max(energy.max() / 2000, min(4 * np.percentile(energy, 10), energy.max() / 100)))
    return sound[max(0, loud[0] - edge) : loud[-1] + edge]


def from_seat(sound: Samples, seat: int) -> Samples:
    wet = fftconvolve(sound, responses()[seat % SEATS])
    return np.asarray(wet * LEVEL / wet[: len(sound)].std(), np.float32)


def hum(length: int, seed: int) -> Samples:
    """20 dB below a voice."""
    noise = lfilter([1], [1, -0.9], np.random.default_rng(seed).standard_normal(length))
    return np.asarray(noise * LEVEL / 10 / noise.std(), np.float32)


def in_the_room(clip: Clip, seat: int) -> Samples:
    sound = np.pad(from_seat(trimmed(clip), seat), (frames(0.6), frames(0.6)))
    return sound + hum(len(sound), seat)
