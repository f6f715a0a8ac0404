#!/usr/bin/env python3
"""Set up whatever is missing, then run `voice-game ARGS`, which fetches the models that it lacks."""

import os
import signal
import subprocess
import sys

from setup.environment import PYTHON, install_system_packages, missing_libraries, prepare


def main() -> int:
    arguments = sys.argv[1:]
    install_system_packages(missing_libraries())
    prepare(["natural"] if "--voice=natural" in "=".join(arguments) else [])
    command = [str(PYTHON), "-P", "-m", "voice_game", *arguments]
    if os.name != "nt":  # on Windows, exec would hand the console back to the shell
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # the game gets Ctrl-C too, and `call` would kill it as it tidies up
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (KeyboardInterrupt, EOFError):
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Cannot use {error.filename or 'the disk'}: {error.strerror}.")
