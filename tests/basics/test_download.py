"""The model download, against a server on loopback."""

import contextlib
import errno
import hashlib
import io
import threading
import time
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from filelock import FileLock

from voice_game.basics import downloading
from voice_game.basics.downloading import download
from voice_game.basics.errors import Problem
from voice_game.basics.models import Model

pytestmark = pytest.mark.slow


def zipped():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("tiny/conf/model.conf", "--beam=10\n" * 5000)
    return buffer.getvalue()


ZIP = zipped()
PIECE = 20_000  # bytes


class Mirror(BaseHTTPRequestHandler):
    """The file's name says how it behaves."""

    def do_GET(self):
        name, start = Path(self.path).stem, int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.server.asked.append((name, start))
        if name == "missing":
            self.send_error(404)
            return
        start = 0 if name in ("no_ranges", "cut") else start
        body = {"tampered": ZIP[::-1], "portal": b"<html>Sign in</html>", "longer": ZIP + b"more"}.get(name, ZIP)[
            start:
        ]
        self.send_response(206 if start else 200)
        self.send_header("Content-Type", "text/html" if name == "portal" else "application/zip")
        if name != "endless":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        with contextlib.suppress(OSError):
            self._send(name, body)

    def _send(self, name, body):
        if name == "slow":
            for at in range(0, len(body), 1000):
                self.wfile.write(body[at : at + 1000])
                time.sleep(0.01)
        while name == "endless":
            self.wfile.write(ZIP)
        if name == "stalled":
            self.rfile.read(1)
        elif name != "slow":
            self.wfile.write(body[:PIECE] if name in ("cut", "flaky") else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def served(monkeypatch):
    monkeypatch.setattr(downloading, "PATIENCE", 1)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:

        def model(*names):
            urls = [f"http://127.0.0.1:{server.server_port}/{name}" for name in names]
            return Model("tiny", "", len(ZIP), hashlib.sha256(ZIP).hexdigest(), urls)

        model.asked = server.asked = []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield model
        server.shutdown()


@pytest.mark.parametrize("first", ["good", "missing", "cut", "stalled", "tampered", "portal", "longer"])
def test_a_model_is_fetched_from_the_first_address_that_has_it_whole(served, tmp_path, capsys, first):
    download(served(f"{first}.zip", "good.zip"), tmp_path / "models" / "tiny")
    assert (tmp_path / "models/tiny/conf/model.conf").read_text().startswith("--beam")
    assert [path.name for path in (tmp_path / "models").iterdir()] == ["tiny"]
    assert "100%" in capsys.readouterr().err


def test_a_download_that_keeps_breaking_goes_on_from_where_it_was(served, tmp_path):
    download(served("flaky.onnx"), tmp_path / "tiny")
    assert (tmp_path / "tiny").read_bytes() == ZIP
    assert [start for _, start in served.asked] == [0, PIECE, 2 * PIECE]


@pytest.mark.parametrize("later", ["good", "no_ranges"])
def test_a_later_start_goes_on_too_or_begins_again_if_the_host_cannot(served, tmp_path, later):
    with pytest.raises(Problem, match="broke off"):
        download(served("cut.onnx"), tmp_path / "tiny")
    assert not (tmp_path / "tiny").exists()
    download(served(f"{later}.onnx"), tmp_path / "tiny")
    assert ((tmp_path / "tiny").read_bytes(), served.asked[-1]) == (ZIP, (later, PIECE))


def test_bad_bytes_from_before_do_not_condemn_a_good_host(served, tmp_path):
    (tmp_path / ".tiny.part").write_bytes(b"rubbish")
    download(served("good.onnx"), tmp_path / "tiny")
    assert served.asked == [("good", 7), ("good", 0)]


@pytest.mark.parametrize(("mirror", "order"), [("good", ["slow", "good"]), ("missing", ["slow", "missing", "slow"])])
def test_a_slow_host_gives_way_to_the_mirror_and_is_used_if_that_fails(served, tmp_path, monkeypatch, mirror, order):
    monkeypatch.setattr(downloading, "TRIAL", 0)
    monkeypatch.setattr(downloading, "SLOW", 0)
    monkeypatch.setattr(downloading, "CHUNK", 1000)
    model = served("slow.onnx", f"{mirror}.onnx")
    download(model, tmp_path / "tiny")
    assert (tmp_path / "tiny").read_bytes() == ZIP
    assert [name for name, _ in served.asked][: len(order)] == order
    assert all(start for _, start in served.asked[1:])


@pytest.mark.parametrize(
    ("name", "reason"),
    [("tampered", "checksum"), ("portal", "web page"), ("missing", "error 404"), ("longer", "wrong size")],
)
def test_a_failure_is_called_what_it_is(served, tmp_path, name, reason):
    with pytest.raises(Problem, match=reason):
        download(served(f"{name}.zip"), tmp_path / "tiny")
    assert not any(path.stat().st_size > 100 for path in tmp_path.iterdir())


def test_an_endless_reply_is_cut_off_at_the_manifests_size(served, tmp_path):
    with pytest.raises(Problem, match="wrong size"):
        download(served("endless.zip"), tmp_path / "tiny")
    assert (tmp_path / ".tiny.part").stat().st_size <= len(ZIP)


def test_a_full_disk_is_not_blamed_on_the_network(served, tmp_path, monkeypatch):
    class Full(io.BytesIO):
        def write(self, _):
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "open", lambda *_: Full())
    with pytest.raises(Problem, match=r"Cannot store .* No space left"):
        download(served("good.zip", "good.zip"), tmp_path / "tiny")
    assert len(served.asked) == 1


def test_an_interruption_leaves_no_half_of_a_model_and_needs_no_second_download(served, tmp_path, monkeypatch):
    def interrupted(archive, folder):
        archive.extract(archive.namelist()[0], folder)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(zipfile.ZipFile, "extractall", interrupted)
        download(served("good.zip"), tmp_path / "tiny")
    assert not any(path.is_dir() for path in tmp_path.iterdir())
    download(served("good.zip"), tmp_path / "tiny")
    assert len(served.asked) == 1


def test_two_copies_never_write_one_download(served, tmp_path):
    with FileLock(tmp_path / ".tiny.lock"), pytest.raises(Problem, match="Another copy"):
        download(served("good.zip"), tmp_path / "tiny")


def test_the_named_folder_comes_first_and_the_users_last(served, home, monkeypatch, tmp_path):
    monkeypatch.setenv("VOICE_GAME_MODELS", str(tmp_path))
    assert served().path == tmp_path / "tiny"
    monkeypatch.delenv("VOICE_GAME_MODELS")
    assert served().path == home / "models" / "tiny"
