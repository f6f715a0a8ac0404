"""What the speech engine is given, and the phonemes that it makes of it."""

import shutil

import numpy as np
import pytest
from check_pronunciation import SOURCES, Said, everything_said, phonemes
from parts import lacking_on_linux

from voice_game.audio.recordings import read_recording
from voice_game.cli.main import main
from voice_game.host.dialogue.phrases import Phrases
from voice_game.words.entries import parse_entry
from voice_game.words.language import languages, load_language
from voice_game.words.pronouncing import Pronouncer


@pytest.mark.parametrize(
    ("code", "written", "aloud"),
    [
        ("en", "George VI, Ana!", "George the sixth, Ana!"),
        ("en", "Does Charles I count?", "Does Charles the first count?"),
        ("en", "Rocky III", "Rocky three"),
        ("en", "Animal. Very V.", "Animal. Very V."),
        ("en", "Henry, I didn't get that.", "Henry, I didn't get that."),
        ("en", "Mt. Vernon, or Baker St.", "mount Vernon, or Baker street."),
        ("en", "1984", "nineteen eighty-four"),
        ("en", "POLAR BEAR", "polar bear"),
        ("fr", "Louis XI", "Louis onze"),
        ("fr", "Albert I", "Albert premier"),
        ("fr", "ALGERIE", "algérie"),
        ("fr", "L'ECUREUIL", "l'écureuil"),
    ],
)
def test_names_are_said_as_people_say_them(code, written, aloud):
    assert Pronouncer(load_language(code)).aloud(written) == aloud


def test_a_list_in_capitals_is_words_and_a_spoken_form_is_read():
    own_list = Pronouncer(load_language("en")).own_list
    assert own_list([parse_entry("US"), parse_entry("IT")]) == ["us", "it"]
    assert own_list([parse_entry("lead [led]"), parse_entry("US")]) == ["led", "US"]


@pytest.mark.parametrize(
    ("code", "thing", "count", "places", "text"),
    [
        ("en", "rounds", 1, 0, "1 round"),
        ("en", "points", -1, 0, "-1 point"),
        ("en", "seconds", 1.0, 1, "1.0 seconds"),
        ("fr", "points", 0, 0, "0 point"),
        ("fr", "rounds", 1, 0, "une manche"),
        ("fr", "cards", 21, 0, "vingt et une cartes"),
        ("fr", "seconds", 1.5, 1, "1,5 seconde"),
    ],
)
def test_a_count_agrees_with_its_word(code, thing, count, places, text):
    assert Phrases(load_language(code)).counted(thing, count, places) == text


@pytest.fixture
def espeak():
    if not shutil.which("espeak-ng"):
        lacking_on_linux("espeak-ng is missing: install that package")


@pytest.mark.slow
@pytest.mark.parametrize("code", languages())
def test_no_line_hint_or_picto_word_is_misread(espeak, code):
    said = [row for source in SOURCES[:3] for row in everything_said(load_language(code), source)]
    assert len(said) > 1500
    assert [row for row in said if row.is_misread] == []


@pytest.mark.parametrize(("code", "text"), [("en", "Henry VIII"), ("fr", "Louis XIV"), ("fr", "steak")])
def test_the_check_finds_what_is_misread_as_it_is_written(espeak, code, text):
    assert Said("picto", text, text, *phonemes(load_language(code), [text])).is_misread


@pytest.mark.slow
def test_read_says_the_words_alone_as_the_list_asks(tmp_path, capsys):
    def lengths(*arguments):
        wav = tmp_path / "out.wav"
        assert main(["read", "--bare", "--pace", "3", "--wav", str(wav), *arguments]) == 0
        return [np.flatnonzero(slot)[-1] for slot in np.split(read_recording(wav)[:, 0], 2)]

    (path := tmp_path / "week.txt").write_text("Week 3:\n(1) ox [hippopotamus]\n(2) fig 🍎 (a fruit)", "utf-8")
    assert lengths("--file", str(path)) == pytest.approx(lengths("hippopotamus", "fig"), rel=0.1)
    assert "2 words taken" in capsys.readouterr().err
