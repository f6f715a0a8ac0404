"""Takes: one sound, prepared for the recogniser in two or four ways. Each mishears different words, so they are pooled.

Only the recogniser gets these. Voices are matched on the sound as it came.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from voice_game.audio.clock import BLOCK, RATE, Samples, frames
from voice_game.basics.libraries import library
from voice_game.hearing.recogniser import Recogniser
from voice_game.hearing.spectra import SILENCE, decibels, overlap_add, short_spectra
from voice_game.hearing.utterance import Guess, Utterance, Vocabulary, Word
from voice_game.words.folding import Tokens

# The RMS that a take's loudest block is brought to. Vosk takes faint sound for silence, so LOUD keeps a word whole in
# noise, and SOFT drops the talk behind it.
LOUD, SOFT = 0.18, 0.06
DENOISING_STEP = BLOCK // 2
OVERSUBTRACTION = 1.3  # how many times the measured noise is taken away
LEAST_KEPT = 0.25  # no band is turned down below this share, because silencing one makes artefacts
LEAST_NOISE = 6 * BLOCK  # with less sound from before the speech, the noise cannot be told from the voice
MOST_GAIN = 100.0
RAMP = frames(0.02)
MARGIN = frames(0.08)  # added on each side of a take
HISS = 0.005  # added throughout, as a share of the voice's level: Vosk mishears a word between exact zeros


class Take(NamedTuple):
    lead: float  # seconds before the speech
    tail: float
    level: float
    denoised: bool = False
    warp: float = 1.0  # its pitch and speed are multiplied by this


DENOISED = Take(0.4, 0.1, LOUD, denoised=True)
AS_IT_CAME = Take(0.22, 0.1, LOUD)
# Amid talk only the loud part of a word is found. How far its weak sounds reach is unknown, so two cuts are tried.
TIGHT = Take(0.12, 0.2, SOFT)
LOOSE = Take(0.24, 0.28, SOFT, denoised=True)


def takes_of(utterance: Utterance) -> list[Take]:
    """The most useful first."""
    takes = [TIGHT, LOOSE] if utterance.amid_talk else [DENOISED, AS_IT_CAME]
    return takes if utterance.warp == 1 else [*takes, *(take._replace(warp=utterance.warp) for take in takes)]


def hear_take(recogniser: Recogniser, utterance: Utterance, take: Take, vocabulary: Vocabulary | None) -> list[Guess]:
    begins = max(utterance.origin, utterance.not_before, utterance.start - frames(take.lead))
    samples = utterance.between(begins, utterance.end + frames(take.tail))
    if take.denoised:
        samples = without_noise(samples, utterance.between(utterance.origin, utterance.start))
    if take.warp != 1:
        samples = library("soxr").resample(samples, RATE * take.warp, RATE)

    def on_the_clock(word: Word) -> Word:
        return Word(word.text, begins + round(word.start * take.warp), begins + round(word.end * take.warp))

    def is_in_front(word: Word) -> bool:
        return not utterance.amid_talk or (word.start < utterance.end and word.end > utterance.start)

    guesses = recogniser.guess(framed(samples, take.level), -MARGIN, vocabulary)
    return [Guess(tuple(filter(is_in_front, map(on_the_clock, guess.words))), guess.behind) for guess in guesses]


def pooled(takes: Sequence[Sequence[Guess]]) -> tuple[Guess, ...]:
    """One ranking from the guesses of all the takes, in which each take has an equal say."""
    chances: dict[Tokens, float] = {}
    timed: dict[Tokens, tuple[Word, ...]] = {}
    for guesses in takes:
        total = sum(math.exp(-guess.behind) for guess in guesses)
        for guess in guesses:
            chances[guess.tokens] = chances.get(guess.tokens, 0) + math.exp(-guess.behind) / total
            timed.setdefault(guess.tokens, guess.words)
    ranked = sorted(chances, key=chances.__getitem__, reverse=True)
    return tuple(Guess(timed[tokens], math.log(chances[ranked[0]] / chances[tokens])) for tokens in ranked)


def without_noise(samples: Samples, before: Samples) -> Samples:
    """With the steady noise that is heard `before` the speech turned down. Vosk loses last consonants in it."""
    if len(before) < LEAST_NOISE:
        return samples
    heard = np.abs(short_spectra(before, DENOISING_STEP)[2:-2]) ** 2
    total = heard.sum(axis=1)
    noise = heard[total <= np.percentile(total, 70)].mean(axis=0)  # the rest may be the word's start
    spectra = short_spectra(samples, DENOISING_STEP)
    power = np.pad(np.abs(spectra) ** 2, ((1, 0), (1, 1)), "edge")
    power = (power[:, :-2] + power[:, 1:-1] + power[:, 2:]) / 3  # smoothed across the bands, and then in time
    kept = 1 - OVERSUBTRACTION * noise / (0.6 * power[1:] + 0.4 * power[:-1] + 1e-12)
    return overlap_add(spectra * kept.clip(LEAST_KEPT), DENOISING_STEP)[: len(samples)]


def framed(samples: Samples, level: float) -> Samples:
    """With its loudest block at an RMS of `level`, soft edges, and a MARGIN on each side."""
    gain = min(MOST_GAIN, level / 10 ** (decibels(samples).max(initial=SILENCE) / 20))
    from_edge = np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1])
    padded = np.pad(gain * samples * np.minimum(1, from_edge / RAMP), MARGIN)
    hiss = np.random.default_rng(0).normal(0, HISS * level, len(padded))  # seeded, so that a turn replays alike
    return np.asarray(padded + hiss, np.float32)
