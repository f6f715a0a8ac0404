"""The `voice-game` command. A command's module is imported only when it runs, so the quick ones start quickly."""

import contextlib
import importlib
import io
import os
import signal
import sys

from voice_game.basics.errors import Problem
from voice_game.cli.arguments import parse
from voice_game.storage.stored import close_to_others

INTERRUPTED = 130


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    for stop in (signal.SIGINT, signal.SIGTERM):  # both act as Ctrl-C, even if what started us ignores SIGINT
        signal.signal(stop, signal.default_int_handler)
    args = parse(sys.argv[1:] if argv is None else argv)
    try:
        close_to_others()
        return importlib.import_module(f"voice_game.cli.commands.{args.module}").run(args) or 0
    except Problem as problem:
        print(problem, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as in `voice-game history | head`; Python must not flush into the closed pipe at exit
        with contextlib.suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
