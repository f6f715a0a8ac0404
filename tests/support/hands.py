"""Several players at one keyboard, in a real browser or at the terminal's editor and screen.

The host runs in a thread, and its clock moves only as the players spend time, so a slow machine changes nothing.
"""

import io
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from prompt_toolkit.keys import Keys
from rich.console import Console
from sockets import PATIENCE, wait_until

from voice_game.audio.clock import RATE, frames
from voice_game.events import Line
from voice_game.screens.editor import LineEditor
from voice_game.screens.terminal import Terminal
from voice_game.screens.view import View

KEYSTROKE = 0.1  # seconds from one to the next: a quick typist
ENTER = "\r"
AZERTY_ROW = "&é\"'(-è_"


class Table:
    """A party's evening, which goes on only in `wait` and `until`."""

    def __init__(self, party):
        self.party, self.view = party, View()
        self._go, self._stopped = threading.Semaphore(0), threading.Semaphore(0)
        self._pool, self._evening, self._seen = ThreadPoolExecutor(1), None, 0
        party.room.screens.insert(0, self)
        read = party.twin.read

        def read_when_allowed():
            self._stopped.release()
            self._go.acquire()
            party.twin.deadline = party.twin.now + RATE
            return read()

        party.twin.read = read_when_allowed

    def show(self, event):
        self.view = self.view.after(event)

    def start(self, *arguments, **settings):
        def never_ends(_):
            yield object()

        self._evening = self._pool.submit(self.party.play, never_ends, *arguments, **settings)
        self._evening.add_done_callback(lambda _: self._stopped.release())
        self._arrive()

    def close(self):
        self.party.twin.ended = True
        self._go.release()
        self._pool.shutdown()

    def wait(self, seconds):
        end = self.party.twin.now + frames(seconds)
        while self.party.twin.now < end:
            self._step()

    def until(self, *wanted, within=60):
        """The next event of such a kind, or line of such a phrase, since the one that it last gave."""
        events, end = self.party.events, self.party.twin.now + frames(within)
        while True:
            while self._seen < len(events):
                event, self._seen = events[self._seen], self._seen + 1
                if (event.phrase if isinstance(event, Line) else type(event)) in wanted:
                    return event
            assert self.party.twin.now < end, f"no {wanted} in {self.party.transcript}"
            self._step()

    def _step(self):
        self._go.release()
        self._arrive()

    def _arrive(self):
        assert self._stopped.acquire(timeout=PATIENCE)
        if self._evening.done():
            self._evening.result()


class Hands:
    """What both keyboards do. `azerty` gives the number row a French keyboard's characters."""

    azerty = False

    def __init__(self, party):
        self.party, self.table = party, Table(party)

    def start(self, *arguments, **settings):
        self.table.start(*arguments, **settings)

    def type(self, keys, gap=KEYSTROKE):
        """With no gap, the host hears of none of them until the last."""
        for key in keys:
            self._strike(key)
            if gap:
                self.wait(gap)

    def press(self, seat, gap=KEYSTROKE):
        self.type(AZERTY_ROW[seat] if self.azerty else str(seat + 1), gap)

    def answer(self, text):
        self.type(text + ENTER)

    def wait(self, seconds):
        self._let_the_host(lambda: self.table.wait(seconds))

    def until(self, *wanted, **limits):
        return self._let_the_host(lambda: self.table.until(*wanted, **limits))

    def _let_the_host(self, play):
        return play()


class TerminalHands(Hands):
    def __init__(self, party):
        super().__init__(party)
        room = party.room
        self._console = Console(file=io.StringIO(), width=100, height=30)
        self._terminal = Terminal(room.phrases, self._console)
        self._editor = LineEditor(room.inbox, azerty=room.phrases.azerty, clock=lambda: room.now / RATE)
        room.screens[:0] = [self._terminal, self._editor]

    def _strike(self, key):
        self._editor.key(Keys.Enter if key == ENTER else key)

    def _let_the_host(self, play):
        result = play()
        self._terminal.echo(self._editor.echo)  # as the keyboard's thread does
        return result

    @property
    def box(self):
        return self._editor.echo.partition("> ")[2]

    @property
    def screen(self):
        with self._console.capture() as screen:
            self._console.print(self._terminal.render())
        return screen.get().replace("\xa0", " ")

    @property
    def timer(self):
        seconds = self.table.view.seconds_left
        return seconds if f" {seconds} s " in self.screen else None


class PageHands(Hands):
    def __init__(self, party, open_tab):
        super().__init__(party)
        self._received = 0
        put = party.room.inbox._put

        def count(sent):
            put(sent)
            self._received += 1

        party.room.inbox._put = count
        self.tab = open_tab(party)
        self.page = self.tab.page

    def click(self, name, times=1):
        self.tab.button(name).click(click_count=times)
        self.wait(KEYSTROKE)

    def _strike(self, key):
        if self.azerty and key in AZERTY_ROW:
            stroke = {"key": key, "code": f"Digit{AZERTY_ROW.index(key) + 1}"}
            self.tab.devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "text": key, **stroke})
            self.tab.devtools.send("Input.dispatchKeyEvent", {"type": "keyUp", **stroke})
        elif key.isascii():
            self.page.keyboard.press("Enter" if key == ENTER else key)
        else:
            self.page.keyboard.type(key)

    def wait(self, seconds):
        time.sleep(min(seconds, 0.35))  # by then the page has sent all that it held back
        super().wait(seconds)

    def _let_the_host(self, play):
        sent, began, clock = self.page.evaluate("sent"), self.party.twin.now, time.monotonic()
        wait_until(lambda: self._received >= sent)
        result = play()
        skipped = max(0, (self.party.twin.now - began) / RATE - KEYSTROKE - (time.monotonic() - clock))
        self.page.evaluate("time => { skipped += 1000 * time }", skipped)
        self.tab.catch_up()
        return result

    @property
    def box(self):
        line = self.page.get_by_role("textbox")
        is_hidden = line.evaluate("line => getComputedStyle(line).webkitTextSecurity") != "none"
        return "•" * len(line.input_value()) if is_hidden else line.input_value()

    @property
    def screen(self):
        return self.page.locator("main").inner_text()

    @property
    def timer(self):
        dial = self.page.get_by_role("timer")
        return int(dial.inner_text()) if dial.is_visible() else None
