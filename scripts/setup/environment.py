"""What play.py and test.py share: a virtual environment in the checkout, and the system's libraries.

Only the standard library is used here, because nothing else is installed yet.
"""

from __future__ import annotations

import ctypes.util
import hashlib
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from setup.pythons import Python, missing_wheel, other_cause, usable_pythons
from setup.sentences import agrees, sentence

CHECKOUT = Path(__file__).resolve().parents[2]
VENV = CHECKOUT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# For each package manager: its command, and its name for each Debian package that it calls something else.
MANAGERS = {
    "apt-get": (["apt-get", "install", "-y"], {}),
    "dnf": (
        ["dnf", "install", "-y"],
        {"libportaudio2": "portaudio", "libasound2-plugins": "alsa-plugins-pulseaudio", "libatomic1": "libatomic"},
    ),
    "pacman": (
        ["pacman", "-S", "--noconfirm"],
        {"libportaudio2": "portaudio", "libasound2-plugins": "alsa-plugins", "pulseaudio-utils": "libpulse"},
    ),
}


def missing_libraries() -> list[str]:
    """On macOS and Windows the wheels bring PortAudio, and the system has a voice."""
    needed = {"portaudio": "libportaudio2", "espeak-ng": "espeak-ng"} if sys.platform == "linux" else {}
    if needed and platform.machine() == "aarch64":  # Vosk links to it there, and its wheel does not bring it
        needed["atomic"] = "libatomic1"
    return [package for library, package in needed.items() if not ctypes.util.find_library(library)]


def install_system_packages(packages: list[str], *, consented: bool = False) -> None:
    """Asks first. With nobody to ask, or on a no, prints the line that installs them, and carries on."""
    if not packages:
        return
    manager = next(filter(shutil.which, MANAGERS), None)
    if not manager:
        print(sentence("by_hand", ", ".join(packages)), file=sys.stderr)
        return
    install, names = MANAGERS[manager]
    sudo = ["sudo"] if os.geteuid() else []
    command = [*sudo, *install, *(names.get(package, package) for package in packages)]
    if not consented and sys.stdin and sys.stdin.isatty():
        consented = agrees("may_install", " ".join(command))
    if consented and shutil.which(command[0]):
        if manager == "apt-get":
            subprocess.run([*sudo, "apt-get", "update", "-qq"], stdout=sys.stderr, check=False)
        quietly = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        if subprocess.run(command, stdout=sys.stderr, env=quietly, check=False).returncode == 0:
            return
    print(sentence("how_to_install", " ".join(command)), file=sys.stderr)


def prepare(extras: list[str]) -> None:
    """Does nothing, and needs no network, once the environment has what pyproject.toml asks for."""
    stamp = VENV / "installed"
    recipe = hashlib.sha256((CHECKOUT / "pyproject.toml").read_bytes() + bytes(CHECKOUT)).hexdigest()
    installed = set(stamp.read_text().split()) if stamp.exists() and PYTHON.exists() else set()
    if {recipe, *extras} <= installed:
        return
    print(sentence("installing", VENV), file=sys.stderr)
    failure = _pip_install(extras) if installed else None
    if failure and (cause := other_cause(failure)):
        sys.exit(cause)
    if failure or not installed:  # a newer release may need a wheel that this Python lacks
        installed = set()
        _install_afresh(extras)
    stamp.write_text(" ".join([recipe, *extras, *(installed if recipe in installed else ())]))


def add_extra(extra: str) -> str | None:
    """To an environment that is prepared, which a failure leaves as it was. Gives back why it failed, if it did."""
    stamp = VENV / "installed"
    if extra in stamp.read_text().split():
        return None
    print(sentence("installing", VENV), file=sys.stderr)
    if failure := _pip_install([extra]):
        return other_cause(failure) or sentence("no_wheel", missing_wheel(failure), sys.platform)
    stamp.write_text(f"{stamp.read_text()} {extra}")
    return None


def _install_afresh(extras: list[str]) -> None:
    """With the first of the machine's Pythons that has every package."""
    lacks: list[str] = []
    for python in usable_pythons():
        if lacks:
            print(sentence("trying", lacks[-1], python), file=sys.stderr)
        _make_environment(python)
        if not (failure := _pip_install(extras)):
            return
        if cause := other_cause(failure):
            sys.exit(cause)
        lacks.append(sentence("no_wheel", missing_wheel(failure), python))
    sys.exit(
        sentence("get_python", lacks[0] if lacks else sentence("too_old"), "x64" if os.name == "nt" else "64 bits")
    )


def _make_environment(python: Python) -> None:
    if subprocess.run([python.command, "-m", "venv", "--clear", VENV], check=False).returncode:
        sys.exit(sentence("no_venv"))


def _pip_install(extras: list[str]) -> str | None:
    """Gives back what pip said, if it failed. An older release with a wheel is preferred to one to compile."""
    pip = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check", "--prefer-binary", "--editable"]
    target = f".[{','.join(extras)}]" if extras else "."
    done = subprocess.run([*pip, target], cwd=CHECKOUT, capture_output=True, text=True, errors="replace", check=False)
    return f"{done.stdout[-2000:]}{done.stderr}" if done.returncode else None
