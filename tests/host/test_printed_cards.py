"""Both games with the table's own boxes."""

import numpy as np
import pytest
from party import ANA, BEN, CLEO, Party, vote, win

from voice_game.audio.clock import RATE, frames, silence
from voice_game.events import Asked, Barred, Called, ListWord
from voice_game.hearing.utterance import Guess, Word
from voice_game.host.dialogue.phrases import Phrases
from voice_game.referee.calls import CallReader
from voice_game.speaking.reading import beat
from voice_game.words.language import load_language
from voice_game.words.lexicon import CATEGORIES, Lexicon

FLIP = {"flip", "flip_next", "flip_last"}


def reader(code):
    phrases = Phrases(load_language(code))
    names = {category: phrases.category_names(category) for category in CATEGORIES}
    return CallReader(Lexicon(phrases.language, {}), names, phrases.letters, phrases.call_words, phrases.alike_letters)


@pytest.mark.parametrize(
    ("code", "text", "call"),
    [
        ("en", "food, P", ("food", "P")),
        ("en", "an animal with A", ("animal", "A")),
        ("en", "okay, it's a city starting with the letter O", ("city", "O")),
        ("en", "P for Peter, food", ("food", "P")),
        ("en", "film or TV, tango", ("film_tv", "T")),
        ("en", "Végétal R", ("plant", "R")),
        ("en", "animal", ("animal", None)),
        ("en", "D as in dog", (None, "D")),
        ("en", "the food was lovely last night", None),
        ("en", "are you for real", None),
        ("fr", "Nourriture, B comme Bernard", ("food", "B")),
        ("fr", "végétal en A", ("plant", "A")),
        ("fr", "un métier qui commence par la lettre L", ("profession", "L")),
        ("fr", "on mange quoi ce soir", None),
    ],
)
def test_a_call_is_read_as_people_make_it(code, text, call):
    parts = reader(code).parts(load_language(code).tokens(text))
    assert (parts and parts[:2]) == call


@pytest.mark.parametrize(
    ("guesses", "letters", "is_sure"),
    [
        ({"food h": 0, "food a": 3}, "H", True),
        ({"food p": 0}, "P", False),
        ({"food p": 0, "food b": 3}, "PB", False),
        ({"food b for peter": 0}, "BP", False),
        ({"food p for peter": 0, "food b for peter": 1}, "P", True),
    ],
)
def test_letters_that_sound_alike_are_asked_about(guesses, letters, is_sure):
    heard = [Guess(tuple(Word(word, 0, 0) for word in text.split()), behind) for text, behind in guesses.items()]
    assert reader("en").heard(heard) == ("food", tuple(letters), is_sure)


@pytest.mark.parametrize("gap", [0.25, 0.5])
def test_the_race_opens_as_the_call_ends_and_the_host_does_not_repeat_it(spoken, gap):
    def script(p):
        yield "flip"
        call, answer = p.clip(BEN, "animal, foxtrot"), p.clip(ANA, "flamingo")
        p.twin.speak(np.concatenate([call, silence(frames(gap)), answer]), frames(0.4))
        yield Called
        p.say(BEN, "falcon", after=3)
        assert (yield "won").text == "Flamingo, Jennifer!"
        assert "calling_again" not in p.said

    spoken.play(script, players=["Jennifer", "Christopher"], own_cards=True)


def test_chat_is_no_call_and_a_missed_letter_is_asked_for(spoken):
    def script(p):
        yield "flip"
        for after, text in [(1, "hang on a second"), (6, "who wants another cup of tea"), (45, "animal")]:
            p.say(ANA, text, after)
        assert (yield "which_letter").text == "Animal, and which letter?"
        p.say(ANA, "E for elephant")
        assert (yield Called).letter == "E"
        yield "calling_again"
        assert p.said[p.said.index("flip") :] == ["flip", "which_letter", "calling", "calling_again"]

    spoken.play(script, players=1, quick=True, own_cards=True)


def test_an_answer_that_came_before_the_question_about_the_letter_still_wins(spoken, monkeypatch):
    heard = CallReader.heard

    def in_doubt(reader, guesses):
        reading = heard(reader, guesses)
        return reading._replace(letters=("S", "F")) if reading and reading.category else reading

    def script(p):
        yield "flip"
        p.twin.speak(np.concatenate([p.clip(ANA, "animal, foxtrot"), silence(frames(0.7)), p.clip(ANA, "flamingo")]))
        assert (yield "which_of_letters").text == "S for sierra or F for foxtrot?"
        p.say(ANA, "foxtrot")
        assert "Flamingo" in (yield "won").text

    monkeypatch.setattr(CallReader, "heard", in_doubt)
    spoken.play(script, players=1, quick=True, own_cards=True)


