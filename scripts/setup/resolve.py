"""Which systems and Pythons have every dependency as a wheel. It installs nothing, and prints a table for the docs.

python -m pip install uv
python scripts/setup/resolve.py [--natural]

uv does the resolving, because pip would apply this machine's markers to every system.
"""

import argparse
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PYPROJECT = Path(__file__).resolve().parents[2] / "pyproject.toml"
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
SYSTEMS = {  # uv's name for each, and the version of macOS
    "Linux, x86-64": ("x86_64-manylinux_2_28", ""),
    "Linux, 64-bit ARM (Raspberry Pi)": ("aarch64-manylinux_2_36", ""),
    "macOS 14 or later, Apple silicon": ("aarch64-apple-darwin", "14.0"),
    "macOS 13, Apple silicon": ("aarch64-apple-darwin", "13.0"),
    "macOS 13 or later, Intel": ("x86_64-apple-darwin", "13.0"),
    "Windows, x64": ("x86_64-pc-windows-msvc", ""),
    "Windows on ARM": ("aarch64-pc-windows-msvc", ""),
}
PURE_PYTHON = ("srt", "voice-game")  # they have no wheel, and need no compiler either
LACKING = re.compile(r"([A-Za-z][\w.-]*)(?:[=<>!,][\w.=<>!,]+)?\s+ha(?:s|ve)\s+no\s+(?:usable\s+)?wheels")


def resolve(system: str, python: str, extras: list[str]) -> str:
    """Gives "yes", or the first package that has no wheel."""
    platform, macos = SYSTEMS[system]
    command = [sys.executable, "-m", "uv", "pip", "compile", str(PYPROJECT), "--quiet", "--no-python-downloads"]
    command += [f"--python-platform={platform}", f"--python-version={python}", "--only-binary=:all:"]
    command += [*(f"--no-binary={name}" for name in PURE_PYTHON), *(f"--extra={extra}" for extra in extras)]
    environment = os.environ | ({"MACOSX_DEPLOYMENT_TARGET": macos} if macos else {})
    done = subprocess.run(command, capture_output=True, text=True, env=environment, check=False)
    if done.returncode == 0:
        return "yes"
    if not (lacking := LACKING.search(done.stderr)):
        sys.exit(f"Could not resolve for {system} and Python {python}:\n{done.stderr}")
    return f"no {lacking[1]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--natural", action="store_const", const=["natural"], default=[], help="with that extra")
    extras = parser.parse_args().natural
    print(f"| System | {' | '.join(PYTHONS)} |\n|---|{'---|' * len(PYTHONS)}")
    with ThreadPoolExecutor() as pool:
        for system in SYSTEMS:
            results = [pool.submit(resolve, system, python, extras) for python in PYTHONS]
            print(f"| {system} | {' | '.join(result.result() for result in results)} |")


if __name__ == "__main__":
    main()
