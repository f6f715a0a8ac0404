"""Reading the terminal's keyboard, or lines from a pipe."""

import _thread
import contextlib
import sys
import threading
import time
from collections.abc import Callable, Iterator
from queue import Queue

from prompt_toolkit.input import create_input
from prompt_toolkit.keys import Keys

from voice_game.events import FromScreen, KeysEnded, Typed
from voice_game.screens.editor import LONGEST_LINE, LineEditor

POLL = 0.01  # seconds


@contextlib.contextmanager
def reading_keys(inbox: Queue[FromScreen], editor: LineEditor, echo: Callable[[str], None] | None) -> Iterator[None]:
    if not sys.stdin or not sys.stdin.isatty():
        threading.Thread(target=_read_piped, args=(inbox,), daemon=True).start()
        yield
        return
    keyboard, closing = create_input(), threading.Event()

    def read() -> None:
        while not closing.wait(POLL):
            for press in keyboard.read_keys() or keyboard.flush_keys():
                if press.key in (Keys.ControlC, Keys.ControlD):
                    _thread.interrupt_main()  # in raw mode the terminal sends no signal itself
                editor.key(press.key)
            if echo:
                echo(editor.echo)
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
            while line and not line.endswith(b"\n"):  # the rest of a long line is no line of its own
                line = pipe.readline(4 * LONGEST_LINE)
            time.sleep(POLL)
    inbox.put(KeysEnded())
