"""onnxruntime's telemetry is off: when it is on, it keeps an id in the user's cache folder. No traffic is watched."""

import os
import subprocess
import sys

import pytest
import soundfile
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


def test_the_demo_is_ruled_from_its_sound_and_writes_nothing_outside_our_folders(files_left_by, synthesiser, tmp_path):
    model_path("words-en")
    printed, left = files_left_by("-m", "voice_game", "demo", "--wav", "demo.wav")
    assert soundfile.info(tmp_path / "demo.wav").duration > 20
    assert all(part in printed for part in ["Ana: elephant", "Heard: ", "Ben: flamingo", "Time's up", "Ana wins"])
    assert left == []
