"""Voice prints, and how like one a stretch of speech is.

Two measures are summed, since they err on different words. CAM++ gives a vector for the stretch. The texture is how
near each of its spectra is to the nearest of the player's own, which still says something of a tenth of a second.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from voice_game.hearing.spectra import BANDS, Matrix, Spectra
from voice_game.hearing.utterance import Utterance
from voice_game.networks import open_network

VoicePrint = dict[str, Matrix]  # "vector": CAM++'s, summed over pieces of speech; "spectra": typical ones, in no order

VECTOR_LENGTH = 192

# Lengths in spectra, 100 to the second.
PIECE = 50  # a print is made from pieces as long as an answer,
PIECE_OPENING = 18  # and from their openings
FADE = 4  # after a voice's last loud spectrum
SHORTEST_INPUT = 80  # to CAM++; a shorter one is looped
TYPICAL_SPECTRA = 160  # in a print

# CAM++ expects a recording's mean spectrum to be removed. A word's own mean is most of its voice, so remove this.
MEAN_SPEECH = np.interp(np.arange(BANDS), [0, 6, 18, 56, 79], [-9.4, -5.0, -2.8, -3.0, -5.0]).astype(np.float32)
# The broad shape of a spectrum is mostly the vowel and the seat, so the texture plays it down.
_NEAR = np.abs(np.subtract.outer(np.arange(BANDS), np.arange(BANDS))) <= 4
_SHARPEN = ((np.eye(BANDS) - 0.6 * _NEAR / _NEAR.sum(axis=0)) @ (np.eye(BANDS) - 1 / BANDS)).astype(np.float32)


class VoiceModel:
    def __init__(self, path: Path) -> None:
        self._session = open_network(path)

    def vector(self, bands: Matrix) -> Matrix:
        looped = np.resize(bands, (max(len(bands), SHORTEST_INPUT), BANDS)) - MEAN_SPEECH
        return unit(self._session.run(None, {"x": (looped - looped.mean())[None]})[0][0])

    def voice_print(self, utterances: Sequence[Utterance], earlier: VoicePrint | None = None) -> VoicePrint:
        """From a few seconds of one player's speech, or from more of it and an `earlier` print."""
        pieces = [piece for utterance in utterances for piece in _pieces(utterance)]
        vectors = [self.vector(part) for piece in pieces for part in (piece, piece[:PIECE_OPENING])]
        if earlier:
            vectors, pieces = [earlier["vector"], *vectors], [earlier["spectra"], *pieces]
        return {"vector": np.sum(vectors, axis=0), "spectra": _typical(np.concatenate(pieces))}


def is_voice_print(voice: VoicePrint) -> bool:
    """For what was read from a file."""
    if set(voice) != {"vector", "spectra"} or any(part.dtype != np.float32 for part in voice.values()):
        return False
    vector, spectra = voice["vector"], voice["spectra"]
    shaped = vector.shape == (VECTOR_LENGTH,) and spectra.shape[1:] == (BANDS,) and len(spectra) > 0
    return shaped and bool(vector.any() and np.isfinite(vector).all() and np.isfinite(spectra).all())


def unit(vector: Matrix) -> Matrix:
    return vector / np.linalg.norm(vector)


def texture(spectra: Spectra, voiced: range, voice: VoicePrint) -> Matrix:
    """For each of the voiced spectra, how near the print comes to it."""
    heard = spectra.bands[voiced] - _peak(spectra.bands[voiced])
    noise = np.log(spectra.noise) - _peak(spectra.bands[voiced])
    own = np.logaddexp(voice["spectra"], noise)  # as the player would sound in this noise
    distances = np.sort(_distances(heard @ _SHARPEN, own @ _SHARPEN), axis=1)
    nearness: Matrix = -np.log(distances[:, :2].mean(axis=1) / BANDS + 0.01)
    return nearness


def _pieces(utterance: Utterance) -> Iterator[Matrix]:
    voiced = utterance.voiced
    bands = utterance.spectra.bands[voiced.start : voiced.stop + FADE]
    for start, end in pairwise(np.linspace(0, len(bands), max(1, round(len(bands) / PIECE)) + 1, dtype=int)):
        yield bands[start:end] - _peak(bands)


def _peak(bands: Matrix) -> float:
    return float(np.log(np.exp(bands).sum(axis=1).max()))


def _distances(these: Matrix, those: Matrix) -> Matrix:
    squared: Matrix = (these**2).sum(axis=1)[:, None] - 2 * these @ those.T + (those**2).sum(axis=1)
    return squared.clip(0)


def _typical(bands: Matrix) -> Matrix:
    """Merge the nearest pairs until few enough are left. Sorted by level, they cannot be played back as speech."""
    while (spare := len(bands) - TYPICAL_SPECTRA) > 0:
        distances = _distances(bands @ _SHARPEN, bands @ _SHARPEN)
        distances = np.maximum(distances, distances.T)  # exactly symmetric, so that some pair is always mutual
        np.fill_diagonal(distances, np.inf)
        nearest, each = distances.argmin(axis=1), np.arange(len(bands))
        mutual = np.flatnonzero((nearest[nearest] == each) & (each < nearest))
        merged = mutual[distances[mutual, nearest[mutual]].argsort()[:spare]]
        bands[merged] = (bands[merged] + bands[nearest[merged]]) / 2
        bands = np.delete(bands, nearest[merged], axis=0)
    return np.array(sorted(bands, key=np.mean), np.float32)
