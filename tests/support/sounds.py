"""Recordings made of synthesised clips, and what the real ear hears in them."""

import numpy as np

from voice_game.audio.clock import BLOCK, RATE, frames
from voice_game.hearing.prints import voice_print
from voice_game.hearing.utterance import Vocabulary
from voice_game.referee.cases import listen

WORDS = Vocabulary({(word,): 1 for word in ["fox", "ox", "no", "yes", "tiger", "elephant", "banana"]})
NO_WORDS = Vocabulary({})
ENROLMENT = ["seven", "yellow window", "happy morning", "thank you", "eleven", "good evening"]


def bell():
    time = np.arange(RATE) / RATE
    return (0.3 * np.exp(-2 * time) * np.sin(2 * np.pi * 2400 * time)).astype(np.float32)


def room(*said, seconds=None, seed=0):
    """One microphone's recording of (samples, onset in seconds), over a faint hiss."""
    length = frames(seconds) if seconds else max(frames(onset + 0.6) + len(clip) for clip, onset in said)
    mix = np.random.default_rng(seed).normal(0, 0.001, length).astype(np.float32)
    for clip, onset in said:
        mix[frames(onset) : frames(onset) + len(clip)] += 0.4 * clip
    return mix[:, None]


def a_microphone_each(*said):
    """Each of (samples, onset) is loud on its own channel, and spills into the other's. A third seat is silent."""
    gains = [[1, 0.3], [0.3, 1], [0.25, 0.25]]
    return np.hstack(
        [
            room(*[(gain * clip, onset) for gain, (clip, onset) in zip(row, said, strict=True)], seed=seed)
            for seed, row in enumerate(gains)
        ]
    )


def heard(recogniser, recording, vocabulary=WORDS, voices=None):
    return [each.utterance for each in listen(recogniser, vocabulary, recording, voices)]


def enrol(recogniser, voice_model, say, voice, phrases=ENROLMENT):
    said = [each for phrase in phrases for each in heard(recogniser, room((say(phrase, voice), 0.6)), NO_WORDS)]
    return voice_print(voice_model, said)


def blocks(sound):
    return sound[: len(sound) // BLOCK * BLOCK].reshape(-1, BLOCK)
