"""The spare recogniser: the real model on synthetic speech, and the commands that use it."""

import json
import sys

import numpy as np
import pytest
import soundfile
from live_game import live_game
from parts import model_path

from voice_game.audio.clock import RATE, frames, silence
from voice_game.basics.errors import Problem
from voice_game.cli.wiring.models import SPARE
from voice_game.hearing.spare import SpareRecogniser
from voice_game.hearing.takes import LOUD, MARGIN, framed
from voice_game.referee.choices import Choices, Meaning, reply_vocabulary
from voice_game.referee.vocabulary import race_vocabulary

LEAD, ORIGIN = frames(0.3), 50_000
COUNTING = "one two three four five six seven eight nine ten"


@pytest.fixture(scope="module")
def spare(lexicon):
    return SpareRecogniser(*map(model_path, SPARE), lexicon.language)


@pytest.fixture(scope="module")
def race(lexicon):
    return race_vocabulary(lexicon)


@pytest.fixture(scope="module")
def replies(lexicon):
    expected = Choices(lexicon.language, {Meaning(text): [text] for text in ("yes", "twenty one", COUNTING)})
    return reply_vocabulary(expected, Choices(lexicon.language, {Meaning("stop"): ["stop"]}))


def as_heard(*clips):
    return framed(np.concatenate([silence(LEAD - MARGIN), *clips, silence(frames(0.1))]), LOUD)


@pytest.mark.parametrize("answer", ["elephant", "polar bear"])
def test_an_answer_is_heard_where_it_was_said_and_alike_every_time(spare, race, say, answer):
    clip = say(answer)
    guesses = spare.guess(as_heard(clip), ORIGIN, race)
    assert (guesses[0].tokens, guesses[0].behind) == (tuple(answer.split()), 0)
    assert [guess.behind for guess in guesses] == sorted(guess.behind for guess in guesses)
    assert guesses[0].words[0].start == pytest.approx(ORIGIN + LEAD, abs=frames(0.08))
    assert guesses[0].words[-1].end == pytest.approx(ORIGIN + LEAD + len(clip), abs=frames(0.2))
    assert spare.guess(as_heard(clip), ORIGIN, race) == guesses


def test_a_pause_between_two_tries_shows_in_their_times(spare, race, say):
    first = np.concatenate([say("telephone"), silence(frames(0.2))])
    wrong, right = spare.guess(as_heard(first, say("elephant")), 0, race)[0].words
    assert (wrong.text, right.text) == ("telephone", "elephant")
    assert right.start - wrong.end >= frames(0.15)
    assert right.start == pytest.approx(LEAD + len(first), abs=frames(0.08))


@pytest.mark.parametrize("reply", ["yes", "stop", "twenty one", COUNTING])
def test_replies_are_heard_and_numbers_come_as_words(spare, replies, say, reply):
    assert spare.guess(as_heard(say(reply)), 0, replies)[0].tokens == tuple(reply.split())


def test_a_sentence_is_not_taken_for_the_command_that_it_starts_with(spare, replies, say):
    guesses = spare.guess(as_heard(say("stop eating all the pizza before the next round")), 0, replies)
    assert "pizza" in guesses[0].tokens
    assert min(len(guess.words) for guess in guesses) > 3, [(guess.tokens, guess.behind) for guess in guesses]


def test_with_no_vocabulary_any_word_is_heard(spare, say):
    assert spare.guess(as_heard(say("information")), 0, None)[0].tokens == ("information",)
    assert spare.can_hear(("quokka",))
    assert not spare.can_hear(("r2",))


def test_silence_and_noise_have_no_words(spare, race):
    time = np.arange(RATE) / RATE
    bell = np.concatenate([silence(LEAD), 0.5 * np.sin(2 * np.pi * 2400 * time) * np.exp(-4 * time)])
    for sound in (silence(0), silence(RATE), np.random.default_rng(0).normal(0, 0.18, RATE), bell):
        assert [guess.words for guess in spare.guess(sound.astype(np.float32), 0, race)] == [()]


@pytest.mark.slow
def test_a_damaged_file_is_named(lexicon, tmp_path):
    (tmp_path / "tokenizer.json").write_text("[]")
    with pytest.raises(Problem, match=r"tokenizer\.json is not a usable model"):
        SpareRecogniser(*map(model_path, SPARE[:2]), tmp_path / "tokenizer.json", lexicon.language)


@pytest.fixture
def only_spare(tmp_path):
    """For VOICE_GAME_MODELS."""
    for path in map(model_path, SPARE):
        link = tmp_path / "named" / path.parent.name / path.name
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(path)
    return str(tmp_path / "named")


def test_the_referee_rules_with_it_and_prints_only_json(cli, only_spare, say, tmp_path):
    soundfile.write(tmp_path / "turn.wav", np.pad(say("elephant"), RATE), RATE)
    (tmp_path / "cases").write_text(json.dumps({"id": 1, "audio": "turn.wav", "category": "animal", "letter": "E"}))
    done = cli("referee", "cases", VOICE_GAME_MODELS=only_spare)
    assert json.loads(done.stdout)["word"] == "elephant"
    assert done.stderr.count("the spare is used") == 1


def test_the_host_says_once_that_it_is_using_the_spare(only_spare, say, tmp_path):
    command = [sys.executable, "-m", "voice_game"]
    with live_game(command, say, tmp_path, VOICE_GAME_MODELS=str(only_spare)) as game:
        game.wait_for("my spare speech model")
        assert game.wait_for("my spare speech model", "Picto Rush?").endswith("?")


def test_the_doctor_notes_it_and_finds_no_fault_with_it(cli, only_spare):
    printed = cli("doctor", VOICE_GAME_MODELS=only_spare).stdout
    assert "Note: The usual speech model is missing" in printed
    assert "OK: The speech model loads" in printed
