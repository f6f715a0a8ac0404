"""The child process that turns text into sound files. Speech engines hang, crash and print, so they live apart.

It is given a Piper model or "", and then the language's tags. Each line of its input is an order and a path, in JSON.

The workarounds for macOS and Windows come from reading pyttsx3's source, and have never been run. By that source, macOS
writes AIFF whatever the file is called, and Windows sets the speed only in steps of 11%.
"""

import json
import os
import signal
import sys
import threading
import time
import wave
from typing import Any, NamedTuple

WORDS_A_MINUTE = 175
WRITING_TIME = 3  # seconds to wait for espeak's file
# macOS's robot and novelty voices (Albert, Bad News, Bells) go last: by name they would come before the ordinary ones.
ODD_VOICES = ("com.apple.eloquence.", "com.apple.speech.synthesis.voice.")


class Order(NamedTuple):
    text: str
    speed: float
    variant: str = ""  # an espeak voice variant; with another engine, each variant is another installed voice


def serve(piper_model: str, *tags: str) -> None:
    """Until the game has gone. Each reply says whether the voice was one for the language."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with open(os.dup(1), "w") as replies:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        voice = _NaturalVoice(piper_model) if piper_model else _SystemVoice(list(tags))
        for line in sys.stdin:
            order, path = json.loads(line)
            voice.render(Order(*order), path)
            print(json.dumps(voice.fits), file=replies, flush=True)


class _SystemVoice:
    def __init__(self, tags: list[str]) -> None:
        self._espeak = sys.platform not in ("win32", "darwin")
        self._written = threading.Event()
        self._has_failed = False
        self._engine, self._default_fits = self._start(), False
        try:
            voices = self._engine.getProperty("voices")
        except Exception:  # on Windows one broken voice spoils the list, with a COMError or a ValueError
            voices, default = [], str(self._engine.getProperty("voice")).lower()  # as in TTS_MS_EN-US_ZIRA
            self._default_fits = any(f"_{tag}" in default for tag in tags)
        # Choose by language, since espeak's first voice is Afrikaans. A tag may be spelt en-us, en-US or en_US.
        spoken = [(str(tag).lower().replace("_", "-"), voice.id) for voice in voices for tag in voice.languages]
        fitting = dict.fromkeys(voice for wanted in tags for tag, voice in sorted(spoken) if tag.startswith(wanted))
        self._voices = sorted(fitting, key=lambda voice: voice.startswith(ODD_VOICES))
        self._variants = [""]

    @property
    def fits(self) -> bool:
        """With no voice of its own choosing, it speaks with the system's default."""
        return bool(self._voices) or self._default_fits

    def _start(self) -> Any:
        import pyttsx3

        engine = pyttsx3.Engine()
        engine.connect("finished-utterance", lambda **_: self._written.set())
        # A voice that cannot be set raises nothing, and is reported only so.
        engine.connect("error", lambda **_: setattr(self, "_has_failed", True))
        if self._espeak:  # or the first clip's rate would be queued, and set too late to settle
            engine.proxy.setBusy(False)
        return engine

    def render(self, order: Order, path: str) -> None:
        self._has_failed = False
        self._save(order, path)
        if self._has_failed and self._voices:  # go on with the language's other voices, and then with the default
            self._voices.remove(self._voice(order.variant))
            self.render(order, path)

    def _save(self, order: Order, path: str) -> None:
        # After its first run, a pyttsx3 engine stops queueing commands. On macOS it then cuts each clip short, and on
        # Windows it may hang, so there each clip gets a new engine.
        if not self._espeak:
            self._engine = self._start()
        if self._voices:
            variant = f"+{order.variant}" if self._espeak and order.variant else ""
            self._engine.setProperty("voice", self._voice(order.variant) + variant)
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
            return str(self._voices[0])
        if variant not in self._variants:
            self._variants.append(variant)
        return str(self._voices[self._variants.index(variant) % len(self._voices)])


def _let_espeak_settle() -> None:
    """espeak takes a new rate in its own thread, and `runAndWait` cancels whatever that thread has not yet done."""
    from pyttsx3.drivers import _espeak

    while _espeak.IsPlaying():
        time.sleep(0.001)


class _NaturalVoice:
    fits = True

    def __init__(self, model: str) -> None:
        from voice_game.basics.networks import load_onnxruntime

        load_onnxruntime()  # Piper runs on it
        from piper import PiperVoice

        self._voice = PiperVoice.load(model)

    def render(self, order: Order, path: str) -> None:
        from piper import SynthesisConfig

        with wave.open(path, "wb") as file:
            self._voice.synthesize_wav(order.text, file, SynthesisConfig(length_scale=1 / order.speed))


if __name__ == "__main__":
    serve(*sys.argv[1:])
