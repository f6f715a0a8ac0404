"""The ear, with talk in the room."""

from types import SimpleNamespace

import numpy as np
import pytest
from chatter import SENTENCES, UNDER, chatter
from sounds import WORDS, heard, room

from voice_game.audio.clock import BLOCK, RATE, frames
from voice_game.hearing.ear import ALLOWANCE, EARNED, Ear
from voice_game.hearing.utterance import Unheard
from voice_game.hearing.voices import Voices


@pytest.fixture
def talk(synthesiser):
    return chatter(synthesiser)


def test_an_answer_ends_when_it_does_and_the_talk_is_not_decoded(recogniser, say, talk):
    word = say("elephant")
    said = heard(recogniser, room((UNDER * talk[: frames(14)], 0), (word, 9)))
    (answer,) = [each for each in said if each.start > frames(7) and not each.unheard]
    assert answer.tokens == ("elephant",)
    assert abs(answer.onset - frames(9)) < frames(0.1)
    assert answer.end < frames(9) + len(word)


class Counting:
    """The real recogniser, with a count of the sound that it is given."""

    def __init__(self, recogniser):
        self._recogniser, self.is_quick, self.decoded = recogniser, True, 0

    def guess(self, samples, origin, vocabulary):
        self.decoded += len(samples)
        return self._recogniser.guess(samples, origin, vocabulary)


def test_talk_as_loud_as_the_players_is_decoded_only_within_the_allowance(recogniser, talk):
    counting, voices = Counting(recogniser), Voices(None)
    voices.levels.heed(-40)
    ear = Ear(counting, voices)
    ear.listen_for(WORDS)
    recording = room((np.resize(talk, frames(60)), 0))
    for frame in range(0, len(recording) - BLOCK, BLOCK):
        ear.hear(frame, recording[frame : frame + BLOCK])
    assert 0 < counting.decoded < 1.2 * (ALLOWANCE + EARNED * len(recording))


def test_an_ear_that_has_fallen_behind_drops_long_speech_and_still_hears_a_word(recogniser, say):
    recording = room((say(SENTENCES[0])[: frames(2.2)], 0.5), (say("tiger"), 6))
    ear = Ear(recogniser, stream=SimpleNamespace(backlog=RATE))
    ear.listen_for(WORDS)
    blocks = range(0, len(recording) - BLOCK, BLOCK)
    said = filter(None, (ear.hear(frame, recording[frame : frame + BLOCK]) for frame in blocks))
    assert [(each.unheard, each.tokens) for each in said] == [(Unheard.LONG_TALK, ()), (None, ("tiger",))]
