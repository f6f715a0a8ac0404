"""Two synthetic voices talk without a break, 10 dB under the players, through real hearing."""

import pytest
from chatter import UNDER, chatter
from party import ANA, BEN, CLEO
from retries import retry
from sounds import bell

from voice_game.audio.clock import frames
from voice_game.events import Asked, Called, Standings


@pytest.fixture
def noisy(spoken):
    spoken.twin.background = 0.5 * UNDER * chatter(spoken.synthesiser)
    return spoken


@pytest.mark.retries(1)
def test_a_whole_game_of_texto_from_the_names_to_the_winner(noisy):
    def script(p):
        for seat, name in enumerate(["Jennifer", "Christopher"]):
            yield {"first_name", "next_name"}
            p.say(seat, name)  # the first reply waits until the talk is known for what it is
            yield {"give_voice_if_right", "give_voice_too"}
            p.warm_up(seat)
            yield Standings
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
    names = ["Jennifer", "Christopher", "Elizabeth"]

    def answer(p, seat, box):
        def again():
            retry(f"{p.drawings[box]} got no reply")
            p.twin.make(p.clip(seat, p.drawings[box], 0.8))

        p.say(seat, p.drawings[box])
        p.twin.later = {p.twin.now + frames(2.5): again}
        while (line := (yield {"correct", "say_it_again"})).phrase != "correct":
            p.twin.later = None
            retry(line.text)
            p.say(seat, p.drawings[box])
        p.twin.later = None

    def script(p):
        yield "ready"
        p.say(ANA, "we're ready")
        box = (yield Asked).box
        p.say(BEN, "I don't know")
        assert (yield Asked).bell
        p.twin.speak(bell(), frames(0.5))
        yield "who_rang"
        p.say(CLEO, names[CLEO])
        yield Asked
        yield from answer(p, CLEO, box)
        for seat in (CLEO, ANA):
            yield from answer(p, seat, (yield Asked).box)
        yield "winner"

    assert noisy.play(script, "picto", players=names, own_list=("umbrella", "banana", "helicopter")).scores == [2, 0, 3]
