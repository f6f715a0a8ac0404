#!/usr/bin/env python3
"""Install all that the tests need, models included, then run `pytest ARGS`."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from setup.environment import CHECKOUT, PYTHON, install_system_packages, missing_libraries, prepare

PROGRAMS = {"pulseaudio": "pulseaudio", "pactl": "pulseaudio-utils", "chromium": "chromium", "git": "git"}


def missing_test_packages() -> list[str]:
    if sys.platform != "linux":
        return []
    packages = [package for program, package in PROGRAMS.items() if not shutil.which(program)]
    plugins = (Path("/usr").glob(f"{folder}/alsa-lib/libasound_module_pcm_pulse.so") for folder in ("lib*", "lib/*"))
    return packages if any(any(found) for found in plugins) else [*packages, "libasound2-plugins"]


def main() -> int:
    unattended = os.environ.get("CI") == "true" or (os.name != "nt" and os.geteuid() == 0 and not sys.stdin.isatty())
    install_system_packages(missing_libraries() + missing_test_packages(), consented=unattended)
    prepare(["test", "natural"])
    os.environ.setdefault("VOICE_GAME_MODELS", str(CHECKOUT / "models"))
    fetch = [str(PYTHON), str(CHECKOUT / "scripts" / "setup" / "fetch_test_models.py")]
    os.environ["VOICE_GAME_OUT_OF_REACH"] = subprocess.run(fetch, stdout=subprocess.PIPE, text=True, check=True).stdout
    return subprocess.call([str(PYTHON), "-m", "pytest", *sys.argv[1:]], cwd=CHECKOUT)


if __name__ == "__main__":
    sys.exit(main())
