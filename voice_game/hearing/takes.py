"""The recogniser hears each sound in two or four takes, prepared differently. They err on different words."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import soxr

from voice_game.audio.clock import BLOCK, RATE, Samples, frames
from voice_game.hearing.recogniser import Recogniser
from voice_game.hearing.spectra import SILENCE, decibels, overlap_add, short_spectra
from voice_game.hearing.utterance import Guess, Utterance, Vocabulary, Word
from voice_game.words.folding import Tokens

# The RMS of the loudest block. Vosk takes what is faint for silence: that loses a word in noise, but rids it of talk.
LOUD, SOFT = 0.18, 0.06
STEP = BLOCK // 2
OVERSUBTRACTION = 1.3
LEAST_KEPT = 0.25  # of any band: silencing one outright makes artefacts
LEAST_ROOM = 6 * BLOCK  # with less sound from before the speech, the noise cannot be told from the voice
MOST_GAIN = 100.0
RAMP = frames(0.02)
MARGIN = frames(0.08)  # of hiss, on each side
HISS = 0.005  # of the voice's level: Vosk mishears a word between stretches of exact zeros


class Take(NamedTuple):
    lead: float  # seconds before the speech
    tail: float
    level: float
    denoised: bool = False
    warp: float = 1.0  # of its pitch and speed


CLEANED = Take(0.4, 0.1, LOUD, denoised=True)
AS_IT_CAME = Take(0.22, 0.1, LOUD)
# Amid talk only the loud part of a word has been found, and its weak sounds lie at unknown distances round that.
TIGHT = Take(0.12, 0.2, SOFT)
LOOSE = Take(0.24, 0.28, SOFT, denoised=True)


def takes_of(utterance: Utterance) -> list[Take]:
    """The most useful first."""
    takes = [TIGHT, LOOSE] if utterance.amid_talk else [CLEANED, AS_IT_CAME]
    return takes if utterance.warp == 1 else [*takes, *(take._replace(warp=utterance.warp) for take in takes)]


def hear_take(recogniser: Recogniser, utterance: Utterance, take: Take, vocabulary: Vocabulary | None) -> list[Guess]:
    begins = max(utterance.origin, utterance.not_before, utterance.start - frames(take.lead))
    samples = utterance.between(begins, utterance.end + frames(take.tail))
    if take.denoised:
        samples = without_noise(samples, utterance.between(utterance.origin, utterance.start))
    if take.warp != 1:
        samples = soxr.resample(samples, RATE * take.warp, RATE)

    def on_the_clock(word: Word) -> Word:
        return Word(word.text, begins + round(word.start * take.warp), begins + round(word.end * take.warp))

    def is_in_front(word: Word) -> bool:
        return not utterance.amid_talk or (word.start < utterance.end and word.end > utterance.start)

    guesses = recogniser.guess(framed(samples, take.level), -MARGIN, vocabulary)
    return [Guess(tuple(filter(is_in_front, map(on_the_clock, guess.words))), guess.behind) for guess in guesses]


def pooled(takes: Sequence[Sequence[Guess]]) -> tuple[Guess, ...]:
    """Each take has an equal say."""
    chances: dict[Tokens, float] = {}
    timed: dict[Tokens, tuple[Word, ...]] = {}
    for guesses in takes:
        total = sum(math.exp(-guess.behind) for guess in guesses)
        for guess in guesses:
            chances[guess.tokens] = chances.get(guess.tokens, 0) + math.exp(-guess.behind) / total
            timed.setdefault(guess.tokens, guess.words)
    ranked = sorted(chances, key=chances.__getitem__, reverse=True)
    return tuple(Guess(timed[tokens], math.log(chances[ranked[0]] / chances[tokens])) for tokens in ranked)


def without_noise(samples: Samples, room: Samples) -> Samples:
    """With the steady noise that is heard in `room` turned down. Vosk loses last consonants in it."""
    if len(room) < LEAST_ROOM:
        return samples
    heard = np.abs(short_spectra(room, STEP)[2:-2]) ** 2
    total = heard.sum(axis=1)
    noise = heard[total <= np.percentile(total, 70)].mean(axis=0)  # the rest may be the word's start
    spectra = short_spectra(samples, STEP)
    power = np.pad(np.abs(spectra) ** 2, ((1, 0), (1, 1)), "edge")
    power = (power[:, :-2] + power[:, 1:-1] + power[:, 2:]) / 3  # smoothed across the bands, and then in time
    kept = 1 - OVERSUBTRACTION * noise / (0.6 * power[1:] + 0.4 * power[:-1] + 1e-12)
    return overlap_add(spectra * kept.clip(LEAST_KEPT), STEP)[: len(samples)]


def framed(samples: Samples, level: float) -> Samples:
    """With its loudest block at an RMS of `level`, soft edges, and a MARGIN on each side."""
    gain = min(MOST_GAIN, level / 10 ** (decibels(samples).max(initial=SILENCE) / 20))
    from_edge = np.minimum(np.arange(len(samples)), np.arange(len(samples))[::-1])
    padded = np.pad(gain * samples * np.minimum(1, from_edge / RAMP), MARGIN)
    hiss = np.random.default_rng(0).normal(0, HISS * level, len(padded))  # seeded, so that a turn replays alike
    return np.asarray(padded + hiss, np.float32)
