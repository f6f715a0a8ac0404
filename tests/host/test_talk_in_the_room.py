"""Two synthetic voices talk without a break, 10 dB under the players, through real hearing."""

from types import SimpleNamespace

import numpy as np
import pytest
from party import ANA, BEN, CLEO
from retries import retry
from sounds import WORDS, heard, room

from voice_game.audio.clock import BLOCK, RATE, frames
from voice_game.events import Asked, Called
from voice_game.hearing.ear import ALLOWANCE, EARNED, Ear
from voice_game.hearing.utterance import Unheard
from voice_game.hearing.voices import Voices

UNDER = 10 ** (-10 / 20)
SENTENCES = [
    "we drove down to the coast on Saturday and it rained the whole way there",
    "my sister says that the new neighbours have painted their kitchen yellow",
    "somebody ought to ring the plumber before the weekend or we shall have no hot water",
    "they were going to meet us at the station but their train was two hours late",
    "I left the shopping in the hall because there was nowhere else to put it",
]


@pytest.fixture
def talk(spoken):
    """As loud as a clip of speech is."""
    synthesiser = spoken.synthesiser
    one, other = (
        np.concatenate([synthesiser.clip(sentence, 1.0, voice) for sentence in SENTENCES[::order]])
        for voice, order in (("m7", 1), ("f2", -1))
    )
    both = one + np.resize(other, len(one))
    return both * synthesiser.clip("elephant", 1.0, "m3").std() / both.std()


@pytest.fixture
def noisy(spoken, talk):
    spoken.twin.background = 0.5 * UNDER * talk
    return spoken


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


@pytest.mark.retries(1)
def test_a_whole_game_of_texto_from_the_names_to_the_winner(noisy):
    def script(p):
        for seat, name in enumerate(["Jennifer", "Christopher"]):
            yield {"first_name", "next_name"}
            p.say(seat, name)  # the first reply waits until the talk is known for what it is
            yield "give_voice_if_right"
            p.warm_up(seat)
            yield "seated_with_voice"
            assert p.room.voices.levels.talk()  # or a word of it would be taken for the next name
        p.names = p.keeper.seats.players
        yield "next_name"
        p.say(ANA, "start the game")
        if (line := (yield {"texto_begins", "name_again", "next_name"})).phrase != "texto_begins":
            retry(line.text)
            p.say(ANA, "that's everyone")
            assert (yield {"texto_begins", "offer_short_name", "next_name"}).phrase == "texto_begins"
        yield Called
        p.say(ANA, "elephant")
        yield "won"
        p.say(BEN, "challenge", after=0.3)
        for seat in (ANA, BEN):
            yield "your_vote"
            p.say(seat, "no way")
        yield "nobody_takes_it"
        yield Called
        began = p.room.now
        yield "with_example"  # nobody answers, and the talk neither wins the card nor holds up the timer
        assert p.room.now - began < frames(32)
        yield Called
        p.say(BEN, "salamander")
        assert (yield "winner").text == "Christopher wins, with 3 cards!"

    noisy.play(script, players=0, calls="EPS")


@pytest.mark.retries(1)
def test_a_round_of_picto_rush_with_a_pass_a_bell_and_a_name(noisy):
    names, time = ["Jennifer", "Christopher", "Elizabeth"], np.arange(RATE) / RATE
    bell = (0.3 * np.exp(-2 * time) * np.sin(2 * np.pi * 2400 * time)).astype(np.float32)

    def answer(p, seat, box):
        p.say(seat, p.drawings[box])
        while (line := (yield {"correct", "say_it_again"})).phrase != "correct":
            retry(line.text)
            p.say(seat, p.drawings[box])

    def script(p):
        yield "ready"
        p.say(ANA, "we're ready")
        box = (yield Asked).box
        p.say(BEN, "I don't know")
        assert (yield Asked).bell
        p.twin.speak(bell, frames(0.5))
        yield "who_rang"
        p.say(CLEO, names[CLEO])
        yield Asked
        yield from answer(p, CLEO, box)
        for seat in (CLEO, ANA):
            yield from answer(p, seat, (yield Asked).box)
        yield "winner"

    assert noisy.play(script, "picto", players=names, own_list=("umbrella", "banana", "helicopter")).scores == [2, 0, 3]
