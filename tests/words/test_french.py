"""French: its rulings, its spellings for the recogniser, its voice, and whole games with nothing English in them."""

import io
import re

import numpy as np
import pytest
from parts import fresh_synthesiser
from party import ANA, BEN, Party
from pypdf import PdfReader

from voice_game.audio.clock import RATE, frames
from voice_game.audio.recordings import read_recording
from voice_game.basics.models import manifest
from voice_game.cli.main import main
from voice_game.events import Asked, Called, Notice, Offered
from voice_game.hearing.spelling import Spelling
from voice_game.hearing.utterance import UNKNOWN_WORD, Word
from voice_game.hearing.vosk_recogniser import VoskRecogniser
from voice_game.host.dialogue.phrases import Phrases
from voice_game.referee.quiz import Judgement, Quiz
from voice_game.screens.lines import Lines
from voice_game.words.entries import parse_entry
from voice_game.words.language import load_language
from voice_game.words.lexicon import load_lexicon
from voice_game.words.verdict import Fit, judge_heard, judge_written

FRENCH = load_language("fr")
PLAYERS = ["Léa", "Hugo"]
# As the French model is reported to write: with accents, fused words, and either spelling of a ligature.
MODEL_WORDS = """
    éléphant otarie l'otarie l' d' de dé pomme terre chauve-souris chauve souris oeuf bœuf jeanne d'arc âge glace
    pâte pâté maïs mais c'est parti je m'appelle anaëlle tarsier échidné gaufrée gaufre ours un noël père
"""


@pytest.fixture(scope="module")
def lexique():
    return load_lexicon(FRENCH)[0]


@pytest.fixture(scope="module")
def spelling():
    return Spelling(set(MODEL_WORDS.split()).__contains__, FRENCH)


@pytest.fixture
def voix():
    with fresh_synthesiser(Phrases(FRENCH).voice_tags) as synthesiser:
        yield synthesiser


def assert_all_french(shown, *also):
    """Each word is from the host's French, or among the names and answers that are given."""
    phrases = FRENCH.table("phrases")
    sections = [
        FRENCH.templates.replies,
        FRENCH.templates.requests,
        *(each for each in phrases.values() if isinstance(each, dict)),
    ]
    wordings = re.sub(r"\{\w*\}", " ", " ".join(str(wording) for each in sections for wording in each.values()))
    known = set(FRENCH.tokens(" ".join([wordings, phrases["minus"], *PLAYERS, *also])))
    assert FRENCH.tokens(shown)
    assert not {word for word in FRENCH.tokens(shown) if word not in known and len(word) > 1 and not word.isdigit()}


def everything_shown(party):
    out = io.StringIO()
    lines = Lines(party.phrases, out)
    for event in party.events:
        lines.show(event)
    offered = [reply for event in party.events if isinstance(event, Offered) for reply in event.replies]
    return " ".join([out.getvalue(), *party.transcript, *offered])


@pytest.mark.parametrize(
    ("category", "fits", "not_this", "answer"),
    [
        ("animal", "O", "L", "l'otarie"),
        ("animal", "O", "L", "euh, l\N{RIGHT SINGLE QUOTATION MARK}otarie"),
        ("animal", "O", "U", "un ours"),
        ("animal", "O", "C", "c'est un ouistiti"),
        ("food", "P", "DL", "de la purée"),
        ("food", "E", "DL", "de l'eau"),
        ("animal", "E", "L", "ÉLÉPHANT"),
        ("animal", "E", "L", "elephant"),
        ("food", "O", "E", "œufs"),
        ("animal", "H", "I", "hiboux"),
        ("animal", "V", "", "verre"),
        ("animal", "V", "", "vert de terre"),
        ("object", "D", "AC", "dé à coudre"),
        ("food", "M", "", "mais"),
        ("film_tv", "AL", "G", "L'Âge de glace"),
        ("film_tv", "LR", "", "Le Roi lion"),
        ("film_tv", "R", "L", "roi lion"),
        ("celebrity", "JA", "D", "Jeanne d'Arc"),
        ("city", "L", "", "Londres"),
        ("city", "P", "B", "Pékin"),
        ("city", "LH", "", "Le Havre"),
        ("country", "A", "L", "l'Angleterre"),
        ("country", "H", "P", "la Hollande"),
    ],
)
def test_which_letters_an_answer_fits(lexique, category, fits, not_this, answer):
    fitting = [letter for letter in fits + not_this if judge_written(lexique, category, letter, answer).fit == Fit.FITS]
    assert "".join(fitting) == fits


