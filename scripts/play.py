#!/usr/bin/env python3
"""Set up whatever is missing, then run `voice-game ARGS`, which fetches the models that it lacks."""

import os
import signal
import subprocess
import sys

from setup import natural_voice
from setup.environment import PYTHON, add_extra, install_system_packages, missing_libraries, prepare
from setup.sentences import sentence


def main() -> int:
    arguments = sys.argv[1:]
    install_system_packages(missing_libraries())
    prepare([])
    if natural_voice.is_wanted(arguments):
        if failure := add_extra("natural"):
            print(sentence("no_natural_voice", failure), file=sys.stderr)
        elif not any(argument.startswith("--voice") for argument in arguments):
            arguments.append("--voice=natural")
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
