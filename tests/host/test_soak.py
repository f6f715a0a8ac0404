"""Unruly tables. The soak itself stops at any hang, crash or broken invariant."""

import pytest
from parts import borrowed
from soak import COMMANDS, Parts, Tally, soak

PROMPTS = ("calling", "unknown_word", "who_said", "question", "ready", "paused")


@pytest.mark.slow
def test_every_command_at_the_common_prompts_breaks_nothing(lexicon):
    tally, evenings = Tally(), 0
    while evenings < 32 or (evenings < 120 and any(len(tally.tried[each]) < len(COMMANDS) for each in PROMPTS)):
        with borrowed(lexicon):
            soak(Parts(lexicon), evenings, tally)
        evenings += 1
    assert tally.said["goodbye"] + tally.said["goodbye_saved"] == evenings
    assert sum(tally.said[result] for result in ("winner", "winners", "played_alone", "team_result")) > 10
    for prompt in PROMPTS:
        assert set(tally.tried[prompt]) == set(COMMANDS), prompt