@pytest.mark.parametrize(
    ("category", "one", "other"),
    [
        ("animal", "cheval", "chevaux"),
        ("animal", "chauve-souris", "chauves-souris"),
        ("animal", "chacal", "chacals"),
        ("food", "pomme de terre", "pommes de terre"),
        ("food", "chou-fleur", "choux-fleurs"),
        ("object", "tire-bouchon", "tire-bouchons"),
        ("profession", "boulanger", "boulangères"),
        ("profession", "acteur", "actrice"),
    ],
)
def test_plurals_and_feminines_are_one_answer(lexique, category, one, other):
    first, second = (judge_written(lexique, category, one[0].upper(), answer).sense for answer in (one, other))
    assert first.entry == second.entry


@pytest.mark.parametrize(
    ("category", "heard"),
    [("food", "mais"), ("food", "mai"), ("object", "de"), ("food", "sable"), ("object", "passé")],
)
def test_folding_makes_no_homophones_of_words_that_sound_different(lexique, category, heard):
    assert judge_heard(lexique, category, heard[0].upper(), FRENCH.tokens(heard)).fit != Fit.FITS


def test_the_quiz_takes_articles_plurals_and_missing_accents(lexique):
    quiz = Quiz(lexique, [parse_entry(word) for word in ("dé", "étoile de mer", "verre")], [])
    for box, answer in [(1, "un dé"), (1, "de"), (2, "des étoiles de mer"), (2, "l'etoile de mer"), (3, "vert")]:
        assert quiz.judge_written(box, answer) == Judgement.RIGHT


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        ("elephant", ["éléphant"]),
        ("chauve souris", ["chauve-souris"]),
        ("pomme de terre", ["pomme de terre"]),
        ("œuf", ["oeuf"]),
        ("boeuf", ["bœuf"]),
        ("Jeanne d'Arc", ["jeanne d'arc"]),
        ("L'Âge de glace", ["l' âge de glace"]),
        ("Père Noël", ["père noël"]),
        ("c'est parti", ["c'est parti"]),
        ("maïs", ["maïs"]),
        ("mais", ["mais"]),
        ("je m'appelle Anaelle", ["je m'appelle anaëlle"]),  # a name that is in no list
        ("quokka", []),
        ("", []),
    ],
)
def test_a_phrase_goes_into_the_models_words_and_comes_back(spelling, text, ways):
    phrase = FRENCH.tokens(text)
    assert list(spelling.ways(phrase)) == ways
    assert spelling.can_hear(phrase) == bool(ways)
    for way in ways:
        assert tuple(word.text for word in spelling.folded(Word(word, 0, 9) for word in way.split())) == phrase


def test_the_grammar_holds_only_the_models_words(spelling, lexique):
    grammar = spelling.grammar({sense.said: 2 for sense in lexique.senses["animal"]})
    assert {word for phrase in grammar for word in phrase.split()} <= set(MODEL_WORDS.split())
    assert (grammar.count("otarie"), grammar.count("l'otarie")) == (2, 1)


def test_a_fused_word_shares_out_its_time(spelling):
    heard = spelling.folded([Word("l'otarie", 100, 300), Word(UNKNOWN_WORD, 300, 400)])
    assert [(word.text, word.start, word.end) for word in heard] == [
        ("l", 100, 200),
        ("otarie", 200, 300),
        (UNKNOWN_WORD, 300, 400),
    ]
    assert FRENCH.text(("l", "elephant")) == "l'éléphant"


def test_counts_are_worded_for_the_voice():
    phrases = Phrases(FRENCH)
    assert [phrases.counted("cards", count) for count in (0, 1, 2)] == ["0 carte", "une carte", "2 cartes"]
    assert phrases.text("one_score", player="Léa", score=-1) == "Léa, moins 1."


def test_a_whole_game_of_texto(lexique):
    given = []

    def script(p):
        yield "which_game"
        p.type("Texto")
        for name in [*PLAYERS, "on commence"]:
            yield {"first_name", "next_name"}
            p.type(name)
        for turn in range(59):
            yield Called
            if turn == 3:
                p.type("répète")
                p.type("les points")
                yield "scores"
            given.append(p.answer())
            p.say(BEN if turn % 3 else ANA, given[-1])
        assert (yield "winner").text == "Hugo gagne, avec 39 cartes !"
        yield "what_next"
        p.type("au revoir")
        yield "goodbye"

    party = Party(lexique).play(script, game=None, players=0)
    assert_all_french(everything_shown(party), *given)


