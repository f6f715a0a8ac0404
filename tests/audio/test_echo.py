"""The echo canceller."""

import numpy as np
from sounds import blocks

from voice_game.audio.clock import BLOCK, silence
from voice_game.audio.echo import EchoCanceller
from voice_game.speaking import chimes


def test_the_echo_is_found_and_removed_even_after_a_dropout_shifts_it(synthesiser, say):
    dice = np.random.default_rng(0)
    played = np.concatenate(
        [chimes.OPENING, *(synthesiser.clip(f"this is the host's line number {n}") for n in range(12))]
    )
    response = np.append(1, 0.03 * dice.standard_normal(3000) * np.exp(-np.arange(3000) / 800))
    echo, half = np.convolve(played, response), len(played) // 2
    heard = np.concatenate([silence(4000), echo[:half], silence(1500), echo[half:]])[: len(played)].astype(np.float32)
    heard += 0.001 * dice.standard_normal(len(heard), np.float32)
    player = say("stop the game")
    heard[-len(player) :] += player
    canceller = EchoCanceller(round_trip=0)
    cleaned = [canceller.clean(mic[:, None], out) for mic, out in zip(blocks(heard), blocks(played), strict=True)]
    assert canceller.round_trip == 5500
    spoken = len(player) // BLOCK + 1
    left = np.concatenate([block.microphones for block in cleaned[-spoken - 60 : -spoken]])
    assert left.std() < echo.std() / 10
    assert np.mean([block.only_host for block in cleaned[-spoken:]]) < 0.5
