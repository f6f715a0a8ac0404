"""Choosing and opening the screens of a game."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

from voice_game.host.table import Table
from voice_game.screens.keyboard import reading_keys
from voice_game.screens.lines import Lines
from voice_game.screens.terminal import Terminal


@contextmanager
def open_screens(args: Namespace, table: Table) -> Iterator[None]:
    room = table.room
    with ExitStack() as stack:
        if args.plain or not sys.stdout.isatty():
            room.screens.append(Lines(table.phrases, sys.stdout, lambda: args.plain and bool(room.synthesiser)))
            room.shows_lists = False
            echo: Callable[[str], None] = _no_echo
        else:
            terminal = Terminal(table.phrases)
            stack.enter_context(terminal.drawing())
            room.screens.append(terminal)
            echo = terminal.echo
        stack.enter_context(reading_keys(room.inbox, echo))
        yield


def _no_echo(typed: str) -> None:
    """A screen reader echoes keys itself, and a typed Picto answer must not stay in the scrollback."""
