"""The commands, as a user runs them."""

import io
import os
import re
import sys

import pytest
import soundfile
from parts import model_path
from pypdf import PdfReader
from virtual_room import without_sound

from voice_game.words.language import load_language


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["read"], "empty"),
        (["read", "--pace", "0.1", "cat"], "cannot be met"),
        (["read", "--pace", "nan", "cat"], "cannot be met"),
        (
            ["read", "--wav", "x.wav", "a phrase that is far too long to be said by anyone in a second"],
            "cannot be said",
        ),
        (["read", "--file", "absent.txt"], "Cannot read"),
        (["read", "--wav", "absent/x.wav", "cat"], "Cannot write"),
        (["read", "cat"], "apt-get install libportaudio2"),
        (["read", "--lang", "xx", "cat"], "no language"),
        (["picto", "--file", os.devnull], "empty"),
        (["texto", "--cards", "1"], "from 2 to 60"),
        (["texto", "--players", "Ana,?!"], "cannot be a name"),
        (["texto", "--categories", "dragons"], "neither a word file nor a category"),
        (["texto", "--players", "Ana", "--head-start", "Zoe"], "not among the players"),
        (["grids", "absent/x.pdf"], "Cannot write"),
        (["resume"], "no unfinished game"),
    ],
)
def test_bad_input_gets_one_sentence(cli, synthesiser, arguments, reason):
    done = cli(*arguments)
    assert done.returncode
    assert reason in done.stderr
    assert (done.stdout, done.stderr.count("\n")) == ("", 1)


def test_read_writes_a_saved_list_to_a_file(cli, synthesiser, tmp_path):
    (tmp_path / "list.txt").write_bytes("café\r\n\r\nsofa; couch\r\nhat\r\n".encode("cp1252"))
    done = cli("read", "--file", "list.txt", "--pace", "1.5", "--bare", "--wav", "list.wav")
    assert (done.returncode, done.stdout) == (0, "")
    assert soundfile.info(tmp_path / "list.wav").duration == 4.5


@pytest.mark.parametrize(("flags", "pages", "width"), [([], 1, 595), (["--paper", "Letter", "--large-print"], 2, 612)])
def test_grids_have_twenty_numbered_boxes(cli, tmp_path, flags, pages, width):
    cli("grids", "grids.pdf", *flags)
    pdf = PdfReader(tmp_path / "grids.pdf")
    assert (len(pdf.pages), round(pdf.pages[0].mediabox.width)) == (pages, width)
    assert re.findall(r"\d+", " ".join(page.extract_text() for page in pdf.pages)) == [str(n) for n in range(1, 21)]


def test_the_picto_demo_has_a_pass_and_a_ring(cli, synthesiser):
    model_path("words-en")
    printed = cli("demo", "picto", "--wav", "demo.wav").stdout
    assert all(part in printed for part in ["Correct.", "Pass.", "Anyone?", "Incorrect.", "Final scores"])
    secrets = load_language("en").table("demo")["picto_list"]
    assert secrets and not [word for word in secrets if word in printed.lower()]


def test_with_no_model_the_demo_says_so_and_the_players_type(cli, tmp_path):
    done = cli("demo", "--wav", "demo.wav", VOICE_GAME_MODELS=str(tmp_path))
    assert "the players will type" in done.stdout
    assert "Ana wins" in done.stdout
    assert "voice-game models" in done.stderr


def test_with_no_sound_and_no_model_a_game_is_played_through_a_pipe(cli, tmp_path):
    (tmp_path / "Dinosaurs.txt").write_text("diplodocus\ndimetrodon\n[oops\n")
    typing = "texto\nana\nben\nstart\nBen: diplodocus\n1 dimetrodon\ngoodbye\n"
    done = cli("--categories", "Dinosaurs.txt", typing=typing, VOICE_GAME_MODELS=str(tmp_path))
    expected = ["play at the keyboard", "voice-game models", "libportaudio2", "line 3", "Ana and Ben share the win"]
    assert all(part in done.stdout for part in expected), done.stdout
    assert done.returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("ending", ["ctrl-c", "hang-up"])
def test_both_games_are_played_in_a_terminal_with_no_voice_and_an_accident_loses_nothing(cli, tmp_path, ending):
    import pexpect

    (tmp_path / "pets.txt").write_text("otter\n")
    (tmp_path / "list.txt").write_text("zeppelin\nzeppelin\n")  # either box may be asked
    environment = without_sound(tmp_path) | {
        "VOICE_GAME_MODELS": str(tmp_path),
        "TERM": "xterm-256color",
        "NO_COLOR": "1",
    }
    arguments = ["-m", "voice_game", "play", "--players", "Ana,Ben", "--categories", "pets.txt", "--file", "list.txt"]
    game = pexpect.spawn(sys.executable, arguments, cwd=tmp_path, env=environment, encoding="utf-8", timeout=60)
    game.logfile_read = everything = io.StringIO()
    steps = [("or Picto Rush", "texto\r"), ("PETS: O", "2otx\x7fter\r"), ("goodbye", "picto\r"), ("Ready", "1")]
    for seen, keys in [*steps, ("Ben, what is", "zeppelin\r"), ("Correct", "")]:
        game.expect(seen)
        game.send(keys)
    if ending == "ctrl-c":
        game.sendintr()
        game.expect("voice-game resume")
        assert "zeppelin" not in everything.getvalue().split("\x1b[?1049l")[1].lower()
    game.close()
    assert "█" in everything.getvalue()
    assert not re.search(r"\x1b\[[\d;]*3[0-8][\d;]*m", everything.getvalue())
    assert "Texto: Ben 1, Ana 0\n" in cli("history").stdout
    assert "Back to Picto Rush. Ben, 2. Ana, 0." in cli("resume").stdout
