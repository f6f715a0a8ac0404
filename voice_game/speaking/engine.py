"""The child process that turns text into sound files. Speech engines hang, crash and print, so they live apart.

The workarounds for macOS and Windows come from reading pyttsx3's source, and have never been run. By that source, macOS
writes AIFF whatever the file is called, and Windows sets the speed only in steps of 11%.
"""

import os
import signal
import sys
import threading
import time
import wave
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

WORDS_A_MINUTE = 175
WRITING_TIME = 3  # seconds to wait for espeak's file
# macOS's robot and novelty voices (Albert, Bad News, Bells) go last: by name they would come before the ordinary ones.
ODD_VOICES = ("com.apple.eloquence.", "com.apple.speech.synthesis.voice.")


class Order(NamedTuple):
    text: str
    speed: float
    variant: str = ""  # an espeak voice variant; with another engine, each variant is another installed voice


def serve(pipe: Connection, tags: list[str], piper_model: Path | None) -> None:
    """Answer each (order, path) with whether the file was written, until the game has gone."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for descriptor in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    render = _piper(piper_model) if piper_model else _SystemVoice(tags).render
    while True:
        try:
            order, path = pipe.recv()
        except EOFError:
            return
        render(order, path)
        pipe.send(os.path.exists(path))


class _SystemVoice:
    def __init__(self, tags: list[str]) -> None:
        self._espeak = sys.platform not in ("win32", "darwin")
        self._written = threading.Event()
        self._engine = self._start()
        try:
            voices = self._engine.getProperty("voices")
        except ValueError:  # a Windows voice with two languages ("409;9") spoils the list, so keep the default voice
            voices = []
        # Choose by language, since espeak's first voice is Afrikaans. A tag may be spelt en-us, en-US or en_US.
        spoken = [(str(tag).lower().replace("_", "-"), voice.id) for voice in voices for tag in voice.languages]
        fitting = dict.fromkeys(voice for wanted in tags for tag, voice in sorted(spoken) if tag.startswith(wanted))
        self._voices = sorted(fitting, key=lambda voice: voice.startswith(ODD_VOICES))
        self._variants = [""]

    def _start(self) -> Any:
        import pyttsx3

        engine = pyttsx3.Engine()
        engine.connect("finished-utterance", lambda **_: self._written.set())
        if self._espeak:  # or the first clip's rate would be queued, and set too late to settle
            engine.proxy.setBusy(False)
        return engine

    def render(self, order: Order, path: str) -> None:
        # After its first run, a pyttsx3 engine stops queueing commands. On macOS it then cuts each clip short, and on
        # Windows it may hang, so there each clip gets a new engine.
        if not self._espeak:
            self._engine = self._start()
        if self._voices:
            self._engine.setProperty("voice", self._voice(order.variant))
        self._engine.setProperty("rate", round(WORDS_A_MINUTE * order.speed))
        if self._espeak:
            _let_espeak_settle()
        self._written.clear()
        self._engine.save_to_file(order.text, path)  # one at a time: of several queued, espeak writes the last
        self._engine.runAndWait()
        if self._espeak:  # espeak may not have written the file yet. Windows would never send this event.
            self._written.wait(WRITING_TIME)

    def _voice(self, variant: str) -> str:
        if self._espeak:
            return f"{self._voices[0]}+{variant}" if variant else str(self._voices[0])
        if variant not in self._variants:
            self._variants.append(variant)
        return str(self._voices[self._variants.index(variant) % len(self._voices)])


def _let_espeak_settle() -> None:
    """espeak takes a new rate in its own thread, and `runAndWait` cancels whatever that thread has not yet done."""
    from pyttsx3.drivers import _espeak

    while _espeak.IsPlaying():
        time.sleep(0.001)


def _piper(model: Path) -> Callable[[Order, str], None]:
    from piper import PiperVoice, SynthesisConfig

    import voice_game.basics.networks  # noqa: F401 - Piper runs on onnxruntime

    voice = PiperVoice.load(model)

    def render(order: Order, path: str) -> None:
        with wave.open(path, "wb") as file:
            voice.synthesize_wav(order.text, file, SynthesisConfig(length_scale=1 / order.speed))

    return render
