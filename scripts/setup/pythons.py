"""Which Pythons this machine has, and why pip failed on one. Only the standard library is used here."""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from typing import NamedTuple

from setup.sentences import sentence

OLDEST = (3, 11)
BEST_FIRST = (13, 12, 11, 14)  # minor versions of Python 3, by how many systems have every wheel for them
DESCRIBE = "import sys, sysconfig; print(*sys.version_info[:2], sysconfig.get_platform())"

# In pip's own words. It ends with "No matching distribution" when the network is down too, so that comes last.
_NO_ROOM = re.compile(r"No space left on device|not enough space|Disk quota exceeded", re.I)
_NO_NETWORK = re.compile(r"Retrying \(Retry|ConnectionError|ProxyError|SSLError|timed out|HTTP error \d", re.I)
_NO_WHEEL = re.compile(
    r"(?:No matching distribution found for|Failed (?:building wheel|to build installable wheels) for"
    r"|Could not build wheels for|Failed to build) '?(?!some |installable )([\w.-]+)"
    r"|The conflict is caused by:\s+\S+ \S+ depends on ([\w.-]+)"
)


class Python(NamedTuple):
    command: str
    version: tuple[int, int]
    platform: str

    def __str__(self) -> str:
        return f"Python {self.version[0]}.{self.version[1]} ({self.platform})"


def usable_pythons() -> Iterator[Python]:
    """This one first, and one of each version and platform."""
    seen = set()
    for command in _commands():
        described = subprocess.run([command, "-c", DESCRIBE], capture_output=True, text=True, check=False)
        if described.returncode == 0:
            major, minor, platform = described.stdout.split()
            python = Python(command, (int(major), int(minor)), platform)
            if python.version >= OLDEST and python[1:] not in seen:
                seen.add(python[1:])
                yield python


def _commands() -> Iterator[str]:
    yield sys.executable
    yield from filter(None, (shutil.which(f"python3.{minor}") for minor in BEST_FIRST))
    if launcher := shutil.which("py"):  # Windows's lists them all, those for x64 on an ARM machine too
        listed = subprocess.run([launcher, "-0p"], capture_output=True, text=True, errors="replace", check=False)
        yield from filter(os.path.isfile, re.findall(r"^\s*-\S+[\s*]+(\S.*?)[\s*]*$", listed.stdout, re.M))


def other_cause(pip_output: str) -> str | None:
    """A sentence, if the failure is one that another Python would have too."""
    if _NO_ROOM.search(pip_output):
        return sentence("no_room")
    if _NO_NETWORK.search(pip_output):
        return sentence("no_network")
    if not missing_wheel(pip_output):
        return sentence("pip_failed", pip_output.strip())
    return None


def missing_wheel(pip_output: str) -> str | None:
    found = _NO_WHEEL.search(pip_output)
    return (found[1] or found[2]) if found else None
