"""Native libraries can be installed and still not load. Those for sound are imported here, when they are first used."""

import importlib
import sys
from typing import Any

from voice_game.basics.errors import Problem

VISUAL_CPP = "https://aka.ms/vs/17/release/vc_redist.x64.exe"


class BrokenLibrary(Problem):
    def __init__(self, name: str, error: Exception) -> None:
        reason = (str(error).strip().splitlines() or [""])[-1].rstrip(".")
        if sys.platform == "win32" and not isinstance(error, ModuleNotFoundError):
            # Windows says only that "a module could not be found". It is nearly always this one.
            sentence = f"{name} will not load: install Microsoft's Visual C++ runtime from {VISUAL_CPP}"
            super().__init__(sentence, "visual_cpp", library=name, address=VISUAL_CPP)
        else:
            cure = "sudo apt-get install libatomic1" if "libatomic" in reason else _reinstalling(name)
            super().__init__(f"{name} will not load ({reason}), so run: {cure}", "library", library=name, cure=cure)


def _reinstalling(name: str) -> str:
    return f'"{sys.executable}" -m pip install --force-reinstall {name}'


def library(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except (ImportError, OSError) as error:  # cffi raises OSError for a shared library that it cannot open
        raise BrokenLibrary(name, error) from error
