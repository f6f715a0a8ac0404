"""The spare recogniser: the real model on synthetic speech, and how it comes to be used, against a loopback server."""

import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
import soundfile
from conftest import model_path

from voice_game.audio.clock import RATE, frames, silence
from voice_game.basics.errors import Problem
from voice_game.cli.wiring.models import SPARE
from voice_game.hearing.cleaning import MARGIN, framed
from voice_game.hearing.spare import SpareRecogniser
from voice_game.hearing.takes import LOUD
from voice_game.referee.choices import reply_vocabulary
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
    return reply_vocabulary(lexicon.language, [("yes",), ("twenty", "one"), tuple(COUNTING.split())], [("stop",)])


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
    assert min(len(guess.words) for guess in guesses) > 3


def test_with_no_vocabulary_any_word_is_heard(spare, say):
    assert spare.guess(as_heard(say("information")), 0, None)[0].tokens == ("information",)
    assert spare.can_hear(("quokka",))
    assert not spare.can_hear(("r2",))


def test_silence_and_noise_have_no_words(spare, race):
    time = np.arange(RATE) / RATE
    bell = np.concatenate([silence(LEAD), 0.5 * np.sin(2 * np.pi * 2400 * time) * np.exp(-4 * time)])
    for sound in (silence(0), silence(RATE), np.random.default_rng(0).normal(0, 0.18, RATE), bell):
        assert [guess.words for guess in spare.guess(sound.astype(np.float32), 0, race)] == [()]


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


def test_the_host_says_once_that_it_is_using_the_spare(cli, only_spare):
    assert cli(typing="goodbye\n", VOICE_GAME_MODELS=only_spare).stdout.count("my spare speech model") == 1


def test_the_doctor_notes_it_and_finds_no_fault_with_it(cli, only_spare):
    printed = cli("doctor", VOICE_GAME_MODELS=only_spare).stdout
    assert "Note: The usual speech model is missing" in printed
    assert "OK: The speech model loads" in printed


# Which models are fetched, and when. Each start is a process whose manifest lists a few bytes for each, on loopback.
START = """
import json, sys, threading
from voice_game.basics import models
listed = {role: models.Model(**fields) for role, fields in json.loads(sys.argv[1]).items()}
models.manifest = lambda: listed
from voice_game.cli.wiring import models as opening
from voice_game.cli.main import main

from voice_game.cli.wiring.shortfalls import Shortfalls

# A few bytes are no model, so only the choice among them is real here.
opening.load_recogniser = lambda lang: "spare" if opening.has_only_spare(lang) else "vosk"
opening.VoiceModel = lambda path: "campplus"

def choose(lang="en"):
    recogniser, voices = opening.open_hearing(lang, Shortfalls(), voices=True)
    print(recogniser, voices.model, flush=True)

def let_downloads_end():
    for thread in threading.enumerate():
        if thread.name == "download":
            thread.join()
"""
BYTES = b"weights" * 1000


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        role = self.path[1:]
        self.server.asked.append(role)
        if role in self.server.refused:
            self.send_error(403)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(BYTES)))
        self.end_headers()
        if role in self.server.stalled:
            self.wfile.write(BYTES[:99])
            self.server.under_way.release()
            self.rfile.read(1)
        else:
            self.wfile.write(BYTES)

    def log_message(self, *_):
        pass


class Machine:
    def __init__(self, hub, folder):
        self.hub, self._folder = hub, folder
        hub.asked, hub.refused, hub.stalled, hub.under_way = [], set(), set(), threading.Semaphore(0)

    def launch(self, *lines, **variables):
        self.hub.asked.clear()
        address = f"http://127.0.0.1:{self.hub.server_port}/"
        fields = {"licence": "MIT", "bytes": len(BYTES), "sha256": hashlib.sha256(BYTES).hexdigest()}
        roles = ("words-en", "words-fr", "voices", *SPARE)
        listed = {role: {"name": role, "urls": [address + role], **fields} for role in roles}
        environment = os.environ | {"VOICE_GAME_MODELS": "", "NO_PROXY": "127.0.0.1"} | variables
        command = [sys.executable, "-c", "\n".join([START, *lines]), json.dumps(listed)]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        return subprocess.Popen(command, env=environment, text=True, **pipes)

    def start(self, *lines, **variables):
        return self.launch(*lines, **variables).communicate(timeout=120)

    def keep(self, *roles):
        self._folder.mkdir(parents=True)
        for role in roles:
            (self._folder / role).write_bytes(BYTES)

    @property
    def files(self):
        return {path.name for path in self._folder.iterdir()}


@pytest.fixture
def machine(home):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        yield Machine(hub, home / "models")
        hub.shutdown()


def test_when_vosk_can_be_had_the_spare_is_not_fetched(machine):
    assert machine.start("choose()")[0] == "vosk campplus\n"
    assert machine.hub.asked == ["words-en", "voices"]


def test_the_spare_stands_in_until_the_start_after_vosk_arrives(machine):
    machine.hub.refused = {"words-en", "voices"}
    assert machine.start("choose()")[0] == "spare None\n"
    assert machine.hub.asked == ["words-en", *SPARE, "voices"]
    machine.hub.refused = set()
    assert machine.start("choose()", "let_downloads_end()")[1] == ""
    assert machine.files == {"words-en", "voices", *SPARE}
    assert machine.start("choose()")[0] == "vosk campplus\n"
    assert not machine.hub.asked


def test_a_stalled_download_holds_up_neither_play_nor_exit_and_is_swept_away_later(machine):
    machine.keep(*SPARE)
    machine.hub.stalled = {"words-en", "voices"}
    game = machine.launch("models.PATIENCE = None", "choose()", "input()")  # so waiting would never end
    try:
        assert machine.hub.under_way.acquire(timeout=120) and machine.hub.under_way.acquire(timeout=120)
        assert game.communicate("\n", timeout=120) == ("spare None\n", "")
        assert game.returncode == 0
    finally:
        game.kill()
    assert not machine.files & {"words-en", "voices"}
    machine.hub.stalled = set()
    machine.start("models.ABANDONED_AFTER = 0", "main(['models'])")
    assert machine.files == {"words-en", "voices", *SPARE}


def test_beside_vosk_a_missing_voice_model_is_fetched_for_the_next_start(machine):
    machine.keep("words-en")
    assert machine.start("choose()", "let_downloads_end()") == ("vosk None\n", "")
    assert machine.files == {"words-en", "voices"}


def test_french_has_no_spare(machine):
    machine.hub.refused = {"words-fr"}
    assert machine.start("choose('fr')")[0] == "None None\n"
    assert machine.hub.asked == ["words-fr"]


def test_a_named_folder_is_used_as_it_stands(machine, home):
    machine.keep(*SPARE)
    assert machine.start("choose()", "let_downloads_end()", VOICE_GAME_MODELS=str(home / "models"))[0] == "spare None\n"
    assert not machine.hub.asked


def test_models_fetches_what_it_can_and_says_what_is_missing(machine):
    machine.hub.refused = {"words-en"}
    printed, complained = machine.start("print(main(['models']))")
    assert machine.files == {"voices", *SPARE}
    assert printed.endswith("(MIT)\n1\n")
    assert complained.endswith("Still missing: words-en\n")
