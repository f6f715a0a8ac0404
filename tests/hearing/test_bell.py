"""A real bell, among other sounds."""

import numpy as np
import pytest
from sounds import blocks

from voice_game.audio.clock import BLOCK, RATE
from voice_game.hearing.bell import BellListener


def test_a_bell_is_heard_once_and_voices_clinks_and_hiss_are_not(say):
    time = np.arange(RATE) / RATE

    def strikes(sound):
        room = np.pad(sound, RATE) + 0.002 * np.random.default_rng(0).standard_normal(len(sound) + 2 * RATE)
        listener = BellListener()
        return list(filter(None, (listener.hear(n * BLOCK, block) for n, block in enumerate(blocks(room)))))

    def struck(fade):
        return 0.2 * np.exp(-time / fade) * (np.sin(2 * np.pi * 2100 * time) + 0.5 * np.sin(2 * np.pi * 5300 * time))

    assert strikes(struck(0.5)) == [pytest.approx(RATE, abs=2 * BLOCK)]
    assert strikes(struck(0.02)) == []
    assert [strikes(say("ooooh, is it a sheep? eeee", voice)) for voice in range(4)] == [[]] * 4
