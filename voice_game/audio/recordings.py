"""Sound files in and out, at the clock's rate."""

from pathlib import Path

import numpy as np
import soundfile
import soxr

from voice_game.audio.clock import RATE, Samples
from voice_game.basics.errors import Problem

LONGEST_RECORDING = 600  # seconds


def read_recording(path: Path) -> Samples:
    """One column for each channel. The format is sniffed, not taken from the name."""
    try:
        with path.open("rb") as file, soundfile.SoundFile(file) as sound:
            if sound.frames > LONGEST_RECORDING * sound.samplerate:
                raise Problem(f"{path} is longer than the limit of {LONGEST_RECORDING} seconds.")
            samples, rate = sound.read(dtype="float32", always_2d=True), sound.samplerate
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}.") from error
    except soundfile.SoundFileError as error:
        raise Problem(f"{path} is empty, broken, or not a WAV or FLAC file.") from error
    if not len(samples):
        raise Problem(f"{path} holds no sound.")
    resampled: Samples = soxr.resample(np.nan_to_num(samples).clip(-1, 1), rate, RATE)
    return resampled


def write_recording(path: Path, samples: Samples) -> None:
    try:
        with path.open("wb") as file:
            soundfile.write(file, samples.clip(-1, 1), RATE, format="WAV", subtype="PCM_16")
    except OSError as error:
        raise Problem(f"Cannot write {path}: {error.strerror}.") from error
