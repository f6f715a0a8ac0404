"""What the host does about a sound that breaks up, a silent microphone, a failed voice, and a namesake."""

import sys

import numpy as np
import pytest
from party import ANA, BEN, Party, win

from voice_game.audio.clock import frames
from voice_game.audio.dropouts import Dropout
from voice_game.events import Asked, Called, ListWord
from voice_game.storage.voices import game_prints_path, remembered_path, save_prints

WORDS = ("cat", "dog", "sun", "hat")  # a second apart, after three seconds of counting in


@pytest.mark.parametrize(("start", "is_spoilt"), [(1.0, False), (3.8, False), (4.1, True)])
def test_only_a_dropout_in_a_word_spoils_a_reading_and_that_stops_it_at_once(lexicon, synthesiser, start, is_spoilt):
    def script(p):
        for _ in range(3 if is_spoilt else 1):  # however often, nobody is asked about a list that was not heard
            yield "ready"
            p.type("ready")
            assert (yield ListWord).box == 1
            assert (yield ListWord).box == 2
            p.twin.dropouts = [Dropout(frames(start), frames(start + 0.1))]
            assert isinstance((yield {"dropout", ListWord}), ListWord) != is_spoilt
            p.twin.dropouts = []
        yield "ready" if is_spoilt else Asked
        assert len(p.state.played) == (not is_spoilt)

    Party(lexicon, synthesiser).play(script, "picto", players=1, own_list=WORDS)


@pytest.mark.parametrize(("platform", "place"), [("darwin", "Privacy and Security"), ("linux", "not muted")])
def test_a_microphone_that_has_only_ever_given_zeros_is_named_once_with_no_pause(spoken, monkeypatch, platform, place):
    def script(p):
        read = p.twin.read
        p.twin.read = lambda: np.zeros_like(read())
        yield "which_game"
        monkeypatch.setattr(sys, "platform", platform)
        assert place in (yield {"only_zeros", "only_zeros_macos"}).text
        yield "which_game"
        yield "nobody_there"
        assert len(p.said) == 5

    spoken.play(script, game=None, players=0)


def test_a_fault_of_the_voice_is_owned_up_to_once(lexicon, synthesiser):
    def script(p):
        yield from win(p, ANA)
        synthesiser.faults |= {"natural_voice_failed", "wrong_accent"}
        yield from win(p, BEN)
        yield from win(p, BEN)
        assert p.said.count("natural_voice_failed") == p.said.count("wrong_accent") == 1

    Party(lexicon, synthesiser).play(script, calls="OBCD")


def remember_as_jennifer(voice):
    save_prints(remembered_path("Jennifer"), {"Jennifer": [voice]})
    return remembered_path("Jennifer").read_bytes()


def goodbye(p):
    yield "what_next"
    p.type("goodbye")


def test_a_second_jennifer_is_asked_and_gives_her_own_voice_and_the_first_keeps_hers(spoken, prints):
    def script(p):
        yield "first_name"
        p.names = ["Jennifer"]
        p.say(ANA, "Jennifer")
        yield "same_person"
        p.type("no")
        yield "next_name"
        p.type("start")
        yield from win(p, ANA)
        yield from goodbye(p)
        yield "goodbye"
        assert "welcome_back" not in p.said and "give_voice_if_right" in p.said

    first = remember_as_jennifer(prints["Ana"])  # which has the other synthetic voice
    spoken.play(script, players=0, calls="E")
    assert remembered_path("Jennifer").read_bytes() == first


@pytest.mark.parametrize(("stored", "is_doubted"), [("Ana", True), ("Ben", False)])
def test_a_print_that_was_given_by_name_is_saved_over_only_by_its_owner(spoken, prints, stored, is_doubted):
    def script(p):
        yield "give_voice"
        p.type("use my key")
        yield Called
        p.say(ANA, "elephant")
        if is_doubted:
            yield "who_said"
            p.type("Jennifer")
        yield Called
        p.say(ANA, "salamander")
        while (yield {"who_said", "winner"}).phrase == "who_said":
            p.type("Jennifer")
        yield from goodbye(p)
        if is_doubted:
            yield "same_person"
            p.type("no")
        yield "goodbye"
        assert p.said.count("same_person") == is_doubted

    first = remember_as_jennifer(prints[stored])
    spoken.play(script, players=["Jennifer", "Christopher"], calls="ES")
    assert (remembered_path("Jennifer").read_bytes() == first) == is_doubted


def test_beginning_another_game_deletes_a_stopped_ones_voices(typed, lexicon, prints):
    def script(p):
        yield Called

    path = typed.play(script, calls="OB").journal.path
    save_prints(game_prints_path(path), {"Ana": [prints["Ana"]]})
    Party(lexicon).play(script, calls="OB")
    assert "voices_deleted" in path.read_text() and not game_prints_path(path).exists()
