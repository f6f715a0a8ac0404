"""Choosing and opening the screens of a game."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr

from voice_game.events import Notice
from voice_game.host.loop.room import Room
from voice_game.screens.keyboard import reading_keys
from voice_game.screens.lines import Lines
from voice_game.screens.terminal import Terminal

BROWSER_START = 20  # seconds


@contextmanager
def open_screens(args: Namespace, room: Room) -> Iterator[None]:
    with ExitStack() as stack:
        if args.plain or not sys.stdout.isatty():
            room.screens.append(Lines(room.phrases, sys.stdout, lambda: bool(args.plain and room.synthesiser)))
            room.shows_lists = False
            echo: Callable[[str], None] = _no_echo
        else:
            terminal = Terminal(room.phrases)
            stack.enter_context(terminal.drawing())
            room.screens.append(terminal)
            echo = terminal.echo
        stack.enter_context(open_page(args, room))
        stack.enter_context(_libraries_silenced())
        stack.enter_context(reading_keys(room.inbox, echo))
        yield


def wants_page(args: Namespace) -> bool:
    return bool(args.screen) or args.port is not None


@contextmanager
def open_page(args: Namespace, room: Room, *, wait: bool = False) -> Iterator[None]:
    """With `wait`, a browser is given time to start, so that it misses nothing."""
    if not wants_page(args):
        yield
        return
    # Late, so that a game with no page does not pay for importing a web server.
    from voice_game.screens.web.browser import open_in_browser
    from voice_game.screens.web.server import USUAL_PORT, Server
    from voice_game.screens.web.wording import PageWording

    port = USUAL_PORT if args.port is None else args.port
    wording = PageWording(room.phrases, host_speaks=bool(room.synthesiser))
    server = Server(wording, room.inbox, port)
    room.show(Notice(wording.text("address" if port in (0, server.port) else "port_busy", port=port, url=server.url)))
    room.screens.append(server.page)
    room.has_page = room.shows_lists = True
    with server.serving():
        open_in_browser(server.url, server.watched)
        if wait:
            server.watched.wait(BROWSER_START)
        yield


@contextmanager
def _libraries_silenced() -> Iterator[None]:
    """ALSA reports each underrun on standard error, which would scribble on the game and be read out."""
    with open(os.dup(2), "w", buffering=1) as errors, open(os.devnull, "w") as nowhere, redirect_stderr(errors):
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(errors.fileno(), 2)


def _no_echo(typed: str) -> None:
    """A screen reader echoes keys itself, and a typed Picto answer must not stay in the scrollback."""