def test_no_break_loses_a_flipped_card_and_the_table_says_when_the_deck_ends(typed):
    def script(p):
        yield FLIP
        p.type("animal O")
        for command, prompt, reply in [("pause", "paused", "continue"), ("new player", "new_name", "Cleo")]:
            yield Called
            p.type(command)
            yield prompt
            p.type(reply)
        assert (yield Called).letter == "O"
        p.say(ANA, "otter")
        yield FLIP
        p.type("animal D")
        yield Called
        p.type("wrong card")
        yield FLIP
        p.type("animal B")
        yield Called
        p.type("challenge")
        yield from vote(p, "yes", "yes", "yes")
        assert (yield Called).letter == "B"
        p.say(ANA, "bear")
        yield FLIP
        assert p.state.cards_left == 57
        p.type("that was the last card")
        assert (yield "winner").text == "Ana wins, with 2 cards!"
        yield "what_next"

    typed.play(script, own_cards=True, first_cards=20)


def test_a_card_that_is_flipped_over_an_open_one_gets_a_reminder_and_is_counted(spoken):
    def script(p):
        yield FLIP
        p.type("animal Q")
        yield Called
        p.say(ANA, "country, F", after=3)
        yield "card_still_open"
        p.type("skip")
        yield FLIP
        p.type("country F")
        assert (yield Called).turns_left == 58

    spoken.play(script, players=2, quick=True, own_cards=True)


def test_a_card_that_is_open_when_the_deck_ends_is_still_played(typed):
    def script(p):
        yield FLIP
        p.type("animal O")
        yield Called
        p.type("this is the last card")
        yield Called
        p.say(BEN, "otter")
        assert (yield "winner").text == "Ben wins, with 1 card!"

    typed.play(script, own_cards=True)


def test_the_beat_is_a_tick_a_second():
    reading = beat(20, 1)
    starts = [np.flatnonzero(np.abs(reading.sound[onset - 800 :][:RATE]) > 0.01)[0] for onset in reading.onsets]
    assert (len(starts), set(np.diff(reading.onsets))) == (20, {RATE})
    assert 800 <= min(starts) <= max(starts) < 816


def test_by_voice_the_reader_judges_and_the_host_runs_the_bell_and_names_the_next_colour(spoken):
    def script(p):
        yield "who_drew_last"
        p.say(ANA, "Jennifer")
        assert (yield "round_printed").text == "Round 1. Jennifer, take four cards and read the orange words."
        yield "ready"
        p.say(ANA, "we're ready")
        assert (yield Asked).player == "Christopher"
        p.say(BEN, "umbrella")
        p.say(ANA, "that's correct", after=2)
        yield "correct"
        assert (yield Asked).player == "Elizabeth"
        p.say(ANA, "incorrect")
        assert (yield Asked).bell
        p.press(BEN)
        assert (yield Asked).rang
        p.say(ANA, "that's correct")
        assert "Christopher, take four cards and read the purple" in (yield "round_printed").text

    players = ["Jennifer", "Christopher", "Elizabeth"]
    assert spoken.play(script, "picto", players, quick=True, own_picto_cards=True, list_length=2).scores == [0, 3, 0]
    assert {event.word for event in spoken.events if isinstance(event, ListWord)} == {""}


def test_nobody_judges_their_own_answer_and_silence_gets_a_question(typed):
    def script(p):
        yield "who_drew_last"
        p.type("Ana")
        yield "ready"
        p.type("ready")
        yield Asked
        p.say(BEN, "correct")
        assert (yield "was_it_correct").text == "Was Ben right?"
        p.type("no")
        yield Asked
        yield "nobody_rang"
        p.say(BEN, "challenge")
        assert "Was Ben right?" in (yield "was_printed_right").text
        yield from vote(p, "yes", "yes", "yes")
        yield "now_right"

    assert typed.play(script, "picto", 3, own_picto_cards=True).scores == [0, 2, 0]


def test_the_host_reads_for_a_reader_who_cannot_see(lexicon, synthesiser):
    def script(p):
        yield "who_drew_last"
        p.press(CLEO)
        yield "round_read_for"
        yield "ready"
        p.type("ready")
        assert (yield ListWord).word

    Party(lexicon, synthesiser).play(script, "picto", 3, own_picto_cards=True, from_memory=("Cleo",), list_length=4)


def test_asking_for_one_box_during_its_game_does_not_take_the_other(typed):
    def script(p):
        yield Called
        p.type("we've got the box")
        yield "flip"

    settings = typed.play(script, first_cards=20).journal.settings
    assert (settings.own_cards, settings.own_picto_cards, typed.state.size) == (True, False, 60)


def test_the_card_that_is_flipped_straight_after_a_skip_is_played(typed):
    def script(p):
        yield "flip"
        p.type("colour, R")
        yield "puzzled"
        p.type("animal, B")
        yield Called
        p.type("nobody knows that one")
        assert (yield {"skipping", "flip_next"}).phrase == "flip_next"
        p.type("the next one is a food with a P")
        yield Called
        p.say(ANA, "pizza")
        yield "won_more"

    assert typed.play(script, own_cards=True).scores == [2, 0]


def test_a_correction_of_the_card_before_frees_nobody_who_is_out(typed):
    def script(p):
        yield "flip"
        p.type("animal, B")
        yield from win(p, ANA)
        yield "flip_next"
        p.type("food, P")
        yield Called
        p.press(ANA)
        p.type("table")
        yield Barred
        p.type("that was Ben")
        yield "goes_to"

    assert typed.play(script, own_cards=True).state.top.locked_out == {"Ana"}
