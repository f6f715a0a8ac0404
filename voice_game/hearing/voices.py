"""Whose voice it is, by CAM++."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import kaldi_native_fbank
import numpy as np
import onnxruntime
from numpy.typing import NDArray

from voice_game.audio.clock import RATE, Samples, frames
from voice_game.errors import Problem
from voice_game.hearing.utterance import Utterance

VoicePrint = dict[str, NDArray[np.float32]]  # named vectors, never sound

SHORTEST_SOUND = frames(0.8)  # shorter ones are looped
FLOOR = 0.3  # below this likeness, a voice is nobody's at the table
MARGIN = 0.06
SOUNDS_ALIKE = 0.8


class Match(NamedTuple):
    player: str | None  # None when it is not sure
    could_be: frozenset[str]  # among the players with a voice print


class VoiceModel:
    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        try:
            self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors share no narrower base
            raise Problem(f"{path} is not a usable voice model: delete it, then run `voice-game models`.") from error

    def vector(self, samples: Samples) -> NDArray[np.float32]:
        options = kaldi_native_fbank.FbankOptions()
        options.frame_opts.dither = 0
        options.mel_opts.num_bins = 80
        bank = kaldi_native_fbank.OnlineFbank(options)
        bank.accept_waveform(RATE, np.resize(samples, max(len(samples), SHORTEST_SOUND)).tolist())
        bank.input_finished()
        spectra = np.array([bank.get_frame(index) for index in range(bank.num_frames_ready)], np.float32)
        vector: NDArray[np.float32] = self._session.run(None, {"x": (spectra - spectra.mean(0))[None]})[0][0]
        return vector / np.linalg.norm(vector)

    def voice_print(self, utterances: Sequence[Utterance]) -> VoicePrint:
        """From a few seconds of one player's speech."""
        mean = np.mean([self.vector(utterance.speech) for utterance in utterances], axis=0)
        return {"mean": mean / np.linalg.norm(mean)}


class Voices:
    """The voices at one table. With no model or no prints, every match is unsure."""

    def __init__(self, model: VoiceModel | None, prints: Mapping[str, VoicePrint] | None = None) -> None:
        self.model = model
        self.prints = dict(prints or {})

    def whose(self, utterance: Utterance, start: int | None = None, end: int | None = None) -> Match:
        """Of the whole utterance, or of the part between two frames."""
        if not self.model or not self.prints:
            return Match(None, frozenset(self.prints))
        vector = self.model.vector(utterance.between(start or utterance.start, end or utterance.end))
        likeness = {player: float(vector @ voice["mean"]) for player, voice in self.prints.items()}
        best = max(likeness, key=likeness.__getitem__)
        close = frozenset(player for player, score in likeness.items() if score > likeness[best] - MARGIN)
        could_be = frozenset(player for player, score in likeness.items() if score > likeness[best] - 3 * MARGIN)
        return Match(best if len(close) == 1 and likeness[best] >= FLOOR else None, could_be)

    def sounds_like(self, player: str) -> str | None:
        """Another player whom the host will often be unable to tell from this one."""
        own = self.prints[player]["mean"]
        others = (name for name, voice in self.prints.items() if name != player and voice["mean"] @ own > SOUNDS_ALIKE)
        return next(others, None)

    def learn(self, player: str, utterance: Utterance) -> None:
        """Improve a print from a win that nobody disputed."""
        if self.model and player in self.prints:
            mean = 7 * self.prints[player]["mean"] + self.model.vector(utterance.speech)
            self.prints[player] = {"mean": mean / np.linalg.norm(mean)}
