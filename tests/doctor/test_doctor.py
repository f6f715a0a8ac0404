"""The doctor, and devices chosen by name: on virtual devices, with none, in simulated rooms, and on Windows's lists."""

import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from conftest import lacking_on_linux, model_path
from live_game import LiveGame
from retries import retry
from virtual_room import available, virtual_room

from voice_game.audio import devices
from voice_game.audio.clock import BLOCK, frames, silence
from voice_game.audio.twin import Twin
from voice_game.doctor.examination import Doctor, Report
from voice_game.hearing.ear import Ear
from voice_game.host.dialogue.phrases import Phrases
from voice_game.storage.delivery import Delivery
from voice_game.words.language import load_language

GAME = [sys.executable, "-m", "voice_game"]
DICE = np.random.default_rng(0)
# Two more ALSA devices. The headset's sound goes where the microphone cannot hear it.
ALSA_DEVICES = """
pcm.table_microphone { type pulse }
pcm.table_headset { type asym; playback.pcm { type pulse; device speaker } }
"""


@pytest.fixture
def room(tmp_path):
    if not available():
        lacking_on_linux("PulseAudio is missing: run scripts/test.py")
    (tmp_path / ".asoundrc").write_text(ALSA_DEVICES)
    with virtual_room(echo=True) as room:
        room.environment["HOME"] = str(tmp_path)
        yield room


def run_in(room, *arguments):
    return subprocess.run([*GAME, *arguments], env=room.environment, capture_output=True, text=True, timeout=120)


def test_the_doctor_hears_a_word_on_devices_chosen_by_name(room, say, home):
    model_path("words-en"), model_path("voices")  # without either, it reports a fault
    command = [*GAME, "doctor", "--input", "MICRO", "--output", "headset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=room.environment) as process:
        try:
            doctor = LiveGame(process, room, say)
            doctor.wait_for("table_microphone (in use)")
            doctor.wait_for("table_headset (in use)")
            doctor.wait_for("does not hear the host")
            doctor.say(0, "elephant", after=doctor.wait_for("Say elephant"))
            while "I heard" not in (line := doctor.wait_for("Once more", "I heard")):
                retry(line)
                doctor.say(0, "elephant", after=line)
            assert process.wait(120) == 0
        finally:
            process.kill()
    assert Delivery.load() == Delivery(input="table_microphone", output="table_headset")
    assert [file.name for file in home.iterdir()] == ["settings.json"]


def test_a_name_must_fit_one_device_and_one_that_is_gone_is_passed_over(room, synthesiser):
    Delivery(speed=1.3, output="Attic").save()
    for name, reason in (("cellar", "No device"), ("table", "More than one")):
        refused = run_in(room, "doctor", "--input", "micro", "--output", name)
        assert refused.returncode == 1
        (sentence,) = refused.stderr.splitlines()
        assert reason in sentence and "table_headset" in sentence
    assert "Attic is unplugged" in run_in(room, "read", "--bare", "cat").stderr
    assert Delivery.load() == Delivery(speed=1.3, output="Attic")


def test_named_devices_are_opened_again_after_an_unplug(room):
    program = """
from voice_game.audio.live import Live
stream = Live(microphone="table_microphone", loudspeaker="table_headset")
for stalled in (False, True, False):
    while stream.stalled != stalled:
        stream.read()
    print(stalled, *stream.in_use.values(), flush=True)
"""
    command = [sys.executable, "-c", program]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=room.environment) as process:
        try:
            stream = LiveGame(process, room, None)
            stream.wait_for("False")
            room.unplug()
            stream.wait_for("True")
            room.plug_in()
            assert stream.wait_for("False") == "False table_microphone table_headset"
        finally:
            process.kill()


def test_with_nothing_the_doctor_says_what_to_install_and_fetches_nothing(cli, tmp_path, home):
    Delivery(input="Attic").save()
    done = cli("doctor", "--input", "default")
    assert done.returncode == 1
    assert done.stdout.count("libportaudio2") == 1
    assert Delivery.load() == Delivery()
    (tmp_path / model_path("words-en").name).mkdir()
    (home / "settings.json").write_text('{"version": 2}')
    done = cli("doctor", "--output", "default", VOICE_GAME_MODELS=str(tmp_path))
    for finding in ("speech model is damaged", "voice model is missing. Run: voice-game models", "newer voice-game"):
        assert finding in done.stdout
    assert "Fetching" not in done.stderr
    assert (home / "settings.json").read_text() == '{"version": 2}'
    assert "libportaudio2" in cli("read", "--output", "attic", "cat").stderr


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
    Doctor(twin, Ear(recogniser), synthesiser, Delivery(), phrases, report).examine()
    assert any(fault in found for found in report.faults) if fault else not report.faults, report.faults


def plug_in(monkeypatch, *listed):
    """Each is a name, a host API, a rate and a kind. The first of a kind is its host API's default."""
    found = [
        {"name": name, "hostapi": api, "default_samplerate": rate}
        | {f"max_{each}_channels": int(each == kind) for each in devices.DIRECTIONS}
        for name, api, rate, kind in listed
    ]
    apis = [
        {
            f"default_{kind}_device": next((n for n, each in enumerate(listed) if each[1::2] == (api, kind)), -1)
            for kind in devices.DIRECTIONS
        }
        for api in range(2)
    ]
    fake = SimpleNamespace(query_devices=lambda: found, query_hostapis=lambda: apis, default=SimpleNamespace(hostapi=0))
    monkeypatch.setattr(devices, "portaudio", lambda: fake)


def test_a_device_under_several_host_apis_is_one_device(monkeypatch):
    headset = "Headset Microphone (Hands-Free Audio)"
    plug_in(
        monkeypatch,
        (headset[:31], 0, 16000, "input"),
        ("Speakers", 0, 48000, "output"),
        (headset, 1, 16000, "input"),
        ("Speakers", 1, 48000, "output"),
        ("Television", 1, 48000, "output"),
    )
    assert devices.names_like("headset", "input") == [headset]
    routes = [(route.input.number, route.output.number, route.rate) for route in devices.routes(headset, "")]
    assert routes[:2] == [(0, 1, 16000), (0, 1, 48000)]
    assert {route[:2] for route in routes} == {(0, 1), (2, 3)}
    assert {route.input.number for route in devices.routes("", "Television")} == {2}


def test_a_card_is_found_again_under_another_number(monkeypatch):
    plug_in(monkeypatch, ("Built-in (hw:0,0)", 0, 48000, "input"), ("USB Audio (hw:2,0)", 0, 48000, "input"))
    assert next(devices.routes("USB Audio (hw:1,0)", None)).input.number == 1
