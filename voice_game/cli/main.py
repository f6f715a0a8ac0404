"""The `voice-game` command. It imports next to nothing until it can catch what goes wrong in an import."""

import contextlib
import importlib
import io
import os
import re
import signal
import sys
import traceback
from collections.abc import Callable

from voice_game.basics.errors import Problem, WrongFlag
from voice_game.basics.libraries import BrokenLibrary

INTERRUPTED = 130


def main(argv: list[str] | None = None) -> int:
    # An import that is interrupted may report it as any error, and there is nothing to tidy up yet.
    _on_stopping(lambda *_: os._exit(INTERRUPTED))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    argv = sys.argv[1:] if argv is None else argv
    try:
        return _run(argv)
    except Problem as problem:
        print(_in_their_language(problem, argv), file=sys.stderr)
        return 2 if isinstance(problem, WrongFlag) else 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # as in `voice-game history | head`
        _drop_output()
    except OSError as error:
        _drop_output()
        print(f"Cannot use {error.filename or 'the disk'}: {error.strerror or error}.", file=sys.stderr)
    return 1


def _run(argv: list[str]) -> int:
    """A command's module is imported only when it runs, so the quick ones start quickly."""
    try:
        from voice_game.cli.arguments import parse
        from voice_game.storage.stored import close_to_others

        args = parse(argv)
        command = importlib.import_module(f"voice_game.cli.commands.{args.module}")
    except ImportError as error:  # one that nothing can do without, such as numpy
        raise BrokenLibrary(_package_of(error), error) from error
    finally:
        _on_stopping(signal.default_int_handler)
    close_to_others()
    status: int = command.run(args) or 0
    print(end="", flush=True)  # now, while a full disk can still be reported
    return status


def _in_their_language(problem: Problem, argv: list[str]) -> str:
    """`--lang` is looked for here, since the problem may be that the flags cannot be read."""
    try:
        from voice_game.host.dialogue.phrases import Phrases
        from voice_game.words.language import load_language, system_language

        named = re.findall(r"--lang[ =](\w+)", " ".join(argv))
        return Phrases(load_language(named[-1].lower() if named else system_language())).notice(problem)
    except (ImportError, Problem):  # the problem may be with a library or the language itself
        return str(problem)


def _on_stopping(handler: Callable[..., object]) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):  # both act as Ctrl-C, even if what started us ignores SIGINT
        signal.signal(stop, handler)


def _package_of(error: ImportError) -> str:
    """The first that is not ours on the way to the error. Its own `name` may be that of one DLL, or nothing."""
    packages = (frame.f_globals["__name__"].split(".")[0] for frame, _ in traceback.walk_tb(error.__traceback__))
    others = (name for name in packages if name != "voice_game" and name not in sys.stdlib_module_names)
    return next(others, str(error.name))


def _drop_output() -> None:
    """If it cannot be written. Python would try again at exit, and print a traceback."""
    try:
        print(end="", flush=True)
    except OSError:
        with contextlib.suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
