"""Cutting speech into attempts, one go at an answer each, and joining what a pause has parted."""

from dataclasses import replace
from itertools import pairwise, product

import numpy as np

from voice_game.audio.clock import frames, silence
from voice_game.hearing.utterance import Guess, Utterance

PAUSE = frames(0.09)  # between words that were not said in one breath
WORD_TIME_GRID = frames(0.03)  # Vosk's word times are only this exact
SHORTEST_WORD = frames(0.33)  # the least time that a word and the pause after it can take
HUSH = 17.0  # dB by which the sound must drop between two attempts
JOINED_GUESSES = 12  # how many guesses of each utterance are paired when two are joined


def cut_at_pauses(utterance: Utterance) -> list[Utterance]:
    words = utterance.words
    starts = [after.start for before, after in pairwise(words) if after.start - before.end >= PAUSE]
    if not starts and len(words) <= 2:  # among more words, a hush may well be a consonant
        starts = [word.start for word in words if _follows_hush(utterance, word.start)]
    if not starts:
        return [utterance]
    edges = [utterance.origin, *(start - WORD_TIME_GRID for start in starts), utterance.origin + len(utterance.samples)]
    return [utterance.part(start, end) for start, end in pairwise(edges)]


def _follows_hush(utterance: Utterance, start: int) -> bool:
    """Whether the sound had died away before a word. The recogniser may have missed that sound, or stretched it."""
    if start - utterance.onset < SHORTEST_WORD:
        return False
    before = utterance.spectra.loudness[utterance.voiced.start : utterance.spectra.index(start) + 1]
    return bool(before.max() - before[-5:].min() >= HUSH)


def pause_between(before: Utterance, after: Utterance) -> int:
    return after.onset - before.spectra.frame(before.voiced.stop)


def joined(before: Utterance, after: Utterance) -> Utterance:
    """Two utterances as one."""
    pairs = product(before.guesses[:JOINED_GUESSES], after.guesses[:JOINED_GUESSES])
    guesses = (Guess(a.words + b.words, a.behind + b.behind) for a, b in pairs if a.words and b.words)
    best = sorted(guesses, key=lambda guess: guess.behind)
    gap = silence(max(0, after.origin - before.origin - len(before.samples)))
    samples = np.concatenate([before.between(before.origin, after.origin), gap, after.samples])
    return replace(before, end=after.end, samples=samples, guesses=tuple(best))
