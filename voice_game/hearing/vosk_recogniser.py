"""Vosk: which words a sound might be. One thread owns it."""

import contextlib
import errno
import json
import os
import shutil
import tempfile
from itertools import count
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from voice_game.audio.clock import RATE, Samples, frames, silence
from voice_game.basics.errors import no_scratch_space, unusable_model
from voice_game.basics.libraries import library
from voice_game.basics.memory import give_back_memory
from voice_game.hearing.spelling import Spelling
from voice_game.hearing.utterance import ANY_WORD, UNKNOWN_WORD, Guess, Vocabulary, Word
from voice_game.words.folding import Tokens
from voice_game.words.language import Language

GUESSES = 40
DECODERS_KEPT = 5  # for a race, its call, a request, any word, and over the host's voice
SETTINGS = {
    "model.conf": "--lattice-beam=6",  # the stock 2 leaves too few guesses
    "mfcc.conf": "--dither=0",  # so that the same sound always gives the same guesses
}
NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class _Decoder:
    def __init__(self, model: Any, phrases: list[str] | None) -> None:
        """With no `phrases`, it may hear any word that the model has."""
        # An empty grammar kills the process, so it always holds UNKNOWN_WORD.
        grammar = [] if phrases is None else [json.dumps([UNKNOWN_WORD, *phrases], ensure_ascii=False)]
        self._kaldi = library("vosk").KaldiRecognizer(model, RATE, *grammar)
        self._kaldi.SetWords(True)
        self._kaldi.SetMaxAlternatives(GUESSES)
        self.wanted_at = 0
        self.fed = 0  # Vosk's word times count all audio ever fed

    def decode(self, samples: Samples) -> list[dict[str, Any]]:
        """Ends with FinalResult, because Vosk's Reset lets one sound affect the next."""
        self._kaldi.AcceptWaveform((samples.clip(-1, 1) * 32767).astype(np.int16).tobytes())
        self.fed += len(samples)
        return list(json.loads(self._kaldi.FinalResult()).get("alternatives", []))


class VoskRecogniser:
    is_quick = True

    def __init__(self, folder: Path, language: Language) -> None:
        self._model = _load(folder)
        self._decoders: WeakKeyDictionary[Vocabulary, _Decoder] = WeakKeyDictionary()
        self._uses = count(1)
        self._spelling = Spelling(lambda word: self._model.vosk_model_find_word(word) >= 0, language)

    def can_hear(self, phrase: Tokens) -> bool:
        return self._spelling.can_hear(phrase)

    def prepare(self, vocabulary: Vocabulary | None) -> None:
        if (vocabulary or ANY_WORD) not in self._decoders:
            self.guess(silence(frames(0.5)), 0, vocabulary)  # the first sound builds most of the search graph
        self._decoders[vocabulary or ANY_WORD].wanted_at = next(self._uses)

    def tidy(self) -> None:
        """A decoder keeps every part of its search graph that it has ever visited. A new one guesses the same."""
        latest = sorted(self._decoders.values(), key=lambda decoder: decoder.wanted_at)[-DECODERS_KEPT:]
        worn = [
            each for each, decoder in self._decoders.items() if decoder.fed > _lifetime(each) or decoder not in latest
        ]
        for vocabulary in worn:
            del self._decoders[vocabulary]
        if worn:
            give_back_memory()

    def guess(self, samples: Samples, origin: int, vocabulary: Vocabulary | None) -> tuple[Guess, ...]:
        vocabulary = vocabulary or ANY_WORD
        if vocabulary not in self._decoders:  # compiled once, and kept for as long as the vocabulary is
            phrases = None if vocabulary is ANY_WORD else self._spelling.grammar(vocabulary.weights)
            self._decoders[vocabulary] = _Decoder(self._model, phrases)
        self._decoders[vocabulary].wanted_at = next(self._uses)
        shift = origin - self._decoders[vocabulary].fed
        heard = self._decoders[vocabulary].decode(samples)
        guesses = []
        for guess in heard:
            timed = guess.get("result", [])
            words = [Word(word["word"], shift + frames(word["start"]), shift + frames(word["end"])) for word in timed]
            guesses.append(Guess(self._spelling.folded(words), heard[0]["confidence"] - guess["confidence"]))
        return tuple(guesses)


def _lifetime(vocabulary: Vocabulary) -> int:
    """How much its decoder may hear. The one for any word grows by about 4 MB a second."""
    return frames(1 if vocabulary is ANY_WORD else 20)


def _load(folder: Path) -> Any:
    """Settings go only in the model's own conf files, so load it through a scratch copy."""
    vosk = library("vosk")
    vosk.SetLogLevel(-2)

    class QuietModel(vosk.Model):  # type: ignore[misc,name-defined]
        def __del__(self) -> None:
            if getattr(self, "_handle", None):  # after a failed load, Vosk's own prints a traceback
                super().__del__()

    try:
        scratch_folder = tempfile.TemporaryDirectory()
    except OSError as error:
        raise no_scratch_space(error) from error
    try:
        with scratch_folder as scratch:
            _copy_with_settings(folder.resolve(), Path(scratch))
            if scratch.isascii():
                return QuietModel(scratch)
            with contextlib.chdir(scratch):  # on Windows, Vosk cannot open a path with non-ASCII letters
                return QuietModel(".")
    except Exception as error:  # Vosk raises nothing narrower
        if isinstance(error, OSError) and error.errno in NO_ROOM:
            raise no_scratch_space(error) from error
        raise unusable_model(folder) from error


def _copy_with_settings(folder: Path, scratch: Path) -> None:
    link = shutil.copy if os.name == "nt" else os.symlink
    for source in folder.rglob("*"):
        copy = scratch / source.relative_to(folder)
        if source.is_dir():
            copy.mkdir()
        else:
            link(source, copy)
    for name, setting in SETTINGS.items():
        conf = scratch / "conf" / name
        stock = conf.read_text()
        conf.unlink()
        conf.write_text(f"{stock}\n{setting}\n")
