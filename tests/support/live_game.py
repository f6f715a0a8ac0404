"""The real command in a process of its own, on virtual sound devices."""

import queue
import re
import subprocess
import threading
from contextlib import contextmanager

import numpy as np
from parts import model_path, need_virtual_devices
from retries import retry
from virtual_room import virtual_room

from voice_game.audio.clock import frames

PATIENCE = 90  # seconds for one line
WARM_UP = "blast off"
AFTER_AN_ANSWER = ("Who said", "Say your name", "was first", "Heard:", "Time's up")


class LiveGame:
    def __init__(self, process, room, say):
        self.process, self.room, self._say = process, room, say
        self._lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            print(line, end="")
            self._lines.put(line.strip())
        self._lines.put(None)

    def wait_for(self, *parts):
        while (line := self._lines.get(timeout=PATIENCE)) is not None:
            if any(part in line for part in parts):
                return line
        raise AssertionError(f"the game ended before it said {parts}")

    def say(self, voice, text, after=""):
        """`after` is a line that is printed as the host begins to say it."""
        wait = len(self._say(after)) if after else 0
        self.room.speak(np.pad(0.5 * self._say(text, voice), (wait + frames(0.8), 0)))

    def join(self, voice, name):
        """Returns the name as the host caught it."""
        self.say(voice, name, after=self.wait_for("your name", "or start"))
        while not (line := self.wait_for("name", "May I call you", WARM_UP, "Count down")).endswith("!"):
            retry(line)
            self.say(voice, "yes please" if "May I call you" in line else name, after=line)
        self.warm_up(voice, after=line)
        return re.split("[?,]", line)[0]

    def warm_up(self, voice, after):
        self.say(voice, "five, four, three, two, one, blast off!", after)

    def win(self, voice, name, word):
        """Answers the open call. Whatever the host then asks is a retry."""
        self.say(voice, word)
        while (line := self.wait_for(f": {word}", *AFTER_AN_ANSWER)) != f"{name}: {word}":
            assert not line.startswith("Time's up")
            if line == f"Heard: {word}":  # the caption before "Who said that?"
                continue
            assert not line.endswith(f": {word}"), f"the wrong player won: {line}"
            retry(line)
            if line.startswith("Heard:"):
                self.say(voice, word)
            else:
                self.say(voice, word if "was first" in line else name, after=line)


@contextmanager
def live_game(command, say, folder, **variables):
    model_path("words-en")
    need_virtual_devices()
    with virtual_room(echo=True) as room:
        pipe, environment = subprocess.PIPE, room.environment | variables
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=folder, env=environment) as process:
            try:
                yield LiveGame(process, room, say)
            finally:
                process.kill()
