"""Playing against the computer."""

from functools import partial

import numpy as np
import pytest
from party import ANA, Party, win
from rival import PLAYERS, play_picto, play_texto, share_won

from voice_game.audio.clock import frames
from voice_game.events import Asked, Called, Line
from voice_game.games.texto_calls import Calls
from voice_game.host.catalogue import START_STATES
from voice_game.host.loop.announcer import RIVALS_VOICE
from voice_game.host.texto import rival
from voice_game.storage.journal import Journal


@pytest.fixture
def plans(monkeypatch):
    """Fixes how long the rival thinks about each card. Its words are its own."""
    plan_answer, seconds = rival.plan_answer, []

    def planned(answers, *others):
        return plan_answer(answers, *others)._replace(seconds=seconds.pop(0), word=answers[0])

    monkeypatch.setattr(rival, "plan_answer", planned)
    return seconds


def test_by_voice_it_is_offered_answers_aloud_and_can_be_beaten_to_it(spoken, plans):
    plans += [2, 6, 20]

    def script(p):
        yield "offer_rival"
        p.say(ANA, "yes please")
        assert (yield "rival_seated").text == "Your rival is Robot. That's the computer."
        assert (yield "rival_answer").text.startswith("Robot: B")
        yield "rival_won"
        yield "rival_thinks"
        p.say(ANA, "elephant", after=0.1)
        assert "Jennifer" in (yield {"won", "rival_answer"}).text
        yield Called

    assert spoken.play(script, players=["Jennifer"], calls="BES").state.scores == {"Jennifer": 1, "Robot": 1}


def test_its_voice_is_its_own_and_coming_back_through_the_microphone_wins_nothing(spoken, plans):
    plans += [1.5] * 3

    def script(p):
        yield "winner"

    assert spoken.play(script, players=["Jennifer"], calls="BES", rival="hard").scores == [0, 3]
    assert not np.array_equal(spoken.room.clip("Badger!", variant=RIVALS_VOICE), spoken.room.clip("Badger!"))


def test_it_is_saved_with_the_game(lexicon, plans):
    plans += [1, 20, 1]

    def first(p):
        yield "rival_won"
        yield Called

    def second(p):
        yield "rival_won"

    path = Party(lexicon).play(first, players=1, rival="hard").journal.path
    resumed = Party(lexicon).play(second, players=0, journal=Journal.read(path, START_STATES))
    assert (resumed.state.scores, resumed.keeper.settings.rival) == ({"Ana": 0, "Robot": 2}, "hard")
    assert "rival_seated" not in resumed.said


def test_it_has_no_vote_and_leaves_when_asked(typed, plans):
    plans += [20, 1, 20, 20, 20]

    def script(p):
        yield from win(p, ANA)
        yield "rival_won"
        yield Called
        p.type("challenge")
        assert "Ana" in (yield "your_vote").text
        p.type("no")
        assert (yield {"your_vote", "nobody_takes_it"}).phrase == "nobody_takes_it"
        yield Called
        p.type("let me play alone")
        yield Called

    assert typed.play(script, players=1, rival="easy").state.players == ("Ana",)


def test_at_picto_it_answers_and_rings_and_a_missed_word_is_told_only_once_it_is_closed(typed):
    def script(p):
        while (event := (yield {"ready", Asked, "what_next"})) and getattr(event, "phrase", "") != "what_next":
            if isinstance(event, Line):
                p.type("ready")
            elif event.player == "Ana" and not event.bell:
                p.say(ANA, "pass")

    party = typed.play(script, "picto", players=1, rival="normal")
    questions = [question for each in party.state.played for question in each.questions]
    missed = [question for question in questions if all(each.result != "right" for each in question.tries)]
    assert {"rival_rings", "rival_answer", "rival_forgot"} <= set(party.said)
    assert party.said.count("it_was") == len(missed) > 0
    assert party.scores[0] == 0 < party.scores[1]


def test_the_only_one_who_may_ring_can_say_no(typed):
    def script(p):
        yield "ready"
        p.type("ready")
        while not (asked := (yield Asked)).bell:
            if asked.player == "Ana":
                p.type(p.drawings[asked.box])
        p.twin.later = {(opened := p.twin.now) + frames(0.5): lambda: p.type("no")}
        yield "it_was"
        assert p.twin.now - opened < frames(2)

    typed.play(script, "picto", players=1, rival="easy")


def test_games_against_an_easy_rival_do_not_count_against_a_normal_one(lexicon, plans):
    plans += [20] * 3

    def script(p):
        yield from win(p, ANA)
        yield "what_next"

    games = [Party(lexicon).play(script, players=1, calls="B", rival=each) for each in ("easy", "normal", "normal")]
    assert [len(party.keeper.earlier) for party in games] == [0, 0, 1]


@pytest.mark.parametrize("player", PLAYERS.values(), ids=PLAYERS)
def test_a_regular_player_wins_about_half_against_normal(lexicon, player):
    for play in (partial(play_texto, Calls(lexicon, bool)), play_picto):
        assert 0.3 <= share_won(play, player, "normal", runs=3) <= 0.7
