"""onnxruntime's telemetry is off: when it is on, it keeps an id in the user's cache folder. No traffic is watched."""

import os
import subprocess
import sys

import pytest
from parts import model_path

KEPT = ("PATH", "SYSTEMROOT", "VOICE_GAME_MODELS", "LANGUAGE")  # so all that marks CI goes: it would hide the fault


@pytest.fixture
def files_left_by(tmp_path):
    def run(*arguments):
        home, scratch = tmp_path / "user", tmp_path / "scratch"
        for folder in (home, scratch):
            folder.mkdir()
        environment = {name: os.environ[name] for name in KEPT if name in os.environ}
        environment |= dict.fromkeys(["HOME", "USERPROFILE", "LOCALAPPDATA"], str(home)) | {"TMPDIR": str(scratch)}
        done = subprocess.run(
            [sys.executable, *arguments], env=environment, cwd=tmp_path, capture_output=True, text=True, check=True
        )
        left = [path for folder in (home, scratch) for path in folder.rglob("*") if path.is_file()]
        return done.stdout, [path for path in left if "voice-game" not in path.parts]

    return run


def test_a_spoken_game_writes_nothing_outside_our_folders(files_left_by, synthesiser):
    model_path("words-en")
    printed, left = files_left_by("-m", "voice_game", "demo", "--wav", "demo.wav")
    assert "Heard: " in printed
    assert left == []
