"""The full-screen terminal. It draws on the alternate screen, so no word is left in the scrollback."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from textwrap import fill

from rich.align import Align
from rich.console import Console, Group, RenderableType
from rich.layout import Layout
from rich.live import Live
from rich.panel import Panel
from rich.text import Text

from voice_game.events import Asked, Called, CountIn, Event, Heard, Line, ListWord, Notice, Voting
from voice_game.host.dialogue.phrases import Phrases
from voice_game.screens.big_letters import big
from voice_game.screens.view import CAPTIONS_KEPT, View
from voice_game.screens.wording import BALLOTS, caption_text, printable, seat_text, tally_text, turn_text

INKS = {"orange": "dark_orange", "blue": "dodger_blue1", "green": "green3"}
STYLES: dict[type[Event], str] = {Heard: "italic", Notice: "underline"}


class Terminal:
    def __init__(self, phrases: Phrases, console: Console | None = None) -> None:
        self._phrases, self._console = phrases, console or Console()
        self._view = View()
        self._box = "> "
        self._changed = threading.Event()

    def show(self, event: Event) -> None:
        if (view := self._view.after(event)) != self._view:
            self._view = view
            self._changed.set()

    def echo(self, box: str) -> None:
        if box != self._box:
            self._box = box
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
        said = [each for each in self._view.captions if isinstance(each, Line) and not each.secret]
        rows = [seat_text(self._phrases, seat) for seat in self._view.standings.seats]
        for row in (*rows, *(caption_text(self._phrases, line) for line in said[-1:])):
            self._console.print(Text(row))

    def render(self) -> RenderableType:
        view, phrases, width = self._view, self._phrases, self._console.width
        seats = [seat_text(phrases, seat).replace(" ", "\xa0") for seat in view.standings.seats]  # so no seat is split
        replies = view.offered.replies
        between = "; " if any("," in reply for reply in replies) else ", "
        hint = phrases.label("offered", replies=between.join(replies)) if replies else phrases.label("keys")
        hint = hint if replies or not isinstance(view.scene, CountIn | ListWord) else ""
        texts = [Text(caption_text(phrases, caption), STYLES.get(type(caption), "")) for caption in view.captions]
        captions = self._wrapped(*texts)
        turn = Text(printable(turn_text(phrases, view)[0]), "bold reverse")
        foot = self._wrapped(Text("    ".join(seats), "bold"), Text(printable(hint), "dim"), turn)
        foot.append(Text(f"{printable(self._box)[2 - width :]}▏", no_wrap=True))  # the end of a long line
        caption_rows = CAPTIONS_KEPT
        if not view.vote and not isinstance(view.scene, Called | ListWord | Asked):  # captions may take the stage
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

    def _ballots(self, view: View, vote: Voting, width: int) -> str:
        marks = {player: self._phrases.label(BALLOTS[aye]) for player, aye in vote.ballots.items()}
        voters = (f"{view.name(seat.key)}: {marks.get(seat.player, '?')}" for seat in view.standings.seats)
        return fill("    ".join(printable(voter).replace(" ", "\xa0") for voter in voters), width)

    def _stage(self, view: View, width: int) -> Panel:
        phrases, ink = self._phrases, ""
        match view.vote or view.scene:
            case Voting() as vote:
                title, middle, note = vote.motion, self._ballots(view, vote, width), tally_text(phrases, vote)
            case Called(label=label, letter=letter, colour=colour, stake=stake, turns_left=turns):
                title, middle, ink = f"{label.upper()}: {letter}", big(letter, width, 2), INKS[colour]
                note = phrases.label("card", stake=phrases.counted("cards", stake), turns=turns)
                note = note if stake else phrases.label("practice")
                if out := ", ".join(map(view.name, view.barred.out)):
                    note += " · " + phrases.label("sitting_out", players=out)
            case ListWord(box, word):
                title, middle, note = phrases.label("box", box=box), big(word, width), ""
            case Asked(player, box, bell):
                title, middle = phrases.label("bell" if bell else "box", box=box), big(str(box), width, 2)
                note = "" if bell else player
            case _:
                title = middle = note = ""
        parts = [Text(printable(title), "bold"), Text(), Text(middle, ink, no_wrap=True), Text(), Text(printable(note))]
        centred = Align(Group(*map(Align.center, parts)), "center", vertical="middle")
        timer = None if view.seconds_left is None else phrases.label("seconds_left", seconds=view.seconds_left)
        return Panel(centred, subtitle=timer, border_style=ink or "dim")
