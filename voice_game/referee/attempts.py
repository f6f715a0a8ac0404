"""Cutting speech into attempts: one go at an answer each."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from voice_game.audio.clock import frames, silence
from voice_game.hearing.recogniser import GUESSES
from voice_game.hearing.utterance import Guess, Utterance

PAUSE = frames(0.09)  # between words that were not said in one breath
SLACK = frames(0.03)  # Vosk's word times are on a grid this fine


def cut_at_pauses(utterance: Utterance) -> list[Utterance]:
    words = next((guess.words for guess in utterance.guesses if guess.words), ())
    cuts = [after.start - SLACK for before, after in pairwise(words) if after.start - before.end >= PAUSE]
    if not cuts:
        return [utterance]
    edges = [utterance.origin, *cuts, utterance.origin + len(utterance.samples)]
    return [utterance.part(start, end) for start, end in pairwise(edges)]


def joined(before: Utterance, after: Utterance) -> Utterance:
    """Two utterances as one, as if there had been no pause."""
    guesses = (
        Guess(one.words + other.words, one.behind + other.behind) for one in before.guesses for other in after.guesses
    )
    gap = silence(max(0, after.origin - before.origin - len(before.samples)))
    samples = np.concatenate([before.between(before.origin, after.origin), gap, after.samples])
    best = sorted(guesses, key=lambda guess: guess.behind)[:GUESSES]
    return replace(before, end=after.end, samples=samples, guesses=tuple(best))
