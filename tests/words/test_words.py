"""The word format, the verdict on an answer, and the calls that the lexicons can answer."""

from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voice_game.games.settings import Settings
from voice_game.games.texto import Call
from voice_game.games.texto_calls import Calls
from voice_game.games.texto_deck import FAIR_CALL, FULL_DECK, deal
from voice_game.lists.word_list import read_word_list
from voice_game.words.entries import Entry, Form, Level, parse_entry, parse_line
from voice_game.words.folding import fold, tokens
from voice_game.words.lexicon import CATEGORIES, Lexicon, load_lexicon
from voice_game.words.verdict import Fit, judge_heard, judge_written

phrases = st.lists(st.text("abcXYZéñ'-7", min_size=1, max_size=8), max_size=3).map(lambda w: " ".join(["a", *w]))
forms = st.builds(Form, phrases, st.just("") | phrases)
entries = st.builds(Entry, st.lists(forms, min_size=1, max_size=3).map(tuple), st.sampled_from(Level), st.booleans())


@pytest.fixture(scope="module")
def calls(lexicon, recogniser):
    return Calls(lexicon, recogniser.can_hear)


@given(entries)
def test_an_entry_reads_back_as_it_was_written(entry):
    assert parse_entry(str(entry)) == parse_line(str(entry)) == entry


@given(st.text() | st.text('ab1. \t;|[]#"-,\0'))
def test_any_line_is_understood_or_refused_with_a_reason(line):
    try:
        entry = parse_line(line)
    except ValueError as reason:
        assert str(reason)
    else:
        assert entry is None or parse_entry(str(entry)) == entry


@given(st.text())
def test_folding_twice_changes_nothing(text):
    assert tokens(" ".join(tokens(text))) == tokens(text)
    assert fold(fold(text)) == fold(text)


def test_a_line_holds_aliases_a_spoken_form_and_tags():
    expected = Entry((Form("R2-D2", "are two dee two"), Form("Artoo")), Level.EASY, rude=True)
    assert parse_entry(" R2-D2[are  two dee two] ;Artoo; |Easy, rude") == expected


@pytest.mark.parametrize(
    "line", ["| easy", "otter | eazy", "otter [ot", "[otter]", "otter [!]", "???", "a\tb", "x" * 101]
)
def test_a_line_that_makes_no_sense_is_refused(line):
    with pytest.raises(ValueError, match=r"\w"):
        parse_line(line)


def read(path):
    listed = read_word_list(path, "en")
    return listed.entries, listed.complaints


WORDS = "# ours\ncafé; s\u2019more | easy\nZoë\n"