def test_a_whole_game_of_picto_rush(lexique):
    def script(p):
        yield "who_drew_last"
        p.type("c'est Hugo")
        for _ in PLAYERS:
            yield "ready"
            p.type("prêtes")
            for _ in range(6):
                asked = yield Asked
                p.say(PLAYERS.index(asked.player), p.drawings[asked.box] if asked.player == "Léa" else "je sais pas")
                if asked.player == "Hugo":
                    assert (yield Asked).bell
        assert (yield "winner").text == "Léa gagne, avec 12 points !"

    party = Party(lexique).play(script, "picto", PLAYERS)
    assert_all_french(everything_shown(party))


def test_an_unknown_word_is_voted_on_without_its_article_and_with_its_accents(lexique):
    def script(p):
        yield Called
        p.say(ANA, "un zébrâne doré")
        assert (yield "unknown_word").text.startswith("Zébrâne doré ?")

    Party(lexique).play(script, players=PLAYERS, calls="ZB")


def test_a_disk_that_refuses_is_reported_in_french(lexique, home):
    home.write_text("a file, where the folder should be")

    def script(p):
        yield Called

    party = Party(lexique).play(script, players=PLAYERS)
    assert any(isinstance(event, Notice) and str(home) in event.text for event in party.events)
    assert_all_french(everything_shown(party), str(home), "games")


@pytest.mark.parametrize("game", ["texto", "picto"])
def test_the_demonstration_with_no_model(game, voix, tmp_path, monkeypatch, capsys, lexique):
    monkeypatch.setenv("VOICE_GAME_MODELS", str(tmp_path))
    assert main(["demo", game, "--lang", "fr", "--wav", str(tmp_path / "demo.wav")]) == 0
    out, err = capsys.readouterr()
    assert "gagne, avec" in out
    animals = [entry.name for entry in lexique.entries["animal"]]
    assert_all_french(out + err, str(FRENCH.table("demo").values()), str(manifest()["words-fr"].path), *animals)


def test_the_grids_and_check_follow_the_systems_language(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("LANGUAGE", "fr_FR")
    assert main(["grids", str(tmp_path / "grilles.pdf")]) == 0
    text = PdfReader(tmp_path / "grilles.pdf").pages[0].extract_text()
    assert "Prénom" in text
    assert_all_french(text)
    assert main(["check", "animal", "O", "l'otarie"]) == 0
    assert "otarie fits" in capsys.readouterr().out


def test_the_voice_is_french_and_the_rules_are_brief(voix, synthesiser):
    """Only in French are the two spellings said alike."""
    french, english = (len(each.clip("ils chantaient")) / len(each.clip("il chantè")) for each in (voix, synthesiser))
    assert french == pytest.approx(1, abs=0.03)
    assert english != pytest.approx(1, abs=0.1)
    for rules in ("rules_texto", "rules_picto"):
        assert len(voix.clip(Phrases(FRENCH).text(rules))) < frames(30)


def test_each_word_of_a_reading_starts_on_its_second(voix, tmp_path):
    words = ["œuf", "hélicoptère", "arc-en-ciel", "machine à laver", "dé"]
    assert main(["read", "--lang", "fr", "--bare", "--wav", str(tmp_path / "liste.wav"), *words]) == 0
    slots = np.abs(read_recording(tmp_path / "liste.wav")[:, 0]).reshape(len(words), RATE)
    assert (slots[:, : frames(0.15)].max(axis=1) > 0.005).all()
    assert (slots[:, -frames(0.05) :].max(axis=1) < 0.005).all()


def test_cards_are_won_by_voice(lexique, voix, request):
    """Runs wherever the French model is. It could not be had where this was written, so this has never run."""
    if not (folder := manifest()["words-fr"].path).exists():
        pytest.skip(f"{folder.name} is missing, so French recognition is not tested: run voice-game models --lang fr")

    def script(p):
        for seat, answer in [(ANA, "un éléphant"), (BEN, "crocodile"), (ANA, "l'hippopotame")]:
            yield Called
            p.say(seat, answer)
            yield "won"
        yield "winner"

    party = Party(lexique, voix, VoskRecogniser(folder, FRENCH), request.getfixturevalue("voice_model"))
    assert party.play(script, players=PLAYERS, calls="ECH").scores == [2, 1]
