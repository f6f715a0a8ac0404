"""A screen of whole lines, never redrawn: for a screen reader, a pipe or a log. It never prints a Picto list word."""

import contextlib
from collections.abc import Callable
from typing import TextIO

from voice_game.events import Asked, Called, Cleared, Event, Floor, Heard, Line, Notice, Standings
from voice_game.host.dialogue.phrases import Phrases
from voice_game.screens.wording import caption_text, printable, seat_text


class Lines:
    def __init__(self, phrases: Phrases, out: TextIO, discreet: Callable[[], bool] = lambda: False) -> None:
        """While `discreet()`, print only notices, and none in a race: the microphone would hear a screen reader."""
        self._phrases, self._out, self._discreet = phrases, out, discreet
        self._standings = Standings(())
        self._racing = False
        self._floor: int | None = None
        self._held: list[str] = []

    def show(self, event: Event) -> None:
        discreet = self._discreet()
        match event:
            case Called() | Asked() | Cleared():
                self._racing, self._floor = not isinstance(event, Cleared), None
            case Floor(key) if key != self._floor:
                self._floor = key
                seat = next((seat for seat in self._standings.seats if seat.key == key), None)
                if seat and self._racing and not discreet:
                    self._held.append(printable(self._phrases.label("floor", player=seat.called or seat.player)))
            case Standings(seats, final) if seats and event != self._standings:
                self._standings = event
                if not discreet:
                    seats_text = "; ".join(seat_text(self._phrases, seat) for seat in seats)
                    self._held.append(self._phrases.label("final" if final else "standings", seats=seats_text))
            case Line(secret=True) if not discreet:
                self._held.append(self._phrases.label("hidden"))
            case Line() | Heard() if not discreet:
                self._held.append(caption_text(self._phrases, event))
            case Notice():
                self._held.append(caption_text(self._phrases, event))
        if self._held and not (discreet and self._racing):
            lines, self._held = self._held, []
            with contextlib.suppress(OSError):  # a closed pipe must not end the game
                print(*lines, sep="\n", file=self._out, flush=True)
