"""Vosk: which words a sound might be. One thread owns it."""

import contextlib
import json
import os
import shutil
import tempfile
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import vosk

from voice_game.audio.clock import RATE, Samples, frames
from voice_game.errors import Problem
from voice_game.hearing.utterance import UNKNOWN_WORD, Guess, Vocabulary, Word
from voice_game.words.folding import Tokens

GUESSES = 20
LATTICE_BEAM = 6  # the stock 2 leaves too few guesses
DECODERS_KEPT = 8


class Decoder:
    """Decodes one utterance after another, while it is spoken."""

    def __init__(self, kaldi: Any) -> None:
        self._kaldi = kaldi
        kaldi.SetWords(True)
        kaldi.SetMaxAlternatives(GUESSES)
        self._fed = 0  # Vosk's word times count all audio ever fed
        self._began = 0

    def feed(self, samples: Samples) -> None:
        self._kaldi.AcceptWaveform((samples.clip(-1, 1) * 32767).astype(np.int16).tobytes())
        self._fed += len(samples)

    def finish(self, origin: int) -> tuple[Guess, ...]:
        """The guesses at what was fed, which began at frame `origin`. Unlike Reset, this leaks nothing onward."""
        shift, self._began = origin - self._began, self._fed
        heard = json.loads(self._kaldi.FinalResult()).get("alternatives", [])
        return tuple(
            Guess(
                tuple(
                    Word(word["word"], shift + frames(word["start"]), shift + frames(word["end"]))
                    for word in guess.get("result", [])
                ),
                heard[0]["confidence"] - guess["confidence"],
            )
            for guess in heard
        )


class Recogniser:
    def __init__(self, folder: Path) -> None:
        self._model = _load(folder)
        self.decoder = lru_cache(DECODERS_KEPT)(self._compile)
        self._spell = cache(self._spelling)

    def _spelling(self, word: str) -> str | None:
        return next((w for w in (word, word.replace("'", "")) if self._model.vosk_model_find_word(w) >= 0), None)

    def can_hear(self, phrase: Tokens) -> bool:
        return bool(phrase) and all(map(self._spell, phrase))

    def _compile(self, vocabulary: Vocabulary | None) -> Decoder:
        """With no vocabulary, a decoder of the model's whole language."""
        if vocabulary is None:
            return Decoder(vosk.KaldiRecognizer(self._model, RATE))
        # An empty grammar kills the process, and unknown words are dropped in silence. Repeating raises a prior.
        grammar = [UNKNOWN_WORD]
        for phrase, weight in vocabulary.weights.items():
            if self.can_hear(phrase):
                grammar += [" ".join(self._spell(word) or "" for word in phrase)] * weight
        return Decoder(vosk.KaldiRecognizer(self._model, RATE, json.dumps(grammar, ensure_ascii=False)))

    def dictate(self, samples: Samples, origin: int) -> tuple[Guess, ...]:
        """Guesses from the open vocabulary."""
        decoder = self.decoder(None)
        decoder.feed(samples)
        return decoder.finish(origin)


def _load(folder: Path) -> Any:
    """Beams can be set only in the model's own conf file, so load it through a scratch copy."""
    vosk.SetLogLevel(-2)
    try:
        with tempfile.TemporaryDirectory() as scratch:
            link = shutil.copy if os.name == "nt" else os.symlink
            for source in folder.resolve().rglob("*"):
                copy = Path(scratch, source.relative_to(folder.resolve()))
                copy.mkdir() if source.is_dir() else link(source, copy)
            conf = Path(scratch, "conf", "model.conf")
            stock = conf.read_text()
            conf.unlink()
            conf.write_text(f"{stock}\n--lattice-beam={LATTICE_BEAM}\n")
            with contextlib.chdir(scratch):  # on Windows, Vosk cannot open a path with non-ASCII letters
                return vosk.Model(".")
    except Exception as error:  # Vosk raises nothing narrower
        raise Problem(f"{folder} is not a usable Vosk model: delete it, then run `voice-game models`.") from error
