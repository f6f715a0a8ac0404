"""Several hands on one keyboard: which prompt is open, who has the floor, and whose each line is."""

import re

from msgspec.structs import replace

from voice_game.audio.clock import frames
from voice_game.events import Floor, KeyUse, Press, Prompted, Typed, Typing
from voice_game.host.loop.keeper import Keeper
from voice_game.referee.choices import Choices
from voice_game.words.folding import find_name

# A deadline waits so many seconds after each keystroke, and so many at most in all.
USUAL_LEEWAY = 2, 20
LEEWAY_ON_THE_FLOOR = 5, 60  # a child has to look for each letter
SIGNED = re.compile(r"(?P<name>[^:]+):(?P<after_name>.*)|(?P<key>\d)(?P<after_key>\s.*|)")


class Typists:
    def __init__(self, keeper: Keeper) -> None:
        self._keeper, self._room = keeper, keeper.room
        self.floor: int | None = None  # the key of whoever has it
        self.draft: Typed | None = None  # the line that is under way, timed from its first keystroke
        self.has_typed = False  # since the floor last changed hands
        self._was_asked = False
        self._prompt = self._opened_at = 0
        self._hand: Press | None = None  # the latest key, while nobody has the floor
        self._typed_at: int | None = None

    def open_prompt(self, keys: KeyUse) -> None:
        self._prompt, self._opened_at = self._prompt + 1, self._room.now
        self._start_clean()
        self._room.show(Prompted(self._prompt, keys))

    def give_floor(self, floor: Floor) -> None:
        if floor.key != self.floor:
            self.floor, self._was_asked, self.has_typed = floor.key, floor.asked, False
            self._start_clean()

    def is_late(self, sent: Press | Typed | Typing) -> bool:
        """One that names no prompt answers the prompt that was open when it came."""
        return sent.frame < self._opened_at if sent.prompt is None else sent.prompt != self._prompt

    def pressed(self, press: Press) -> Press:
        if not self.floor:
            self._start_clean()
            self._hand = press
        return press

    def typing(self, typing: Typing) -> None:
        if self.floor and not self.is_from_the_floor(typing):
            return
        self._typed_at, self.has_typed = typing.frame, True
        began = self.draft.frame if self.draft else typing.frame
        self.draft = Typed(typing.text, typing.key, frame=began, doubtful=typing.doubtful) if typing.text else None

    def key_of(self, line: Typed) -> int | None:
        """A sender that names no prompt does not follow the keys either, and may leave its lines unsigned."""
        if line.prompt is None and (key := line.key or (self._hand.key if self._hand else None)):
            return key
        if self.floor and self.is_from_the_floor(line):
            return None if self._was_asked else self.floor
        return line.key

    def is_from_the_floor(self, sent: Typed | Typing) -> bool:
        """Not a click, nor a line that is signed for another."""
        return bool(self.floor) and (sent.key == self.floor or (sent.prompt is None and not sent.key))

    def entered(self, line: Typed, expected: Choices | None) -> Typed | Press:
        """The line with its owner's key, timed from when they began it."""
        if not line.key and (signed := self._signed(line, expected)):
            # A pipe's `1` signs its next line, even while another player is asked.
            self._hand = signed if isinstance(signed, Press) and self._was_asked else None
            return self.pressed(signed) if isinstance(signed, Press) else signed
        if self.floor and not self.is_from_the_floor(line):  # the floor's own line is still under way
            return line
        key, began = self.key_of(line), line.frame
        if self._hand and self._hand.key == key:
            began = self._hand.frame
        elif self.draft and self.draft.key == line.key:
            began = self.draft.frame
        self._start_clean()
        return replace(line, key=key, frame=began)

    def busy_until(self, deadline: int) -> int:
        """How long a line that is under way keeps this deadline waiting."""
        if self._typed_at is None:
            return 0
        stretch = max(1, self._keeper.settings.patience) if self.floor else 1
        each, in_all = LEEWAY_ON_THE_FLOOR if self.floor else USUAL_LEEWAY
        return min(self._typed_at + frames(stretch * each), deadline + frames(stretch * in_all))

    def _signed(self, line: Typed, expected: Choices | None) -> Typed | Press | None:
        """`Ana: otter`, or `1 otter` and `1` where no keyboard has already told keys from text."""
        if not (signed := SIGNED.fullmatch(line.text.strip())):
            return None
        rest = (signed["after_name"] or signed["after_key"] or "").strip()

        def is_a_reply(text: str) -> bool:
            return bool(expected and expected.meaning(expected.language.tokens(text)))

        if signed["key"] and (line.prompt is not None or (is_a_reply(line.text) and not is_a_reply(rest))):
            return None  # the number is part of it, as in `2 rounds`
        for seat in self._keeper.seats.taken:
            if find_name(signed["name"] or signed["key"], [seat.player, seat.called, str(seat.key)]):
                return replace(line, text=rest, key=seat.key) if rest else Press(seat.key, line.frame)
        return None

    def _start_clean(self) -> None:
        self._hand = self.draft = self._typed_at = None
