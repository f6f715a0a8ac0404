"""Moonshine's two networks: given a sound and a text so far, how likely each next piece of text is."""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voice_game.audio.clock import Samples
from voice_game.basics.errors import Problem
from voice_game.basics.networks import open_network

START, END = 1, 2  # pieces
HEADS, HEAD_SIZE = 8, 52  # of the decoder's cache
SPACE = "\N{LOWER ONE EIGHTH BLOCK}"


class Moonshine:
    def __init__(self, encoder: Path, decoder: Path, tokeniser: Path) -> None:
        self.encoder, self.decoder = open_network(encoder), open_network(decoder)
        try:
            numbered = json.loads(tokeniser.read_bytes())["model"]["vocab"]
            self.pieces: dict[int, str] = {number: text.replace(SPACE, " ") for text, number in numbered.items()}
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise Problem(f"{tokeniser} is not a usable model: delete it, then run `voice-game models`.") from error


class Decoding:
    """Several texts for one sound, which grow a piece at a time."""

    def __init__(self, model: Moonshine, samples: Samples) -> None:
        self._decoder = model.decoder
        self._sound = model.encoder.run(None, {"input_values": samples[None]})[0]
        self._names = [each.name for each in self._decoder.get_inputs() if each.name.startswith("past")]
        self._cache = dict.fromkeys(self._names, np.zeros((1, HEADS, 0, HEAD_SIZE), np.float32))
        self._begun = False

    def extend(self, rows: list[int], pieces: list[int]) -> NDArray[np.float32]:
        """Add a piece to each of these rows of the last call. Gives the log chances of what follows, a row for each."""
        # What is cached about the sound is the same for every text, and the network broadcasts it.
        cache = {name: past if "encoder" in name else past[rows] for name, past in self._cache.items()}
        inputs = {
            "input_ids": np.array(pieces, np.int64)[:, None],
            "encoder_hidden_states": self._sound,
            "use_cache_branch": np.array([self._begun]),
        }
        logits, *present = self._decoder.run(None, inputs | cache)
        for name, value in zip(self._names, present, strict=True):
            if not (self._begun and "encoder" in name):  # only the first step gives those
                self._cache[name] = value
        self._begun = True
        scores = logits[:, -1] - logits[:, -1].max(axis=1, keepdims=True)
        chances: NDArray[np.float32] = scores - np.log(np.exp(scores).sum(axis=1, keepdims=True))
        return chances
