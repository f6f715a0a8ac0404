"""Which models are fetched, and when."""

import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from virtual_room import without_sound

from voice_game.cli.wiring.models import SPARE

pytestmark = pytest.mark.slow

# Each start is a process whose manifest lists a few bytes for each, on loopback.
START = """
import json, sys, threading
from voice_game.basics import downloading, models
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
        return {path.name for path in self._folder.glob("[!.]*")}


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


def test_a_stalled_download_holds_up_neither_play_nor_exit_and_is_finished_later(machine):
    machine.keep(*SPARE)
    machine.hub.stalled = {"words-en", "voices"}
    game = machine.launch("downloading.PATIENCE = None", "choose()", "input()")  # so waiting would never end
    try:
        assert machine.hub.under_way.acquire(timeout=120) and machine.hub.under_way.acquire(timeout=120)
        assert game.communicate("\n", timeout=120) == ("spare None\n", "")
        assert game.returncode == 0
    finally:
        game.kill()
    assert not machine.files & {"words-en", "voices"}
    machine.hub.stalled = set()
    machine.start("main(['models'])")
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


def test_the_doctor_fetches_nothing(machine, tmp_path):
    printed, complained = machine.start("main(['doctor'])", PYTHONPATH=without_sound(tmp_path)["PYTHONPATH"])
    assert "speech model is missing" in printed
    assert (machine.hub.asked, complained) == ([], "")


def test_models_fetches_what_it_can_and_says_what_is_missing(machine):
    machine.hub.refused = {"words-en"}
    printed, complained = machine.start("print(main(['models']))")
    assert machine.files == {"voices", *SPARE}
    assert printed.endswith("(MIT)\n1\n")
    assert complained.endswith("Still missing: words-en\n")
