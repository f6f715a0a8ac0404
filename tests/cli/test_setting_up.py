"""What the play script does when a machine lacks something."""

import os
import sys
from types import SimpleNamespace

import pytest
from setup import environment, natural_voice, pythons
from setup.pythons import Python

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")

# As pip words them.
NO_WHEEL = "ERROR: Could not find a version that satisfies the requirement onnxruntime>=1.18 (from versions: none)\n"
NO_WHEEL += "ERROR: No matching distribution found for onnxruntime>=1.18\n"
OFFLINE = f"WARNING: Retrying (Retry(total=4)) after connection broken by 'NewConnectionError'\n{NO_WHEEL}"
FULL = "ERROR: Could not install packages due to an OSError: [Errno 28] No space left on device\n"


def program(path, script):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return str(path)


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Takes what pip says under each of its Pythons, from 3.15 down. Each makes an environment with that pip."""
    monkeypatch.setattr(environment, "VENV", tmp_path / "venv")
    monkeypatch.setattr(environment, "PYTHON", tmp_path / "venv/python")

    def with_pythons(*failures):
        found = []
        for minor, failure in zip((15, 13), failures, strict=False):
            (said := tmp_path / f"said{minor}").write_text(failure)
            pip = program(tmp_path / f"pip{minor}", f"cat {said} >&2; exit {int(bool(failure))}")
            command = program(tmp_path / f"python{minor}", f'mkdir -p "$4"; cp {pip} "$4/python"')
            found.append(Python(command, (3, minor), "macosx-13.0-arm64"))
        monkeypatch.setattr(environment, "usable_pythons", lambda: found)

    return with_pythons


def test_a_python_with_no_wheel_gives_way_to_one_that_has_them(machine, capsys):
    machine(NO_WHEEL, "")
    environment.prepare([])
    assert "onnxruntime is not published for Python 3.15 (macosx-13.0-arm64), so Python 3.13" in capsys.readouterr().err
    assert "said13" in environment.PYTHON.read_text()


@pytest.mark.parametrize(
    ("failures", "reason"),
    [
        ([NO_WHEEL], r"^onnxruntime is not published for Python 3.15 .*: install Python 3.13"),
        (["ERROR: Failed building wheel for rtmixer"], "^rtmixer is not published"),
        ([OFFLINE, ""], "check the network"),
        ([FULL, ""], "disk is full"),
        (["Something new", ""], "^Something new"),
        ([], "needs Python 3.11"),
    ],
)
def test_a_failure_to_install_is_called_what_it_is(machine, failures, reason):
    machine(*failures)
    with pytest.raises(SystemExit, match=reason):
        environment.prepare([])


def test_it_speaks_french_too(machine, monkeypatch):
    machine(OFFLINE)
    monkeypatch.setenv("LANGUAGE", "fr_FR")
    with pytest.raises(SystemExit, match="vérifiez le réseau"):
        environment.prepare([])


def test_other_pythons_are_found_by_name_and_through_the_windows_launcher(tmp_path, monkeypatch):
    program(tmp_path / "python3.12", "echo 3 12 win-arm64")
    x64, old = (
        program(tmp_path / "Program Files/x64", "echo 3 12 win-amd64"),
        program(tmp_path / "old", "echo 3 9 win32"),
    )
    program(tmp_path / "py", f"echo ' -V:3.12 *        {x64}'; echo ' -V:3.9-32        {old}'")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert [python.platform for python in pythons.usable_pythons()][1:] == ["win-arm64", "win-amd64"]


def test_a_missing_library_is_installed_only_with_consent(tmp_path, monkeypatch, capfd):
    for name in ("apt-get", "sudo"):
        program(tmp_path / name, f'echo "$@" >> {tmp_path}/ran')
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    environment.install_system_packages(["libportaudio2"])
    assert "apt-get install -y libportaudio2" in capfd.readouterr().err
    monkeypatch.setattr(sys.stdin, "isatty", lambda: True)
    for reply in ("no", "yes"):
        assert not (tmp_path / "ran").exists()
        monkeypatch.setattr("builtins.input", lambda _, reply=reply: reply)
        environment.install_system_packages(["libportaudio2"])
    assert "install -y libportaudio2" in (tmp_path / "ran").read_text()


@pytest.mark.parametrize(("answer", "wanted"), [("y", True), ("", False)])
def test_the_natural_voice_is_asked_about_once_and_only_at_a_terminal(tmp_path, monkeypatch, answer, wanted):
    questions = []
    monkeypatch.setattr(natural_voice, "CHOICE", tmp_path / "choice.json")
    monkeypatch.setattr("builtins.input", lambda question: questions.append(question) or answer)
    monkeypatch.setattr(sys, "argv", ["play.py", "--lang", "en"])
    assert not natural_voice.is_wanted([]) and not natural_voice.CHOICE.exists()
    for stream in ("stdin", "stdout"):
        monkeypatch.setattr(sys, stream, SimpleNamespace(isatty=lambda: True))
    assert not natural_voice.is_wanted(["doctor"]) and not natural_voice.is_wanted(["--voice", "system"])
    assert questions == []
    assert [natural_voice.is_wanted(arguments) for arguments in ([], ["texto"])] == [wanted] * 2
    assert len(questions) == 1
