"""People who ask in their own words, by voice."""

import pytest
from party import ANA

from voice_game.events import Asked, Called

THINGS = ("umbrella", "banana", "computer")


@pytest.mark.parametrize("calls", [["I know this one", "WORD"], ["WORD"]])
def test_an_eager_call_or_the_word_itself_rings_the_bell(spoken, calls):
    def script(p):
        yield "ready"
        p.say(ANA, "we're ready")
        asked = yield Asked
        seat = p.names.index(asked.player)
        p.say(seat, "I can't remember")
        assert (yield Asked).bell
        for call in calls:
            p.say(1 - seat, call.replace("WORD", p.drawings[asked.box]))
            yield {Asked, "correct", "correct_ringer"}
        assert p.scores[1 - seat] == 1

    spoken.play(script, "picto", players=["Jennifer", "Christopher"], own_list=THINGS)


def test_spoken_thinking_aloud_waits_for_the_answer_and_a_puzzle_is_answered(spoken):
    def script(p):
        yield "which_game"
        p.say(ANA, "something about dragons")
        yield "puzzled"
        p.say(ANA, "text oh")
        yield Called
        p.say(ANA, "wait a minute")
        p.say(ANA, "elephant", after=3)
        assert (yield {"won", "paused"}).phrase == "won"
        yield Called
        p.say(ANA, "wait a minute")
        yield "paused"

    spoken.play(script, game=None, players=1, calls="ES")
