"""Choosing and opening the screens of a game."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr

from voice_game.events import Notice
from voice_game.host.loop.room import Room
from voice_game.screens.editor import LineEditor
from voice_game.screens.keyboard import reading_keys
from voice_game.screens.lines import Lines
from voice_game.screens.terminal import Terminal

BROWSER_START = 20  # seconds


def open_screens(args: Namespace, room: Room, stack: ExitStack) -> None:
    """The terminal, the keyboard, and the page if it is wanted. They stay open until `stack` is closed."""
    if args.plain or not sys.stdout.isatty():
        room.screens.append(Lines(room.phrases, sys.stdout, lambda: bool(args.plain and room.synthesiser)))
        room.shows_lists = False
        echo = None  # a screen reader echoes keys itself, and a typed Picto answer must not stay in the scrollback
    else:
        terminal = Terminal(room.phrases)
        stack.enter_context(terminal.drawing())
        room.screens.append(terminal)
        echo = terminal.echo
    if wants_page(args):
        open_page(args, room, stack)
    stack.enter_context(_libraries_silenced())
    room.screens.insert(0, editor := LineEditor(room.inbox, azerty=room.phrases.azerty))
    stack.enter_context(reading_keys(room.inbox, editor, echo))


def wants_page(args: Namespace) -> bool:
    return bool(args.screen) or args.port is not None


def open_page(args: Namespace, room: Room, stack: ExitStack, *, wait: bool = False) -> None:
    """With `wait`, a browser is given time to start, so that it misses nothing."""
    # Imported here, so that a game with no page does not wait for a web server to load.
    from voice_game.screens.web.server import USUAL_PORT, Server
    from voice_game.screens.web.wording import PageWording

    port = USUAL_PORT if args.port is None else args.port
    wording = PageWording(room.phrases, host_speaks=bool(room.synthesiser))
    server = Server(wording, room.inbox, port)
    room.show(Notice(wording.text("address" if port in (0, server.port) else "port_busy", port=port, url=server.url)))
    room.screens.append(server.page)
    room.has_page = room.shows_lists = True
    stack.enter_context(server.serving())
    server.open_in_browser()
    if wait:
        server.watched.wait(BROWSER_START)


@contextmanager
def _libraries_silenced() -> Iterator[None]:
    """ALSA reports each underrun on standard error, which would scribble on the game and be read out."""
    with open(os.dup(2), "w", buffering=1) as errors, open(os.devnull, "w") as nowhere, redirect_stderr(errors):
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(errors.fileno(), 2)
