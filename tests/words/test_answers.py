"""Answers as people give them. Each kind is tried typed, as heard, and where it applies in the quiz."""

from string import ascii_uppercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voice_game.referee.quiz import Judgement, Quiz
from voice_game.words.entries import parse_entry
from voice_game.words.language import load_language
from voice_game.words.lexicon import load_lexicon
from voice_game.words.padding import place_of
from voice_game.words.picto_cards import picto_cards
from voice_game.words.verdict import Fit, find_heard, judge_heard, judge_written, word_for_letter

OWN = {
    "en": ["tyre", "seven", "12", "flour", "flower", "mouse", "The Gruffalo", "the zorb", "scissors", "Henry V"],
    "fr": ["des frites", "le chat", "de la confiture", "Le Mans", "L'ÉCOLE", "clef"],
}


@pytest.fixture(scope="module")
def words():
    return {code: load_lexicon(load_language(code), {"own": list(map(parse_entry, OWN[code]))})[0] for code in OWN}


def letters_of(lexicon, category, answer, *, heard=False):
    judge, said = (judge_heard, lexicon.language.tokens(answer)) if heard else (judge_written, answer)
    return "".join(letter for letter in ascii_uppercase if judge(lexicon, category, letter, said).fit == Fit.FITS)


def entry_of(lexicon, category, answer):
    letter = letters_of(lexicon, category, answer)[:1] or "A"
    fit, sense = judge_written(lexicon, category, letter, answer)
    return sense.entry.name if fit == Fit.FITS else None


@pytest.mark.parametrize("heard", [False, True])
@pytest.mark.parametrize(
    ("code", "category", "letters", "answer"),
    [
        ("en", "animal", "W", "walrus, I reckon"),
        ("en", "animal", "Z", "Z for zebra"),
        ("en", "animal", "", "K for zebra"),
        ("en", "food", "N", "noodles noodles"),
        ("en", "object", "W", "my wardrobe"),
        ("fr", "object", "V", "ma valise"),
        ("fr", "animal", "Z", "Z comme zèbre"),
        ("en", "animal", "G", "a big fluffy goat"),
        ("en", "food", "M", "fresh mango"),
        ("en", "animal", "", "hot dog"),
        ("en", "animal", "F", "big fish"),
        ("en", "animal", "R", "red panda"),
        ("fr", "animal", "G", "un bébé girafe"),
        ("fr", "animal", "T", "une tortue rouge"),
        ("fr", "food", "G", "un gratin de poireaux"),
        ("en", "city", "O", "Oslo, Norway"),
        ("en", "city", "D", "Dallas in Texas"),
        ("en", "country", "", "Oslo, Norway"),
        ("fr", "city", "R", "Rome, en Italie"),
        ("en", "film_tv", "J", "Jaws 1975"),
        ("en", "film_tv", "J", "Jaws, nineteen seventy-five"),
        ("en", "film_tv", "S", "Star Wars: The Empire Strikes Back"),
        ("en", "city", "S", "St. Petersburg"),
        ("en", "city", "F", "Ft Worth"),
        ("en", "celebrity", "DS", "Doctor Seuss"),
        ("en", "film_tv", "S", "Sesame St."),
        ("fr", "city", "S", "St-Malo"),
        ("en", "celebrity", "R", "Richard the 3rd"),
        ("en", "celebrity", "R", "Richard 3"),
        ("en", "celebrity", "H", "Henry V"),
        ("en", "film_tv", "LT", "The Lion King 1994"),
        ("en", "object", "S", "her pair of scissors"),
        ("en", "animal", "Y", "yak for Y"),
        ("en", "film_tv", "O", "Ocean's 12"),
        ("en", "film_tv", "A", "Apollo XIII"),
        ("fr", "celebrity", "H", "Henri 4"),
        ("fr", "celebrity", "F", "François 1er"),
        ("en", "celebrity", "DJ", "Dame Judi Dench"),
        ("en", "celebrity", "BO", "President Barack Hussein Obama"),
        ("en", "celebrity", "MW", "Wolfgang Mozart"),
        ("en", "celebrity", "", "Tom is on a cruise"),
        ("fr", "celebrity", "HV", "monsieur Victor Marie Hugo"),
        ("en", "own", "T", "tire"),
        ("en", "own", "S", "7"),
        ("en", "own", "T", "twelve"),
        ("en", "own", "M", "mice"),
        ("en", "own", "GT", "The Gruffalo"),
        ("en", "own", "Z", "the zorb"),
        ("en", "own", "H", "Henry the fifth"),
        ("fr", "own", "F", "frites"),
        ("fr", "own", "F", "une frite"),
        ("fr", "own", "C", "le chat"),
        ("fr", "own", "C", "confiture"),
        ("fr", "own", "LM", "Le Mans"),
        ("fr", "own", "E", "l'école"),
        ("fr", "own", "C", "clés"),
    ],
)
def test_an_answer_fits_these_letters_and_no_others(words, code, category, letters, answer, heard):
    assert letters_of(words[code], category, answer, heard=heard) == letters


