"""Unruly tables. The soak itself stops at any hang, crash or broken invariant."""

import pytest
from soak import COMMANDS, Parts, Tally, soak

from voice_game.words.lexicon import Lexicon


@pytest.mark.slow
def test_every_command_at_the_common_prompts_breaks_nothing(lexicon):
    tally = Tally()
    for seed in range(32):
        soak(Parts(Lexicon(lexicon.language, lexicon.entries)), seed, tally)
    assert tally.said["goodbye"] + tally.said["goodbye_saved"] == 32
    assert tally.said["winner"] > 10
    for prompt in ("calling", "unknown_word", "who_said", "question", "ready", "paused"):
        assert set(tally.tried[prompt]) == set(COMMANDS), prompt
