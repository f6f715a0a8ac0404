"""How exactly twenty words come out of a virtual loudspeaker, a second apart: ours beside two usual recipes.

python scripts/bench/cadence.py

On Linux, pyttsx3 plays through `aplay`, from alsa-utils.
"""

import ctypes
import subprocess
import sys
import threading
import time
from collections.abc import Callable

import numpy as np
from virtual_room import SPEAKER_RATE, virtual_room

from voice_game.audio.clock import RATE, Samples

WORD, COUNT = "table", 20
STALL, STALL_EVERY = 0.3, 0.73  # seconds
LOADS = ("idle", "both cores busy", "interpreter stalled")


def ours() -> None:
    from voice_game.cli.main import main

    main(["read", "--lang", "en", "--bare", *[WORD] * COUNT])


def on_a_sleep_loop(speak: Callable[[], object]) -> None:
    """Sleeps until each word is due, which is kinder to the recipe than sleeping a second after each."""
    began = time.monotonic()
    for index in range(COUNT + 1):
        time.sleep(max(0, began + index - time.monotonic()))
        if index < COUNT:
            speak()


def pyttsx3_say() -> None:
    import pyttsx3

    engine = pyttsx3.init()

    def speak() -> None:
        engine.say(WORD)
        engine.runAndWait()

    on_a_sleep_loop(speak)


def sounddevice_play() -> None:
    import sounddevice

    from voice_game.speaking.synthesiser import Synthesiser

    clip = Synthesiser(["en-us"]).clip(WORD)
    on_a_sleep_loop(lambda: sounddevice.play(clip, RATE))


READERS = {"voice-game read": ours, "pyttsx3 say + sleep": pyttsx3_say, "sounddevice.play + sleep": sounddevice_play}


def stall_for_ever() -> None:
    while True:
        time.sleep(STALL_EVERY - STALL)
        ctypes.PyDLL(None).usleep(round(STALL * 1e6))  # PyDLL keeps the interpreter's lock


def onsets(tape: Samples) -> np.ndarray:
    """Where the sound rises after a quarter of a second of quiet, in seconds."""
    loud = np.flatnonzero(np.abs(tape) > np.abs(tape).max() / 10)
    return np.asarray(loud[np.diff(loud, prepend=-SPEAKER_RATE) > SPEAKER_RATE // 4] / SPEAKER_RATE)


def measure(reader: str, load: str) -> str:
    spin = [sys.executable, "-c", "while True: pass"]
    busy = [subprocess.Popen(spin) for _ in range(2 if load == "both cores busy" else 0)]
    try:
        with virtual_room() as room, room.taping() as tape:
            command = [sys.executable, __file__, reader, load]
            done = subprocess.run(
                command, env=room.environment, capture_output=True, text=True, timeout=180, check=False
            )
    finally:
        for process in busy:
            process.kill()
            process.wait()
    if not len(times := onsets(tape[0])):
        return f"no sound: {done.stderr.strip()[-80:]!r}"
    error = 1000 * np.abs(times - times[0] - np.round(times - times[0])).max()
    return f"{error:.2f} ms" + (f" ({len(times)} onsets)" if len(times) != COUNT else "")


def main() -> None:
    if len(sys.argv) == 3:
        if sys.argv[2] == "interpreter stalled":
            threading.Thread(target=stall_for_ever, daemon=True).start()
        READERS[sys.argv[1]]()
        return
    print(f"| Worst onset error | {' | '.join(LOADS)} |\n|---|---|---|---|")
    for reader in READERS:
        print(f"| {reader} | {' | '.join(measure(reader, load) for load in LOADS)} |", flush=True)


if __name__ == "__main__":
    main()
