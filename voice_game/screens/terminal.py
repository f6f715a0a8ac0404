"""The full-screen terminal. It draws on the alternate screen, so no word is left in the scrollback."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from anyascii import anyascii
from pyfiglet import Figlet
from rich.align import Align
from rich.console import Console, Group, RenderableType
from rich.layout import Layout
from rich.live import Live
from rich.panel import Panel
from rich.text import Text

from voice_game.events import Asked, Called, Event, Heard, ListWord, Notice
from voice_game.host.dialogue.phrases import Phrases
from voice_game.screens.view import CAPTIONS_KEPT, View
from voice_game.screens.wording import caption_text, printable, seat_text

INKS = {"orange": "dark_orange", "blue": "dodger_blue1", "green": "green3"}
STYLES: dict[type[Event], str] = {Heard: "italic", Notice: "underline"}
BIG_HEIGHT = 7  # lines


@lru_cache(32)
def _big(text: str, width: int, stretch: int = 1) -> str:
    """In block letters, where they fit."""
    rows = Figlet(font="banner", width=10_000).renderText(anyascii(text).upper()).splitlines()[:BIG_HEIGHT]
    rows = [row.replace("#", "█" * stretch).replace(" ", " " * stretch) for row in rows]
    return "\n".join(rows) if rows and len(rows[0]) <= width else text.upper()


class Terminal:
    def __init__(self, phrases: Phrases, console: Console | None = None) -> None:
        self._phrases, self._console = phrases, console or Console()
        self._view = View()
        self._typed = ""
        self._changed = threading.Event()

    def show(self, event: Event) -> None:
        if (view := self._view.after(event)) != self._view:
            self._view = view
            self._changed.set()

    def echo(self, typed: str) -> None:
        self._typed = typed
        self._changed.set()

    @contextmanager
    def drawing(self) -> Iterator[None]:
        """On a thread of its own, so that a slow terminal never holds up the hearing."""
        closing = threading.Event()

        def draw(live: Live) -> None:
            while not closing.is_set():
                live.update(self.render(), refresh=True)
                self._changed.wait(1)  # redraw every second anyway, in case the window was resized
                self._changed.clear()

        with Live(console=self._console, screen=True, auto_refresh=False, redirect_stdout=False) as live:
            artist = threading.Thread(target=draw, args=(live,), daemon=True)
            artist.start()
            try:
                yield
            finally:
                closing.set()
                self._changed.set()
                artist.join(1)
        if seats := self._view.standings.seats:
            self._console.print(Text("\n".join(seat_text(self._phrases, seat) for seat in seats)))

    def render(self) -> RenderableType:
        view, phrases, width = self._view, self._phrases, self._console.width
        seats = [seat_text(phrases, seat).replace(" ", "\xa0") for seat in view.standings.seats]  # so no seat is split
        hint = phrases.label("offered", replies=", ".join(view.offered)) if view.offered else phrases.label("keys")
        texts = [Text(caption_text(phrases, caption), STYLES.get(type(caption), "")) for caption in view.captions]
        captions = self._wrapped(*texts)
        foot = self._wrapped(Text("    ".join(seats), "bold"), Text(printable(hint), "dim"))
        foot.append(Text(f"> {printable(self._typed)[4 - width :]}▏", no_wrap=True))  # the end of a long line
        caption_rows = CAPTIONS_KEPT
        if not isinstance(view.scene, Called | ListWord | Asked):  # the stage is empty, so captions may take its rows
            caption_rows = max(caption_rows, min(len(captions), self._console.height - len(foot) - 3))
        layout = Layout()
        layout.split_column(
            Layout(self._stage(view, width - 4)),
            Layout(Group(*captions[-caption_rows:]), size=caption_rows),
            Layout(Group(*foot), size=len(foot)),
        )
        return layout

    def _wrapped(self, *texts: Text) -> list[Text]:
        return [row for text in texts for row in text.wrap(self._console, self._console.width)]

    def _stage(self, view: View, width: int) -> Panel:
        phrases, ink = self._phrases, ""
        match view.scene:
            case Called(label=label, letter=letter, colour=colour, stake=stake, turns_left=turns):
                title, big, ink = f"{label.upper()}: {letter}", _big(letter, width, 2), INKS[colour]
                note = phrases.label("card", stake=phrases.counted("cards", stake), turns=turns)
                note = note if stake else phrases.label("practice")
                if floor := next((seat for seat in view.standings.seats if seat.key == view.floor), None):
                    note = phrases.label("floor", player=floor.player)
            case ListWord(box, word):
                title, big, note = phrases.label("box", box=box), _big(word, width), ""
            case Asked(player, box, bell):
                title, big = phrases.label("bell" if bell else "box", box=box), _big(str(box), width, 2)
                note = "" if bell else player
            case _:
                title = big = note = ""
        parts = [Text(printable(title), "bold"), Text(), Text(big, ink, no_wrap=True), Text(), Text(printable(note))]
        centred = Align(Group(*map(Align.center, parts)), "center", vertical="middle")
        timer = None if view.seconds_left is None else phrases.label("seconds_left", seconds=view.seconds_left)
        return Panel(centred, subtitle=timer, border_style=ink or "dim")
