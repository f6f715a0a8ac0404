"""Voice prints, and how like one a stretch of speech is.

Two measures are summed, since they go wrong on different words. CAM++, a speaker model, gives a vector for the stretch.
The "texture" is how near each spectrum is to the player's own nearest ones: it works on even a tenth of a second.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from voice_game.basics.networks import open_network
from voice_game.hearing.spectra import BANDS, Matrix, Spectra
from voice_game.hearing.utterance import Utterance

# "spectra" holds typical spectra of the voice. "vector" is the sum of CAM++'s vectors, and is missing without CAM++.
VoicePrint = dict[str, Matrix]

VECTOR_LENGTH = 192

# Lengths in spectra, 100 to the second.
PIECE = 50  # a print is made from pieces as long as an answer
DYING_AWAY = 4  # kept after a voice's last loud spectrum
SHORTEST_INPUT = 80  # that CAM++ is given; a shorter stretch is looped
TYPICAL_SPECTRA = 160  # in a print

# CAM++ expects a recording's mean spectrum to be removed. For one word that would remove most of what marks the
# voice, so this fixed mean is removed instead.
MEAN_SPEECH = np.interp(np.arange(BANDS), [0, 6, 18, 56, 79], [-9.4, -5.0, -2.8, -3.0, -5.0]).astype(np.float32)
# The texture compares spectra by their ripples across the bands (a cosine transform). The slowest ripples mostly show
# the vowel and where the player sits, and the fastest the pitch, which a shout changes. So both count for less.
_RIPPLES = np.arange(1, 50)
_EMPHASIS = np.interp(_RIPPLES, [0, 6, 20, 50], [0, 1, 1, 0.3])
_SHAPE = (np.cos(np.pi * np.outer(np.arange(BANDS) + 0.5, _RIPPLES) / BANDS) * _EMPHASIS / 6).astype(np.float32)


class VoiceModel:
    def __init__(self, path: Path) -> None:
        self._session = open_network(path)

    def vector(self, bands: Matrix) -> Matrix:
        looped = np.resize(bands, (max(len(bands), SHORTEST_INPUT), BANDS)) - MEAN_SPEECH
        return unit(self._session.run(None, {"x": (looped - looped.mean())[None]})[0][0])


def voice_print(
    model: VoiceModel | None, utterances: Sequence[Utterance], earlier: VoicePrint | None = None
) -> VoicePrint:
    """From a few seconds of one player's speech, or from more of it and an `earlier` print."""
    pieces = [piece for utterance in utterances for piece in _pieces(utterance)]
    voice = {"spectra": _typical(np.concatenate([earlier["spectra"], *pieces] if earlier else pieces))}
    if earlier and "vector" not in earlier:  # one word is too little to begin a vector with
        return voice
    vectors = [model.vector(piece) for piece in pieces if model] + ([earlier["vector"]] if earlier else [])
    return voice | {"vector": np.sum(vectors, axis=0)} if vectors else voice


def is_voice_print(voice: VoicePrint) -> bool:
    """For what was read from a file."""
    if not {"spectra"} <= set(voice) <= {"spectra", "vector"}:
        return False
    if not all(part.dtype == np.float32 and part.any() and np.isfinite(part).all() for part in voice.values()):
        return False
    vector_fits = "vector" not in voice or voice["vector"].shape == (VECTOR_LENGTH,)
    return vector_fits and voice["spectra"].shape[1:] == (BANDS,)


def unit(vector: Matrix) -> Matrix:
    return vector / np.linalg.norm(vector)


def texture(spectra: Spectra, voiced: range, voice: VoicePrint) -> Matrix:
    """For each of the voiced spectra, how near the print comes to it."""
    heard = spectra.bands[voiced] - _peak(spectra.bands[voiced])
    noise = np.log(spectra.noise) - _peak(spectra.bands[voiced])
    own = np.logaddexp(voice["spectra"], noise)  # as the player would sound in this noise
    distances = np.sort(_distances(heard @ _SHAPE, own @ _SHAPE), axis=1)
    nearness: Matrix = -np.log(distances[:, :2].mean(axis=1) / BANDS + 0.01)
    return nearness


def _pieces(utterance: Utterance) -> Iterator[Matrix]:
    spectra, voiced = utterance.spectra, utterance.voiced
    first = min(voiced.start, spectra.index(utterance.start))  # calm words before a shout are too faint to be `voiced`
    bands = spectra.bands[first : voiced.stop + DYING_AWAY]
    for start, end in pairwise(np.linspace(0, len(bands), max(1, round(len(bands) / PIECE)) + 1, dtype=int)):
        yield bands[start:end] - _peak(bands)


def _peak(bands: Matrix) -> float:
    return float(np.log(np.exp(bands).sum(axis=1).max()))


def _distances(these: Matrix, those: Matrix) -> Matrix:
    squared: Matrix = (these**2).sum(axis=1)[:, None] - 2 * these @ those.T + (those**2).sum(axis=1)
    return squared.clip(0)


def _typical(bands: Matrix) -> Matrix:
    """Merge the nearest pairs until few enough are left. Sorted by level, they cannot be played back as speech."""
    while (excess := len(bands) - TYPICAL_SPECTRA) > 0:
        distances = _distances(bands @ _SHAPE, bands @ _SHAPE)
        distances = np.maximum(distances, distances.T)  # exactly symmetric, so that some pair is always mutual
        np.fill_diagonal(distances, np.inf)
        nearest, each = distances.argmin(axis=1), np.arange(len(bands))
        mutual = np.flatnonzero((nearest[nearest] == each) & (each < nearest))
        merged = mutual[distances[mutual, nearest[mutual]].argsort()[:excess]]
        bands[merged] = (bands[merged] + bands[nearest[merged]]) / 2
        bands = np.delete(bands, nearest[merged], axis=0)
    return np.array(sorted(bands, key=np.mean), np.float32)
