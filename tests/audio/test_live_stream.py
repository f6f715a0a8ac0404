"""Dropouts, and devices that hang."""

import os
import signal
import subprocess
import sys
import threading
import time
from types import SimpleNamespace

import numpy as np
import pytest
from live_game import LiveGame

from voice_game.audio import live
from voice_game.audio.clock import frames
from voice_game.audio.dropouts import Dropouts
from voice_game.audio.live import Live


@pytest.mark.parametrize("burst", [0.01, 0.09])
@pytest.mark.parametrize(("lost", "is_found"), [(0.0, False), (0.02, False), (0.06, True), (1.0, True)])
def test_a_dropout_is_placed_and_one_too_short_to_matter_is_passed_over(burst, lost, is_found):
    """The device takes its sound in bursts, and runs dry at two seconds, and says so a little late."""
    dropouts = Dropouts()
    for wall in np.arange(0, 4, 0.004):
        heard = min(wall, 2) + max(0, wall - 2 - lost)
        dropouts.follow(wall, heard // burst * burst + burst, int(wall >= 2.03 + lost))
    assert [abs(frame - frames(2)) <= frames(2 * burst + 0.04) for found in dropouts.found for frame in found] == [
        True
    ] * (2 * is_found)


def test_sounddevice_still_has_the_private_functions_that_are_called(virtual_devices):
    program = "import sounddevice as s; s._terminate(); s._initialize(); s._exit_handler()"
    subprocess.run([sys.executable, "-c", program], env=virtual_devices.environment, check=True, timeout=120)


@pytest.mark.xdist_group("live")
def test_a_real_dropout_is_found_and_raises_the_latency(virtual_devices):
    """The program stops itself, so that the sound is still playing however late this test gets the processor."""
    program = """
import os, signal, time
import numpy as np
from voice_game.audio.live import Live
stream = Live()
before = stream.connection.buffering
for _ in range(500):  # a virtual device may be slow to start, which would be taken for an unplugged one
    time.sleep(0 if stream.backlog else 0.01)
stream.play(np.full(64000, 0.1, "f"))
for block in range(160):
    stream.read()
    if block == 30:
        os.kill(os.getpid(), signal.SIGSTOP)
found = bool(stream.dropouts)
stream.play(np.full(100, 0.1, "f"))
stream.read()
print("found", found, before, round(stream.connection.buffering, 3), stream.stalled, flush=True)
stream.close()
"""
    command, environment = [sys.executable, "-c", program], virtual_devices.environment
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        stream = LiveGame(process, virtual_devices, None)
        assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1])
        time.sleep(0.5)
        process.send_signal(signal.SIGCONT)
        assert stream.wait_for("found") == "found True 0.05 0.075 False"


class PortAudio:
    """It lists its devices only as it starts, and hangs as it closes the stream of one that has gone."""

    PortAudioError = type("PortAudioError", (Exception,), {})
    default = SimpleNamespace(hostapi=0)

    def __init__(self):
        self.plugged = self.listed = 1  # each plugging-in has its own number
        self.answers, self.ever = threading.Event(), threading.Event()
        self.answers.set()
        self._terminate = self._exit_handler = lambda: None

    def _initialize(self):
        self.answers.wait()
        self.listed = self.plugged

    def query_hostapis(self):
        return [{"default_input_device": -1, "default_output_device": 0}]

    def query_devices(self):
        speaker = {"name": "USB", "hostapi": 0, "default_samplerate": 16000, "default_low_output_latency": 0.09}
        return [speaker | {"max_input_channels": 0, "max_output_channels": 1}] * bool(self.listed)

    def Mixer(self, *, latency, **_):
        if self.listed != self.plugged:
            raise self.PortAudioError
        number, portaudio = self.plugged, self

        class Stream(SimpleNamespace):
            active = property(lambda _: portaudio.plugged == number)

            def close(self, **_):
                self.active or portaudio.ever.wait()

        return Stream(latency=latency, start=lambda: None)


@pytest.fixture
def portaudio(monkeypatch):
    stand_in = PortAudio()
    for name in ("sounddevice", "rtmixer"):
        monkeypatch.setitem(sys.modules, name, stand_in)
    for name in ("STALLED_AFTER", "REOPEN_EVERY"):
        monkeypatch.setattr(live, name, 0.05)
    yield stand_in
    stand_in.answers.set()
    stand_in.ever.set()


def test_a_replugged_device_is_found_after_the_old_one_hung_in_closing(portaudio):
    stream = Live(0)
    assert stream.latency == frames(0.09)
    for portaudio.plugged, stalled in ((0, True), (2, False)):
        assert any(stream.read() is not None and stream.stalled == stalled for _ in range(300))
    assert stream.in_use == {"output": "USB"}
    stream.close()


def test_a_sound_server_that_is_frozen_from_the_start_is_given_up(portaudio, monkeypatch):
    monkeypatch.setattr(live, "OPENING_TIME", 0.05)
    portaudio.answers.clear()
    stream = Live(0)
    assert (stream.has_loudspeaker, stream.problem.kind, len(stream.read())) == (False, "frozen", 512)
    stream.close()
