"""The model download, against a server on loopback."""

import hashlib
import io
import os
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from voice_game.basics import models
from voice_game.basics.errors import Problem
from voice_game.basics.models import Model, download

pytestmark = pytest.mark.slow


def zipped():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("tiny/conf/model.conf", "--beam=10\n" * 5000)
    return buffer.getvalue()


ZIP = zipped()


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path.startswith("/missing"):
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(ZIP)))
        self.end_headers()
        self.wfile.write({"/cut.zip": ZIP[:999], "/stalled.zip": b"", "/tampered.zip": ZIP[::-1]}.get(self.path, ZIP))
        if self.path == "/stalled.zip":
            self.rfile.read(1)

    def log_message(self, *_):
        pass


@pytest.fixture
def served(monkeypatch):
    monkeypatch.setattr(models, "PATIENCE", 1)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/"
        yield lambda *names: Model("tiny", "", len(ZIP), hashlib.sha256(ZIP).hexdigest(), [address + n for n in names])
        server.shutdown()


@pytest.mark.parametrize("first", ["good.zip", "missing.zip", "cut.zip", "stalled.zip", "tampered.zip"])
def test_a_model_is_fetched_from_the_first_address_that_has_it_whole(served, tmp_path, capsys, first):
    download(served(first, "good.zip"), tmp_path / "models" / "tiny")
    assert (tmp_path / "models/tiny/conf/model.conf").read_text().startswith("--beam")
    assert [path.name for path in (tmp_path / "models").iterdir()] == ["tiny"]
    assert "100%" in capsys.readouterr().err


def test_a_plain_file_is_kept_as_it_is(served, tmp_path):
    download(served("good.onnx"), tmp_path / "tiny")
    assert (tmp_path / "tiny").read_bytes() == ZIP


@pytest.mark.parametrize(("name", "reason"), [("cut.zip", "failed"), ("tampered.zip", "checksum")])
def test_a_failed_download_leaves_nothing(served, tmp_path, name, reason):
    with pytest.raises(Problem, match=reason):
        download(served(name), tmp_path / "models" / "tiny")
    assert not list((tmp_path / "models").iterdir())


def test_an_interruption_leaves_nothing(served, tmp_path, monkeypatch):
    def interrupted(archive, folder):
        archive.extract(archive.namelist()[0], folder)
        raise KeyboardInterrupt

    monkeypatch.setattr(zipfile.ZipFile, "extractall", interrupted)
    with pytest.raises(KeyboardInterrupt):
        download(served("good.zip"), tmp_path / "models" / "tiny")
    assert not list((tmp_path / "models").iterdir())


def test_a_killed_games_scratch_folder_is_swept_but_not_a_running_ones(served, tmp_path):
    for name in (".download-killed", ".download-running"):
        (tmp_path / name).mkdir()
    os.utime(tmp_path / ".download-killed", (0, 0))
    download(served("good.zip"), tmp_path / "tiny")
    assert {path.name for path in tmp_path.iterdir()} == {".download-running", "tiny"}


def test_the_named_folder_comes_first_and_the_users_last(served, home, monkeypatch, tmp_path):
    monkeypatch.setenv("VOICE_GAME_MODELS", str(tmp_path))
    assert served().path == tmp_path / "tiny"
    monkeypatch.delenv("VOICE_GAME_MODELS")
    assert served().path == home / "models" / "tiny"
