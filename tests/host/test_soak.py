"""Unruly tables. The soak itself stops at any hang, crash or broken invariant."""

import pytest
from parts import borrowed
from soak import COMMANDS, Parts, Tally, soak


@pytest.mark.slow
def test_every_command_at_the_common_prompts_breaks_nothing(lexicon):
    tally = Tally()
    for seed in range(32):
        with borrowed(lexicon):
            soak(Parts(lexicon), seed, tally)
    assert tally.said["goodbye"] + tally.said["goodbye_saved"] == 32
    assert sum(tally.said[result] for result in ("winner", "winners", "played_alone", "team_result")) > 10
    for prompt in ("calling", "unknown_word", "who_said", "question", "ready", "paused"):
        assert set(tally.tried[prompt]) == set(COMMANDS), prompt
