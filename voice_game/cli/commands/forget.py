"""`voice-game forget`: delete what is kept about a player."""

from argparse import Namespace

from voice_game.basics.errors import Problem
from voice_game.host.catalogue import START_STATES
from voice_game.storage.forgetting import forget
from voice_game.words.folding import fold


def run(args: Namespace) -> None:
    if args.name is not None and not fold(args.name):
        raise Problem("Give a player's name, or no name at all to forget everyone.")
    try:
        found = forget(args.name, START_STATES)
    except OSError as error:
        raise Problem(f"Cannot change {error.filename}: {error.strerror}.") from error
    forgot = f"Forgot {args.name or 'everyone'}: voice prints are deleted, and past games show numbers for names."
    print(forgot if found else "Nothing was kept.")
