"""Real parts for the tests. One that is missing skips its tests, and under CI=true fails them."""

import os
import sys
import threading
from collections import deque
from contextlib import closing, contextmanager
from weakref import WeakKeyDictionary

import pytest
from virtual_room import available

from voice_game.basics.models import manifest
from voice_game.hearing.utterance import Vocabulary
from voice_game.hearing.vosk_recogniser import VoskRecogniser
from voice_game.speaking.synthesiser import Mute, Synthesiser

VOICES = ["m3", "f3", "m1", "f5"]  # espeak's variants


def lacking(reason):
    (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(reason)


def lacking_on_linux(reason):
    """For what scripts/test.py installs only there."""
    (lacking if sys.platform == "linux" else pytest.skip)(reason)


def need_virtual_devices():
    if not available():
        lacking_on_linux("PulseAudio is missing: run scripts/test.py")


def is_out_of_reach(role):
    return role in os.environ.get("VOICE_GAME_OUT_OF_REACH", "").split()


def model_path(role):
    path = manifest()[role].path
    if is_out_of_reach(role):
        pytest.skip(f"{path.name} cannot be had on this machine")
    if not path.exists():
        lacking(f"{path.name} is missing: run scripts/test.py")
    return path


class Repeatable(Synthesiser):
    """A Picto list is synthesised in the background. It gets its own engine, so that no race decides the sound."""

    def __init__(self, tags):
        super().__init__(tags)
        self._owner, self._aside = threading.current_thread(), Synthesiser(tags)

    def clip(self, *line, **how):
        return (super() if threading.current_thread() is self._owner else self._aside).clip(*line, **how)

    def close(self):
        super().close()
        self._aside.close()


class Thrifty(VoskRecogniser):
    """It guesses the same, but compiles a vocabulary only when it must, and shares it between tests."""

    def __init__(self, *model):
        super().__init__(*model)
        self._kept, self._twins = deque(maxlen=30), WeakKeyDictionary()

    def prepare(self, vocabulary):
        pass

    def tidy(self):
        pass

    def guess(self, samples, origin, vocabulary):
        if vocabulary and vocabulary not in self._twins:
            twin = next((each for each in self._kept if each.weights == vocabulary.weights), None)
            self._kept.remove(twin) if twin else None
            self._kept.append(twin or Vocabulary(vocabulary.weights))
            self._twins[vocabulary] = self._kept[-1]
        return super().guess(samples, origin, vocabulary and self._twins[vocabulary])


def fresh_synthesiser(tags=("en-us", "en")):
    """espeak's sound depends a little on all that it has said before, so a shared one would tie tests together."""
    synthesiser = Repeatable(list(tags))
    try:
        synthesiser.clip("hello")
    except Mute as mute:
        lacking(str(mute))
    return closing(synthesiser)


def speaking_with(synthesiser):
    return lambda text, voice=0: synthesiser.clip(text, 0.85, VOICES[voice])


@contextmanager
def borrowed(lexicon):
    """For a table that may teach it words, which it then forgets. A fresh one takes most of a second to index."""
    known, categories = {category: len(senses) for category, senses in lexicon.senses.items()}, set(lexicon.entries)
    try:
        yield lexicon
    finally:
        for category, senses in lexicon.senses.items():
            for entry in {sense.entry for sense in senses[known.get(category, 0) :]}:
                lexicon.remove(category, entry)
            assert len(senses) == known.get(category, 0)
        for category in set(lexicon.entries) - categories:
            del lexicon.entries[category]