@pytest.mark.parametrize(
    "data",
    [
        *(WORDS.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        ("\ufeff" + WORDS).encode("utf-16-be"),
        WORDS.replace("\n", "\r\n").encode(),
        WORDS.replace("\n", "\r").encode(),
        WORDS.replace("\n", " \t\n\n").replace(" ", "\xa0").encode(),
        WORDS.replace("\n", ",,\n,,\n").encode(),
        WORDS.strip().encode(),
        '"# ours"\n"café; s\u2019more | easy"\n"Zoë"\n'.encode(),
        "1. café; s\u2019more | easy\n2) Zoë  # from Ben\n".encode(),
        "- café; s\u2019more | easy\n• Zoë\n".encode(),
    ],
)
def test_a_word_file_reads_the_same_however_it_was_saved(tmp_path, data):
    (path := tmp_path / "words.txt").write_bytes(data)
    assert read(path) == ([parse_entry("café; s\u2019more | easy"), parse_entry("Zoë")], [])


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("word", ["é", "Zoë", "café", "œuf", "piña"])
def test_a_file_of_one_short_word_is_decoded_right(tmp_path, word, encoding):
    (path := tmp_path / "words.txt").write_bytes(word.encode(encoding))
    assert read(path) == ([Entry((Form(word),))], [])


def test_every_shipped_line_is_understood(lexicon):
    assert load_lexicon(lexicon.language)[1] == []


@pytest.mark.parametrize(
    ("category", "letters", "answer"),
    [
        ("animal", "O", "um, an otter"),
        ("animal", "O", "OTTERS!"),
        ("animal", "W", "how about wolf"),
        ("food", "E", "eclair"),
        ("food", "C", "Crème Brûlée"),
        ("food", "F", "fish & chips"),
        ("country", "H", "Holland"),
        ("country", "N", "the Netherlands"),
        ("object", "K", "knife"),
        ("celebrity", "E", "Einstein"),
        ("celebrity", "AE", "Albert Einstein"),
        ("celebrity", "B", "Beyonce"),
        ("celebrity", "AJ", "Joan of Arc"),
        ("film_tv", "MT", "The Matrix"),
        ("film_tv", "M", "Matrix"),
        ("film_tv", "S", "spiderman"),
        ("film_tv", "N", "1917"),
        ("film_tv", "W", "wally"),
        ("animal", "A", "aligator"),
        ("animal", "R", "rhinocerous"),
        ("animal", "B", "bare"),
        ("animal", "D", "dear"),
    ],
)
def test_an_answer_fits_these_letters_and_no_others(lexicon, category, letters, answer):
    alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    assert "".join(x for x in alphabet if judge_written(lexicon, category, x, answer).fit == Fit.FITS) == letters


@pytest.mark.parametrize(
    ("category", "letter", "answer", "fit"),
    [
        ("country", "N", "Holland", Fit.WRONG_LETTER),
        ("animal", "A", "an otter", Fit.WRONG_LETTER),
        ("celebrity", "J", "John", Fit.WRONG_CATEGORY),
        ("animal", "B", "butter", Fit.WRONG_CATEGORY),
        ("food", "B", "butterfly", Fit.WRONG_CATEGORY),
        ("animal", "W", "we saw a wolf last year", Fit.UNKNOWN),
        ("animal", "M", "man", Fit.UNKNOWN),
        ("animal", "P", "pleasant", Fit.UNKNOWN),
        ("profession", "P", "philosophy", Fit.UNKNOWN),
        ("country", "N", "Nigerian", Fit.UNKNOWN),
        ("animal", "O", "um", Fit.UNKNOWN),
        ("animal", "O", "", Fit.UNKNOWN),
        ("animal", "O", "otter " * 500, Fit.UNKNOWN),
    ],
    ids=lambda value: value[:20],
)
def test_an_answer_that_does_not_fit_gets_the_reason(lexicon, category, letter, answer, fit):
    assert judge_written(lexicon, category, letter, answer).fit == fit


def test_a_homophone_has_the_letter_of_the_entry(lexicon):
    assert judge_heard(lexicon, "animal", "E", ("you",)).sense.entry.name == "ewe"
    assert judge_heard(lexicon, "animal", "E", ("you",)).fit == Fit.FITS
    assert judge_heard(lexicon, "animal", "Y", ("you",)).fit == Fit.WRONG_LETTER


@pytest.mark.parametrize(
    ("category", "one", "other"),
    [("animal", "moose", "mouse"), ("country", "Austria", "Australia"), ("country", "Niger", "Nigeria")],
)
def test_near_words_are_never_taken_for_each_other(lexicon, category, one, other):
    for word in (one, other):
        assert judge_written(lexicon, category, word[0].upper(), word).sense.entry.name == word


@pytest.mark.parametrize(("listed", "answer"), [("mouse", "moose"), ("Australia", "Austria"), ("butterfly", "butter")])
def test_a_near_word_is_no_misspelling_even_when_unlisted(lexicon, listed, answer):
    small = Lexicon(lexicon.language, {"animal": [parse_entry(listed)]})
    assert judge_written(small, "animal", answer[0].upper(), answer).fit == Fit.UNKNOWN


@pytest.mark.parametrize(
    ("category", "answers"),
    [
        ("animal", ["hippopotamus", "hippo", "hippos"]),
        ("animal", ["mouse", "mice"]),
        ("animal", ["butterfly", "butterflies"]),
        ("food", ["tomato", "tomatoes"]),
        ("country", ["Netherlands", "Holland"]),
        ("country", ["USA", "United States", "America"]),
        ("celebrity", ["Albert Einstein", "Einstein"]),
    ],
)
def test_plurals_and_aliases_are_one_answer(lexicon, category, answers):
    verdicts = [judge_written(lexicon, category, answer[0].upper(), answer) for answer in answers]
    assert {(fit, sense.entry) for fit, sense in verdicts} == {(Fit.FITS, verdicts[0].sense.entry)}


@pytest.mark.parametrize("category", ["celebrity", "film_tv"])
def test_few_everyday_words_are_names_or_titles(lexicon, category):
    words = list(lexicon.language.talk)[:1000]
    assert len(words) == 1000
    assert sum(judge_written(lexicon, category, word[0].upper(), word).fit == Fit.FITS for word in words) <= 30


@pytest.mark.parametrize("category", CATEGORIES)
def test_nearly_all_well_known_entries_can_be_heard(lexicon, recogniser, category):
    known = {entry for entry in lexicon.entries[category] if entry.level > Level.RARE}
    heard = {sense.entry for sense in lexicon.senses[category] if recogniser.can_hear(sense.said)}
    assert len(known & heard) >= 0.97 * len(known) > 0


def test_no_spoken_form_brings_in_an_obscenity(lexicon):
    language = lexicon.language
    spoken = {sense.form for senses in lexicon.senses.values() for sense in senses if sense.form.spoken}
    assert spoken
    rude = [form for form in spoken if language.is_obscene(tokens(form.spoken))]
    assert [form for form in rude if not language.is_obscene(tokens(form.written))] == []


@pytest.mark.parametrize("difficulty", ["easy", "normal", "hard"])
def test_every_call_has_five_well_known_answers_that_can_be_heard(lexicon, recogniser, calls, difficulty):
    supply = calls.supply(Settings(difficulty))
    assert {call.category for call in supply} == set(CATEGORIES)
    for call in supply:
        heard = [
            sense for sense in calls.answers(call.category)[call.letter].values() if recogniser.can_hear(sense.said)
        ]
        verdicts = [judge_heard(lexicon, call.category, call.letter, sense.said) for sense in heard[: 2 * FAIR_CALL]]
        assert len({s.entry for fit, s in verdicts if fit == Fit.FITS and s.entry.level > Level.RARE}) >= FAIR_CALL
    deck = deal(supply, FULL_DECK, Random(1))
    for flipped, top in pairwise(deck):
        assert any(Call(top.category, letter) in supply for letter in flipped.letters)


def test_harder_calls_have_fewer_answers(calls):
    supplies = [calls.supply(Settings(difficulty)) for difficulty in ("easy", "normal", "hard")]
    easy, normal, hard = (sum(supply.values()) / len(supply) for supply in supplies)
    assert easy > normal > hard


def test_an_example_fits_and_is_never_rare_rude_or_obscene(lexicon, calls):
    dice = Random(1)
    for category in CATEGORIES:
        assert calls.answers(category)
        for letter, answers in calls.answers(category).items():
            assert all(entry.level > Level.RARE and not entry.rude for entry in answers)
            example = calls.example(Call(category, letter), (), dice)
            assert judge_written(lexicon, category, letter, example).fit == Fit.FITS
            decent = {fold(entry.name) for entry in answers if not lexicon.language.is_obscene(tokens(entry.name))}
            assert calls.example(Call(category, letter), decent, dice) is None


def test_examples_run_out_before_a_bad_or_used_one_is_given(lexicon):
    lines = ["boar", "bear", "bittern | rare", "bull | easy rude", "bitch | easy", "blorp | easy"]
    small = Lexicon(lexicon.language, {"animal": list(map(parse_entry, lines))})
    calls = Calls(small, lambda said: said != ("blorp",))
    assert calls.example(Call("animal", "B"), {"bear"}, Random(1)) == "boar"
    assert calls.example(Call("animal", "B"), {"bear", "boar"}, Random(1)) is None
