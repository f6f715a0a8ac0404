"""The terminal's text box, which tells seats' keys from text. The page's keys.js follows the same rules."""

import contextlib
import math
import time
from collections.abc import Callable
from queue import Full, Queue

from prompt_toolkit.keys import Keys

from voice_game.events import Event, FromScreen, Press, Typed, Typing
from voice_game.screens.view import View

LONGEST_LINE = 100  # characters
STRAY_AFTER = 2.0  # seconds without a keystroke, and then a line is no longer under way
SAME_KEY_AGAIN = 0.5  # seconds: a key that is mashed or held down is not sent more often
LATE_KEY = 1.0  # seconds: a key so soon after a vote opens was probably meant for the race, and soon stops signing
DIGITS = {str(key): key for key in range(1, 9)}
# A terminal gives characters, not positions. These are the same eight keys on a French keyboard.
AZERTY = {"&": 1, "é": 2, '"': 3, "'": 4, "(": 5, "-": 6, "§": 6, "è": 7, "_": 8}
ONLY_ON_AZERTY = "&éè"  # nobody begins an English line with these
IN_WORDS = "éè'-"


class LineEditor:
    """`show` is called by the game's thread, and all else by the keyboard's."""

    def __init__(self, inbox: Queue[FromScreen], *, azerty: bool, clock: Callable[[], float] = time.monotonic) -> None:
        self._inbox, self._is_azerty, self._clock = inbox, azerty, clock
        self._latest = self._view = View()
        self._line = self._doubtful = ""
        self._typist: int | None = None
        self._is_refused = False  # their key came too early, or they are out
        self._typed_at = self._floor_ended_at = -math.inf
        self._lapses_at = math.inf
        self._pressed_at: dict[int, float] = {}

    def show(self, event: Event) -> None:
        self._latest = self._latest.after(event)

    @property
    def echo(self) -> str:
        """What the box shows. A word that cannot count is hidden, so that nobody copies it."""
        self._catch_up()
        text = "•" * len(self._line) if self._is_refused else self._line
        return f"{self._view.name(self._typist)}> {text}" if self._typist else f"> {text}"

    def key(self, key: str) -> None:
        self._catch_up()
        seat = self._seat_of(key)
        if seat and not self._is_text(key, seat):
            self._press(seat)
        elif key in (Keys.Enter, Keys.ControlJ):
            self._enter()
        elif key in (Keys.Escape, Keys.ControlU):
            self._write("")
        elif key == Keys.Backspace:
            self._write(self._line[:-1])
        elif len(key) == 1 and key.isprintable():
            self._doubtful += key if seat and key not in self._doubtful else ""
            self._write(self._line + key)

    def _catch_up(self) -> None:
        before, view = self._view, self._latest
        self._view = view
        if before.floor.key and not view.floor.key:
            self._floor_ended_at = self._clock()
        if self._clock() > self._lapses_at and not self._line:
            self._start_clean(None)
        if view.prompt != before.prompt and (before.is_a_turn or view.is_a_turn or not self._is_under_way):
            self._start_clean(view.floor.key)
        elif view.floor.key != before.floor.key:
            if view.floor.key != self._typist:
                self._start_clean(view.floor.key)
            self._is_refused = False
        if (view.prompt, view.floor.key, view.may_press) != (before.prompt, before.floor.key, before.may_press):
            self._pressed_at = {}

    @property
    def _is_under_way(self) -> bool:
        return bool(self._line) and self._clock() < self._typed_at + STRAY_AFTER

    @property
    def _is_taken(self) -> bool:
        """Somebody has the floor, or has just pressed for it and need not wait for the host to say so."""
        return bool(
            self._view.floor.key or (self._view.prompt.keys == "race" and self._typist and not self._is_refused)
        )

    def _seat_of(self, key: str) -> int | None:
        if self._view.prompt.keys == "text":
            return None
        self._is_azerty |= key in ONLY_ON_AZERTY and not self._line
        return DIGITS.get(key) or (AZERTY.get(key) if self._is_azerty else None)

    def _is_text(self, key: str, seat: int) -> bool:
        if all(each.key != seat for each in self._view.standings.seats):
            return True
        follows_a_number = self._line[-1:].isdigit() or self._line.endswith(" ")
        return (self._is_taken or self._is_under_way) and (key in IN_WORDS or follows_a_number)

    def _press(self, seat: int) -> None:
        view = self._view
        is_in_line = seat in (view.floor.key, *view.floor.waiting)
        if not is_in_line and self._clock() >= self._pressed_at.get(seat, -math.inf) + SAME_KEY_AGAIN:
            self._pressed_at[seat] = self._clock()
            self._send(Press(seat, prompt=view.prompt.number))
        if not self._is_taken:
            self._start_clean(seat)
            self._is_refused = view.prompt.keys == "race" and seat not in view.may_press
            if view.vote and self._clock() < self._floor_ended_at + LATE_KEY:
                self._lapses_at = self._clock() + LATE_KEY

    def _write(self, line: str) -> None:
        self._line, self._typed_at = line[:LONGEST_LINE], self._clock()
        self._send(Typing(self._line.strip(), self._typist, prompt=self._view.prompt.number, doubtful=self._doubtful))

    def _enter(self) -> None:
        """An empty line is not sent: a second Enter would be the next player's answer."""
        if text := self._line.strip():
            self._send(Typed(text, self._typist, prompt=self._view.prompt.number, doubtful=self._doubtful))
            self._start_clean(self._view.floor.key)

    def _start_clean(self, typist: int | None) -> None:
        self._line = self._doubtful = ""
        self._typist, self._is_refused, self._lapses_at = typist, False, math.inf

    def _send(self, sent: FromScreen) -> None:
        with contextlib.suppress(Full):  # a key that is held down can fill the inbox
            self._inbox.put_nowait(sent)
