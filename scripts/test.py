#!/usr/bin/env python3
"""Install all that the tests need, models included, then run `pytest ARGS` on every core.

With --quick, run only the tests that need no model, voice, device or browser. `-n 0` runs them in one process.
"""

import os
import platform
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from setup.environment import CHECKOUT, PYTHON, install_system_packages, missing_libraries, prepare

PROGRAMS = {"pulseaudio": "pulseaudio", "pactl": "pulseaudio-utils", "git": "git"}
MOST_WORKERS = 6  # each loads the models, and more would only wait for the games that are played in real time


def missing_test_packages() -> list[str]:
    if sys.platform != "linux":
        return []
    # Debian's Chromium without windows takes a third less of the processor.
    is_debian = Path("/etc/os-release").exists() and platform.freedesktop_os_release()["ID"] == "debian"
    browser = "chromium-headless-shell" if is_debian else "chromium"
    packages = [package for program, package in (PROGRAMS | {browser: browser}).items() if not shutil.which(program)]
    plugins = (Path("/usr").glob(f"{folder}/alsa-lib/libasound_module_pcm_pulse.so") for folder in ("lib*", "lib/*"))
    return packages if any(any(found) for found in plugins) else [*packages, "libasound2-plugins"]


def pytest(workers: int, arguments: list[str]) -> int:
    return subprocess.call([str(PYTHON), "-m", "pytest", f"-n={min(workers, MOST_WORKERS)}", *arguments], cwd=CHECKOUT)


def main() -> int:
    arguments, cores = [argument for argument in sys.argv[1:] if argument != "--quick"], os.cpu_count() or 1
    os.environ.setdefault("VOICE_GAME_MODELS", str(CHECKOUT / "models"))
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of the tests' many processes would compile the game again
    if "--quick" in sys.argv:
        prepare(["test"])
        return pytest(cores, ["-m", "not slow", *arguments])
    unattended = os.environ.get("CI") == "true" or (os.name != "nt" and os.geteuid() == 0 and not sys.stdin.isatty())
    os.environ["PIP_COMPILE"] = "no"  # most of what is installed is never imported
    with ThreadPoolExecutor() as meanwhile:
        system = meanwhile.submit(
            install_system_packages, missing_libraries() + missing_test_packages(), consented=unattended
        )
        if not unattended:  # it may have a question to ask first
            system.result()
        prepare(["test", "natural"])
        system.result()
    fetch = [str(PYTHON), str(CHECKOUT / "scripts" / "setup" / "fetch_test_models.py")]
    os.environ["VOICE_GAME_OUT_OF_REACH"] = subprocess.run(fetch, stdout=subprocess.PIPE, text=True, check=True).stdout
    # One more, since a test in real time leaves its core idle. With two more, its sound is starved.
    return pytest(cores + 1, arguments)


if __name__ == "__main__":
    sys.exit(main())
