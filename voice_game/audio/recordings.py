"""Sound files in and out, at the clock's rate."""

import io
from pathlib import Path
from typing import Any

import numpy as np

from voice_game.audio.clock import RATE, Samples
from voice_game.basics.errors import Problem, cannot_read
from voice_game.basics.files import export
from voice_game.basics.libraries import library

LONGEST_RECORDING = 600  # seconds
WAV = ("WAV", b"RIFF")  # the kind of file, and how it begins


def _read_to_the_end(sound: Any, path: Path) -> Samples:
    """A second at a time, because a file that was streamed does not say how long it is."""
    sound.seekable = lambda: False  # or soundfile seeks after each read, which fails at the end of such a file
    seconds = []
    for _ in range(LONGEST_RECORDING + 1):
        seconds.append(sound.read(sound.samplerate, dtype="float32", always_2d=True))
        if not len(seconds[-1]):
            return np.concatenate(seconds)
    raise Problem(f"{path} is longer than the limit of {LONGEST_RECORDING} seconds.")


def read_recording(path: Path) -> Samples:
    """One column for each channel. The format is sniffed, not taken from the name."""
    soundfile = library("soundfile")
    try:
        with path.open("rb") as file, soundfile.SoundFile(file) as sound:
            samples, rate = _read_to_the_end(sound, path), sound.samplerate
    except OSError as error:
        raise cannot_read(path, error) from error
    except soundfile.SoundFileError as error:
        raise Problem(f"{path} is empty, broken, or not a WAV or FLAC file.") from error
    if not len(samples):
        raise Problem(f"{path} holds no sound.")
    resampled: Samples = library("soxr").resample(np.nan_to_num(samples).clip(-1, 1), rate, RATE)
    return resampled


def write_recording(path: Path, samples: Samples, *, private: bool = False) -> None:
    sound = io.BytesIO()
    library("soundfile").write(sound, samples.clip(-1, 1), RATE, format="WAV", subtype="PCM_16")
    export(path, *WAV, sound.getvalue(), private=private)
