"""Players are heard while the host speaks, and its own voice is not."""

import numpy as np
import pytest
from party import ANA, Party

from voice_game.audio.clock import BLOCK, frames
from voice_game.audio.stream import delay_by
from voice_game.events import Called, Heard


def hears_a_player(party):
    party.twin.make(party.clip(ANA, "elephant"), frames(1))
    return any(party.room.step() for _ in range(frames(3) // BLOCK))


def test_the_hosts_own_letter_never_wins(spoken):
    """ "Animal, B" comes back loud and 300 ms late: *bee* does not win, and "say challenge" stops nothing."""
    party = Party(
        spoken.lexicon,
        spoken.synthesiser,
        spoken.recogniser,
        spoken.voice_model,
        np.pad(np.ones(1, "f"), (frames(0.3), 0)),
    )

    def script(p):
        yield Called
        p.type("help")
        assert "challenge" in (yield "help_in_game").text
        assert (yield {"won", "who_said", "paused", "nothing_to_challenge", "with_example"}).phrase == "with_example"

    party.play(script, players=1, calls="B", patience=0.5)
    assert not any(isinstance(event, Heard) for event in party.events)


def test_the_host_can_be_interrupted(spoken):
    def script(p):
        yield Called
        p.say(ANA, "how do we play")
        yield "rules_texto"
        began = p.room.now
        p.twin.make(p.clip(ANA, "pause the game"), frames(2))
        yield "paused"
        assert p.room.now - began < frames(5)

    spoken.play(script, players=1)


def test_an_answer_begun_as_the_letter_ends_is_heard_whole(spoken):
    def script(p):
        yield "texto_begins"
        p.twin.speak(p.clip(ANA, "flamingo"), len(p.room.clip("Animal. Funny F.", brisk=True)) + p.room.round_trip)
        yield "won"

    assert spoken.play(script, players=1, calls="F").state.turns[0].ruled.seconds is None  # it sets no record


def test_an_answer_is_heard_under_a_remark_in_a_race(spoken):
    def script(p):
        yield Called
        p.type("help")
        yield "help_in_game"
        p.twin.make(p.clip(ANA, "salamander"), frames(2))
        yield "won"

    spoken.play(script, players=1, calls="S")


def test_the_host_is_not_heard_when_dropouts_shift_its_echo(spoken):
    room, twin, heard = spoken.room, spoken.twin, []
    short, long = "Hello! Say help at any time.", "You can say: rules, options, repeat, speak slower, or stop the game."
    lines = [(1600, short), (1600, long), (2900, long), (2950, "Who last drew something?"), (5200, long)]
    for delay, line in lines * 2:
        twin._echo = np.pad(np.ones(1, "f"), (delay, 0))
        sound = room.clip(line)
        end = room.start(sound) + len(sound) + frames(0.5)
        while room.now < end:
            heard += room.step()
    assert heard == []
    assert hears_a_player(spoken)


@pytest.mark.parametrize("fault", ["sounds start between frames", "the devices drift apart"])
def test_the_host_is_not_heard_when_its_echo_is_a_fraction_of_a_frame_out(spoken, fault):
    room, twin, heard, start = spoken.room, spoken.twin, [], spoken.twin.play
    for index, phrase in enumerate(["welcome", "help", "rules_texto", "who_drew_last", "help_in_game", "paused"]):
        fraction = index * 0.37 % 1 if "between" in fault else 0
        twin.play = lambda sound, fraction=fraction: start(np.convolve(sound, delay_by(fraction))[16:]) + fraction
        sound = room.clip(spoken.phrases.text(phrase, replies="yes, or no"))
        end = room.start(sound) + len(sound) + frames(1)
        while room.now < end:
            delay = 1600 + room.now * 50e-6 * ("drift" in fault)
            twin._echo = np.pad(delay_by(delay % 1), (int(delay), 0))
            heard += room.step()
    assert [utterance.tokens for utterance in heard] == []
    assert hears_a_player(spoken)


def test_a_key_pressed_during_the_call_is_told_that_it_was_too_early(spoken):
    def script(p):
        yield "texto_begins"
        p.twin.later = {
            p.twin.now + len(p.room.clip("1 card to play!", brisk=True)) + frames(0.5): lambda: p.press(ANA)
        }
        yield "key_too_early"
        p.say(ANA, "salamander")
        yield "won"

    spoken.play(script, players=1, calls="S")
