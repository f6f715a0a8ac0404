"""Broken libraries, Ctrl-C, a disk that refuses, and input with no end."""

import subprocess
import sys

import pytest
from parts import model_path
from virtual_room import without_sound

from voice_game.basics.errors import Problem
from voice_game.basics.libraries import library
from voice_game.cli.main import main
from voice_game.lists.word_list import MOST_ENTRIES, read_word_list

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
DLL = 'raise ImportError("DLL load failed while importing it: The specified module could not be found.")'
ONE_CARD = ["texto", "--players", "Ana", "--categories", "pets.txt"]


@pytest.mark.parametrize("names", [["onnxruntime", "soundfile"], ["vosk", "soundfile"], ["soxr"]])
def test_with_a_native_library_that_will_not_load_play_goes_on_at_the_keyboard(virtual_devices, tmp_path, names):
    """With no voice either, which saves the time of the host's lines."""
    model_path("words-en")
    (tmp_path / "pets.txt").write_text("otter\n")
    for name in names:
        (tmp_path / f"{name}.py").write_text(DLL)
    command, environment = [sys.executable, "-m", "voice_game", *ONE_CARD], virtual_devices.environment
    with subprocess.Popen(command, stdin=-1, stdout=-1, text=True, env=environment, cwd=tmp_path) as game:
        print("otter", file=game.stdin, flush=True)
        printed = "".join(iter(lambda: next(game.stdout), "Ana: otter\n"))
        game.kill()
    assert [printed.count(f"{name} will not load") for name in names] == [1] * len(names)


def test_the_doctor_names_a_broken_library_and_so_does_a_command_that_cannot_do_without_one(cli, tmp_path):
    model_path("words-en")
    (tmp_path / "onnxruntime.py").write_text(DLL)
    printed = cli("doctor").stdout
    assert printed.count("onnxruntime will not load") == 1
    assert "fault: library onnxruntime" in printed and "damaged" not in printed
    (tmp_path / "numpy.py").write_text(DLL)
    (sentence,) = cli("doctor").stderr.splitlines()
    assert sentence.startswith("numpy will not load")


def test_on_windows_the_cure_is_the_visual_cpp_runtime(tmp_path, monkeypatch):
    (tmp_path / "native.py").write_text(DLL)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(Problem, match=r"^native will not load: install Microsoft's Visual C\+\+ runtime"):
        library("native")


@posix_only
@pytest.mark.parametrize("during", ["msgspec", "rich", "hassil"])
def test_ctrl_c_during_any_import_ends_quietly(cli, tmp_path, during):
    (tmp_path / f"{during}.py").write_text("import signal; signal.raise_signal(signal.SIGINT)")
    done = cli("texto")
    assert (done.returncode, done.stderr) == (130, "")


@posix_only
@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [["grids", "a.pdf"], ["read", "cat", "--wav", "a.wav"], ["words", "add", "animal", "zorb"], ONE_CARD, ["doctor"]],
)
def test_when_no_file_can_grow_each_command_says_so_in_a_sentence(tmp_path, home, command):
    """The limit on a file's size refuses every write, as a full disk does, and needs no mount."""
    (tmp_path / "pets.txt").write_text("otter\n")
    limited = ["sh", "-c", 'ulimit -f 0; exec "$@"', "sh", sys.executable, "-B", "-m", "voice_game", *command]
    done = subprocess.run(
        limited, input="otter\n", capture_output=True, text=True, cwd=tmp_path, env=without_sound(tmp_path)
    )
    printed = done.stdout + done.stderr
    assert "Cannot " in printed
    assert not [wrong for wrong in ("Traceback", "Errno", "delete it", "damaged", "espeak") if wrong in printed], (
        printed
    )
    assert ("Ana: otter" in printed) == (command == ONE_CARD)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.slow
def test_output_to_a_full_disk_is_one_sentence():
    with open("/dev/full", "w") as full:
        done = subprocess.run([sys.executable, "-m", "voice_game", "history"], stdout=full, stderr=-1, text=True)
    assert (done.returncode, done.stderr) == (1, "Cannot use the disk: No space left on device.\n")


@pytest.mark.parametrize("line", ["cat\n", "cat, dog, hen, owl\n"])
def test_a_list_has_a_limit_but_a_spreadsheets_empty_rows_do_not_count(tmp_path, monkeypatch, line):
    (path := tmp_path / "list.txt").write_text("cat\n" + ",,\n" * MOST_ENTRIES)
    assert len(read_word_list(path, "en").entries) == 1
    monkeypatch.setattr("voice_game.lists.word_list.MOST_ENTRIES", 3)
    path.write_text(line * (4 // len(line.split())))
    with pytest.raises(Problem, match="limit of 3"):
        read_word_list(path, "en")


def test_many_bad_lines_get_a_few_warnings_and_a_count(home, capsys):
    (home / "words/en").mkdir(parents=True)
    (home / "words/en/animal.txt").write_text("# voice-game words 1\n" + "cat [\n" * 20_000)
    main(["words"])
    warnings = capsys.readouterr().err.splitlines()
    assert (len(warnings), warnings[-1].split()[0]) == (11, "19990")


def test_the_tail_of_a_long_piped_line_is_nobodys_answer(cli, tmp_path):
    (tmp_path / "pets.txt").write_text("otter\n")
    done = cli("texto", "--players", "Ana,Ben", "--categories", "pets.txt", typing=f"{'1 x':400}2 otter\n")
    assert "Pets." in done.stdout and "Ben: otter" not in done.stdout
