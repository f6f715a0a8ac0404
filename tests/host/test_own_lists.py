"""A table's own words and names in a game: teaching them, hearing them said, and a player called Robin."""

import pytest
from parts import borrowed
from party import ANA, BEN, Party

from voice_game.bots.stacked import stacked
from voice_game.events import Called
from voice_game.games.texto import Call
from voice_game.storage.house_words import HouseWords
from voice_game.words.entries import parse_entry
from voice_game.words.lexicon import load_lexicon


@pytest.fixture(autouse=True)
def forgetting(lexicon):
    with borrowed(lexicon):
        yield


def stored(category):
    return HouseWords("en").files()[category][0].read_text("utf-8").splitlines()[1:]


def test_words_are_typed_into_a_new_category_and_into_the_game(typed):
    def script(p):
        yield Called
        p.type("can we add some words")
        yield "which_category"
        p.type("Family")
        yield "really_new_category"
        p.type("yes")
        yield "which_word"
        p.type("Mum, Uncle Joe, Gran")
        assert (yield "words_added").text == "Added to Family: Mum, Uncle Joe and Gran."
        yield "another_word"
        p.type("zorb | easy")
        yield "cannot_add"
        yield "another_word"
        p.type("yes")
        yield "which_word"
        p.type("that is all")
        yield Called
        p.type("add a word")
        yield "which_category"
        p.type("animals")
        yield "which_word"
        p.type("ozzlebeast")
        yield "another_word"
        p.type("that's all")
        yield Called
        p.say(BEN, "ozzlebeast")
        yield "won"

    assert typed.play(script, calls="OO").scores == [0, 1]
    assert (stored("family"), stored("animal")) == (["Mum", "Uncle Joe", "Gran"], ["ozzlebeast"])


def test_a_word_is_taught_by_voice_and_said_back_first(spoken):
    def script(p):
        yield Called
        p.say(ANA, "add a word")
        yield "which_category"
        p.say(ANA, "food")
        yield "which_word"
        p.say(ANA, "purple banana")
        assert "urple banana" in (yield "really_add").text
        p.say(ANA, "yes please")
        yield "another_word"
        p.say(ANA, "that's all")
        yield Called

    spoken.play(script, calls="OB")
    assert stored("food") == ["purple banana"]


def test_a_bare_name_is_asked_about_and_one_with_an_article_wins(spoken):
    def script(p):
        yield Called
        p.say(ANA, "Robin")
        yield "is_that_an_answer"
        p.say(ANA, "no thanks")
        yield Called
        assert p.scores == [0, 0]
        p.say(ANA, "Robin")
        yield "is_that_an_answer"
        p.say(ANA, "yes please")
        yield "won"
        yield Called
        p.say(ANA, "it's a robin")
        yield "won"

    assert spoken.play(script, players=["Ana", "Robin"], calls="RR", repeats="allowed").scores == [2, 0]


def test_a_players_name_is_no_first_name(typed, monkeypatch):
    monkeypatch.setattr("party.stacked", lambda _: stacked([Call("first_name", "R")]))

    def script(p):
        yield Called
        p.say(ANA, "Robin, I think")
        yield "own_name"

    assert typed.play(script, players=["Ana", "Robin"], calls="R").scores == [0, 0]


def test_one_round_is_not_one_rounds(typed):
    def script(p):
        yield "ready"
        p.type("options")
        yield "which_option"
        p.type("one rounds")
        assert (yield "option_set").text == "1 round."

    typed.play(script, "picto", players=1)


@pytest.fixture
def given_to_the_engine(synthesiser, monkeypatch):
    texts, clip = [], synthesiser.clip
    monkeypatch.setattr(synthesiser, "clip", lambda text, *more: texts.append(text) or clip(text, *more))
    return texts


def test_a_picto_list_is_read_as_it_asks_and_shown_as_it_is_written(lexicon, synthesiser, given_to_the_engine):
    def script(p):
        yield "ready"
        p.type("ready")
        yield "question"

    party = Party(lexicon, synthesiser).play(script, "picto", players=1, pace=2.0, own_list=("lead [led]", "Henry V"))
    assert {"led", "Henry the fifth"} <= set(given_to_the_engine)
    assert list(party.drawings.values()) == ["lead", "Henry V"]


def test_a_house_word_is_announced_as_it_asks(lexicon, synthesiser, given_to_the_engine):
    def script(p):
        yield Called
        p.say(ANA, "ozzl")
        yield "won"
        yield Called

    own, _ = load_lexicon(lexicon.language, {"animal": [parse_entry("ozzl [nozzle]")]})
    assert "Ozzl, Ana!" in Party(own, synthesiser).play(script, calls="OB").transcript
    assert "nozzle, Ana!" in given_to_the_engine
