"""`voice-game forget`: delete what is kept about a player."""

import sys
from argparse import Namespace

from voice_game.basics.errors import Problem
from voice_game.host.catalogue import START_STATES
from voice_game.storage.forgetting import forget
from voice_game.storage.journal import games_folder
from voice_game.words.folding import fold


def run(args: Namespace) -> None:
    if args.name is not None and not fold(args.name):
        raise Problem("Give a player's name, or no name at all to forget everyone.")
    if args.name is None and sys.stdin and sys.stdin.isatty() and not _is_confirmed():
        raise Problem("Nobody was forgotten.")
    try:
        found = forget(args.name, START_STATES)
    except OSError as error:
        raise Problem(f"Cannot change {error.filename or games_folder()}: {error.strerror}.") from error
    if args.name and not found:
        raise Problem(f"Nobody called {args.name} is kept here: `voice-game history` shows the names.")
    forgot = f"Forgot {args.name or 'everyone'}: voice prints are deleted, and past games show numbers for names."
    print(forgot if found else "Nothing was kept.")


def _is_confirmed() -> bool:
    print("Delete every player's voice prints and name? [y/N] ", end="", flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
