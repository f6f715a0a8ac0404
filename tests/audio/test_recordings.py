"""Sound files."""

import numpy as np
import pytest
import soundfile

from voice_game.audio import recordings
from voice_game.audio.clock import RATE
from voice_game.basics.errors import Problem


@pytest.fixture
def streamed(tmp_path):
    """A FLAC file as an encoder leaves it when it writes to a pipe: its header gives no length."""
    soundfile.write(path := tmp_path / "streamed.flac", 0.5 * np.sin(np.arange(round(2.5 * RATE)) / 9), RATE)
    data = bytearray(path.read_bytes())
    data[21] &= 0xF0
    data[22:42] = bytes(20)
    path.write_bytes(data)
    return path


def test_a_streamed_flac_file_is_read_whole(streamed):
    assert recordings.read_recording(streamed).shape == (2.5 * RATE, 1)


def test_it_is_still_held_to_the_limit(streamed, monkeypatch):
    monkeypatch.setattr(recordings, "LONGEST_RECORDING", 2)
    with pytest.raises(Problem, match="longer than the limit"):
        recordings.read_recording(streamed)