@pytest.mark.parametrize(
    ("category", "letters", "answer"),
    [
        ("animal", "B", "bat (the flying kind)"),
        ("city", "P", "Perth, the Scottish one"),
        ("film_tv", "U", "Up (2009)"),
        ("film_tv", "K", "Kung Fu Panda Secrets of the Scroll"),
        ("animal", "B", "bare"),
        ("object", "", "nife"),
        ("food", "", "serial"),
        ("animal", "", "you"),
        ("animal", "", "a B"),
    ],
)
def test_typing_shows_more_than_speech_does(words, category, letters, answer):
    assert letters_of(words["en"], category, answer) == letters


PIECES = "the a for t sir jr big with in st 2 II 000 8th one first and part star wars rocky tom hanks toast oslo ( : ,"


@settings(max_examples=500)
@given(
    st.sampled_from(["animal", "food", "city", "celebrity", "film_tv", "own"]),
    st.lists(st.sampled_from(PIECES.split()), max_size=5),
)
def test_any_words_get_a_verdict_and_what_was_heard_has_a_place_among_them(words, category, pieces):
    lexicon, said = words["en"], words["en"].language.tokens(" ".join(pieces))
    fit, sense = judge_written(lexicon, category, "T", " ".join(pieces))
    assert (fit == Fit.FITS) == bool(sense and sense.category == category and "T" in sense.letters)
    assert all(said[place_of(core, said)] == core for core, _ in find_heard(lexicon, category, "T", said))


def test_a_sentence_that_begins_with_a_title_is_no_answer_aloud(words):
    assert letters_of(words["en"], "film_tv", "star wars was on last night", heard=True) == ""


@pytest.mark.parametrize(
    ("category", "answer", "entry"),
    [
        ("celebrity", "Edward 8", "Edward VIII"),
        ("celebrity", "Edward VI", None),
        ("celebrity", "Michael Jeffrey Jordan", "Michael Jordan"),
        ("celebrity", "Tom Hanks Jr", None),
        ("profession", "docter", "doctor"),
        ("country", "Slovania", None),
        ("film_tv", "Star Wars is rubbish", None),
        ("film_tv", "Toy Story III", "Toy Story 3"),
        ("film_tv", "Toy Story 1", "Toy Story"),
        ("film_tv", "Toy Stery 4", "Toy Story 4"),
        ("film_tv", "Rocky V", "Rocky 5"),
        ("film_tv", "rocky five", "Rocky 5"),
        ("film_tv", "Rocky part 2", "Rocky II"),
        ("film_tv", "Jaws (1975)", "Jaws"),
        ("film_tv", "Jaws: The Revenge", "Jaws: The Revenge"),
        ("animal", "polar beard", None),
        ("object", "paper clap", None),
        ("object", "paper clipp", "paper clip"),
    ],
)
def test_a_slip_or_a_sequel_is_never_taken_for_another_answer(words, category, answer, entry):
    assert entry_of(words["en"], category, answer) == entry


@pytest.mark.parametrize(("text", "letter", "word"), [("Q for quoz", "Q", "quoz"), ("M for tiger", "M", None)])
def test_a_letter_that_is_spelt_out_is_no_part_of_an_unknown_word(words, text, letter, word):
    assert word_for_letter(words["en"].language, text, letter) == word


@pytest.mark.parametrize(
    ("listed", "written", "is_right"),
    [
        (["colour"], "color", True),
        (["nine"], "9", True),
        (["40"], "forty", True),
        (["goose"], "geese", True),
        (["the zorbs"], "a zorb", True),
        (["sofa"], "couch", True),
        (["sofa", "couch"], "couch", False),
        (["pair"], "pear", True),
        (["pair", "pear"], "pear", False),
        (["pair", "pear"], "pair", True),
        (["resume", "résumé"], "résumé", False),
        (["Paris"], "Paris France", True),
        (["knight"], "night", True),
        (["goat"], "G for goat", True),
        (["goat"], "a little goat, I think", True),
        (["chocolate"], "hot chocolate", False),
        (["glass"], "glasses", False),
        (["Saint Ives"], "st ives", True),
        (["Shrek"], "Shrek 2", False),
        (["Henry VII", "Henry VIII"], "Henry 8", False),
    ],
)
def test_the_quiz_judges_an_own_list_as_texto_does(words, listed, written, is_right):
    deck = [entry for entries in picto_cards(words["en"].language).values() for entry in entries]
    judgement = Quiz(words["en"], list(map(parse_entry, listed)), deck).judge_written(1, written)
    assert judgement == (Judgement.RIGHT if is_right else Judgement.WRONG)
