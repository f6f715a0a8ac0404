"""The doctor, and devices chosen by name: on virtual devices, with none, and in simulated rooms."""

import subprocess
import sys

import numpy as np
import pytest
from live_game import LiveGame
from parts import model_path
from retries import retry

from voice_game.audio.clock import BLOCK, frames, silence
from voice_game.audio.twin import Twin
from voice_game.doctor.examination import Doctor, Report
from voice_game.host.dialogue.phrases import Phrases
from voice_game.storage.delivery import Delivery
from voice_game.words.language import load_language

GAME = [sys.executable, "-m", "voice_game"]
DICE = np.random.default_rng(0)


def run_in(room, *arguments):
    return subprocess.run([*GAME, *arguments], env=room.environment, capture_output=True, text=True, timeout=120)


def test_the_doctor_hears_a_word_on_devices_chosen_by_name(virtual_devices, say, home):
    model_path("words-en"), model_path("voices")  # without either, it reports a fault
    command = [*GAME, "doctor", "--input", "MICRO", "--output", "headset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=virtual_devices.environment) as process:
        try:
            doctor = LiveGame(process, virtual_devices, say)
            doctor.wait_for("table_microphone (in use)")
            doctor.wait_for("table_headset (in use)")
            doctor.wait_for("does not hear the host")
            doctor.say(0, "elephant", after=doctor.wait_for("Say elephant"))
            while "I heard" not in (line := doctor.wait_for("Once more", "I heard")):
                retry(line)
                doctor.say(0, "elephant", after=line)
            assert "elephant" in line
            doctor.wait_for("For a bug report")
            pasted = " ".join(iter(lambda: doctor.wait_for(""), "ok: heard"))
            assert "input and output by ALSA" in pasted and "ok: model_loads words-en" in pasted
            assert "table_" not in pasted and "/" not in pasted
            assert process.wait(120) == 0
        finally:
            process.kill()
    assert Delivery.load() == Delivery(input="table_microphone", output="table_headset")
    assert sorted(file.name for file in home.iterdir()) == ["settings.json", "settings.lock"]


def test_a_name_must_fit_one_device_and_one_that_is_gone_is_passed_over(virtual_devices, synthesiser):
    Delivery(speed=1.3, output="Attic").save("speed", "output")
    for name, reason in (("cellar", "No device"), ("table", "More than one")):
        refused = run_in(virtual_devices, "doctor", "--input", "micro", "--output", name)
        assert refused.returncode == 1
        (sentence,) = refused.stderr.splitlines()
        assert reason in sentence and "table_headset" in sentence
    assert "Attic is unplugged" in run_in(virtual_devices, "read", "--bare", "cat").stderr
    assert Delivery.load() == Delivery(speed=1.3, output="Attic")


def test_with_nothing_the_doctor_says_what_to_install(cli, tmp_path, home):
    Delivery(input="Attic").save("input")
    done = cli("doctor", "--input", "default")
    assert done.returncode == 1
    assert done.stdout.count("libportaudio2") == 1
    assert Delivery.load() == Delivery()
    (tmp_path / model_path("words-en").name).mkdir()
    (home / "settings.json").write_text('{"version": 2}')
    done = cli("doctor", "--output", "default", VOICE_GAME_MODELS=str(tmp_path))
    for finding in ("speech model is damaged", "voice model is missing. Run: voice-game models", "newer voice-game"):
        assert finding in done.stdout
    assert (home / "settings.json").read_text() == '{"version": 2}'
    assert "libportaudio2" in cli("read", "--output", "attic", "cat").stderr


@pytest.mark.slow
def test_a_stuck_driver_cannot_hang_the_doctor():
    stuck = "from voice_game.doctor.watchdog import *\nwith time_limit(0.1, 'stuck'): threading.Event().wait()"
    done = subprocess.run([sys.executable, "-c", stuck], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (1, "stuck\n")


class Flawed(Twin):
    def __init__(self, flaw=lambda block: block, trip=0.1, stalls=False):
        super().__init__(np.append(silence(frames(trip)), np.float32(0.5)))
        self._flaw, self.stalled = flaw, stalls

    def read(self):
        return self._flaw(super().read())


def roar(block):
    return block + 0.05 * DICE.standard_normal((BLOCK, 1), np.float32)


@pytest.mark.parametrize(
    ("flaws", "word", "fault"),
    [
        ({}, "elephant", None),
        ({}, "", "did not hear"),
        ({"flaw": np.zeros_like}, "elephant", "only silence"),
        ({"flaw": lambda block: block / 100}, "elephant", "too faint"),
        ({"flaw": lambda block: (10 * block).clip(-1, 1)}, "elephant", "overloads"),
        ({"flaw": roar}, "elephant", "noisy"),
        ({"trip": 1.1}, "elephant", "my own voice"),
        ({"stalls": True}, "", "sound stopped"),
    ],
)
def test_each_fault_of_a_room_is_named(flaws, word, fault, recogniser, synthesiser, say):
    twin, phrases = Flawed(**flaws), Phrases(load_language("en"))

    def show(line):
        if word and "say elephant" in line.lower():
            twin.make(0.5 * say(word), len(synthesiser.clip(line)) + frames(1.5))

    report = Report(phrases, show)
    Doctor(twin, recogniser, synthesiser, Delivery(), report).examine()
    assert any(fault in found for found in report.faults) if fault else not report.faults, report.faults
