"""A private PulseAudio server with a virtual loudspeaker and microphone, for tests and benchmarks on Linux."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from voice_game.audio.clock import RATE, Samples

SPEAKER_RATE = 48000


def available() -> bool:
    return sys.platform == "linux" and all(map(shutil.which, ("pulseaudio", "pactl", "pacat", "parec")))


def without_sound(scratch: Path) -> dict[str, str]:
    """An environment where importing the sound libraries fails, as it does on a machine with no PortAudio."""
    (scratch / "rtmixer.py").write_text("raise OSError('PortAudio library not found')")
    return {**os.environ, "PYTHONPATH": str(scratch)}


class VirtualRoom:
    """A program that is started with `environment` has the room's devices as its defaults."""

    def __init__(self, folder: Path, *, echo: bool) -> None:
        self._folder = folder
        self._sink = "room" if echo else "speaker"
        self._server: subprocess.Popen[bytes] | None = None
        self.environment = {
            **os.environ,
            "PULSE_SERVER": f"unix:{folder}/socket",
            "PULSE_SOURCE": "room.monitor",
            "PULSE_SINK": self._sink,
        }

    def plug_in(self) -> None:
        modules = [f"module-native-protocol-unix socket={self._folder}/socket auth-anonymous=1"]
        modules += [
            f"module-null-sink sink_name={n} rate={SPEAKER_RATE} channels=1 norewinds=1" for n in ("speaker", "room")
        ]
        self._server = subprocess.Popen(
            ["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", *(f"--load={module}" for module in modules)],
            env={**self.environment, "HOME": str(self._folder), "XDG_RUNTIME_DIR": str(self._folder)},
            stderr=subprocess.DEVNULL,
        )
        for _ in range(200):
            if (
                subprocess.run(["pactl", "info"], env=self.environment, capture_output=True, check=False).returncode
                == 0
            ):
                return
            time.sleep(0.05)
        raise TimeoutError("PulseAudio did not start")

    def unplug(self) -> None:
        if self._server:
            self._server.kill()
            self._server.wait()

    def freeze(self, *, frozen: bool = True) -> None:
        if self._server:
            self._server.send_signal(signal.SIGSTOP if frozen else signal.SIGCONT)

    def speak(self, sound: Samples) -> None:
        """Into the microphone. Returns when it has been played."""
        command = ["pacat", "-d", "room", "--format=float32le", "--channels=1", f"--rate={RATE}", "--latency-msec=100"]
        subprocess.run(command, input=sound.astype("<f4").tobytes(), env=self.environment, check=True, timeout=120)

    @contextmanager
    def taping(self) -> Iterator[list[Samples]]:
        """Afterwards the list holds what the loudspeaker played (with echo, the whole room), at SPEAKER_RATE."""
        tape: list[Samples] = []
        command = ["parec", "-d", f"{self._sink}.monitor", "--format=float32le", "--channels=1", "--latency-msec=100"]
        with tempfile.TemporaryFile() as raw:
            with subprocess.Popen([*command, f"--rate={SPEAKER_RATE}"], stdout=raw, env=self.environment) as tap:
                try:
                    time.sleep(0.5)
                    yield tape
                    time.sleep(0.5)
                finally:
                    tap.terminate()
            raw.seek(0)
            tape.append(np.fromfile(raw, "<f4"))


@contextmanager
def virtual_room(*, echo: bool = False) -> Iterator[VirtualRoom]:
    """With `echo`, the microphone hears the loudspeaker at full strength."""
    with tempfile.TemporaryDirectory() as folder:
        room = VirtualRoom(Path(folder), echo=echo)
        try:
            room.plug_in()
            yield room
        finally:
            room.unplug()
