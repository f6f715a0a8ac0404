"""The keyboard: a number at the start of a line is that player's key, and anything else is a typed line."""

import _thread
import contextlib
import sys
import threading
import time
from collections.abc import Callable, Iterator
from queue import Full, Queue

from prompt_toolkit.input import create_input
from prompt_toolkit.keys import Keys

from voice_game.events import FromScreen, KeysEnded, Press, Typed, Typing
from voice_game.games.state import MOST_SEATS

LONGEST_LINE = 100  # characters
POLL = 0.01  # seconds
SEAT_KEYS = [str(key) for key in range(1, MOST_SEATS + 1)]


class LineEditor:
    def __init__(self, inbox: Queue[FromScreen], echo: Callable[[str], None] | None) -> None:
        self._inbox, self._echo, self._line = inbox, echo, ""

    def key(self, key: str) -> None:
        if key in SEAT_KEYS and not self._line:
            self._send(Press(int(key)))
            return
        if key in (Keys.Enter, Keys.ControlJ):
            self._send(Typed(self._line.strip()))
            self._line = ""
        elif key in (Keys.Escape, Keys.ControlU):
            self._line = ""
        elif key == Keys.Backspace:
            self._line = self._line[:-1]
        elif len(key) == 1 and key.isprintable():
            self._line = (self._line + key)[:LONGEST_LINE]
            self._send(Typing())
        if self._echo:
            self._echo(self._line)

    def _send(self, sent: FromScreen) -> None:
        with contextlib.suppress(Full):  # a key that is held down can fill the inbox
            self._inbox.put_nowait(sent)


@contextlib.contextmanager
def reading_keys(inbox: Queue[FromScreen], echo: Callable[[str], None] | None) -> Iterator[None]:
    if not sys.stdin or not sys.stdin.isatty():
        threading.Thread(target=_read_piped, args=(inbox,), daemon=True).start()
        yield
        return
    keyboard, editor, closing = create_input(), LineEditor(inbox, echo), threading.Event()

    def read() -> None:
        while not closing.wait(POLL):
            for press in keyboard.read_keys() or keyboard.flush_keys():
                if press.key in (Keys.ControlC, Keys.ControlD):
                    _thread.interrupt_main()  # in raw mode the terminal sends no signal itself
                editor.key(press.key)
            if keyboard.closed:
                inbox.put(KeysEnded())
                return

    with keyboard.raw_mode():
        reader = threading.Thread(target=read, daemon=True)
        reader.start()
        try:
            yield
        finally:
            closing.set()
            reader.join(1)


def _read_piped(inbox: Queue[FromScreen]) -> None:
    # Unbuffered, because a thread left waiting inside a buffered read aborts the interpreter as it exits.
    with contextlib.suppress(OSError), open(0, "rb", buffering=0, closefd=False) as pipe:
        while line := pipe.readline(4 * LONGEST_LINE):
            inbox.put(Typed(line.decode("utf-8-sig", "replace").strip()[:LONGEST_LINE], piped=True))
            time.sleep(POLL)
    inbox.put(KeysEnded())
