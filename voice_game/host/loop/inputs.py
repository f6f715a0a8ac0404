"""What has come in and waits to be understood, with each typed line's owner."""

import re
from collections import deque
from collections.abc import Callable

from msgspec.structs import replace

from voice_game.audio.clock import frames
from voice_game.events import Press, Typed
from voice_game.hearing.utterance import Utterance
from voice_game.host.dialogue.commands import OVER_THE_HOST
from voice_game.host.dialogue.requests import Interrupted
from voice_game.host.dialogue.understanding import Input
from voice_game.host.loop.keeper import Keeper
from voice_game.referee.choices import Choices, Meaning
from voice_game.words.folding import find_name

MOST_WAITING = 1000  # inputs
SHORT_OVERRUN = frames(2.5)  # how long a race or a gap waits for speech that began before its end
TYPING_STALL = frames(2)
LONGEST_TYPING = frames(20)
SIGNED = re.compile(r"(?P<name>[^:]+):(?P<after_name>.*)|(?P<key>\d)(?P<after_key>\s.*|)")


class Inputs:
    def __init__(self, keeper: Keeper) -> None:
        self._keeper, self._room = keeper, keeper.room
        self.waiting: deque[Input] = deque(maxlen=MOST_WAITING)
        self.obeyed: frozenset[str] = frozenset()  # the interrupting commands that make sense just now
        self.asked_at = 0  # when the latest question began
        self.hand: int | None = None  # the key of whoever is typing: the latest pressed, unless one has the floor
        self.has_floor = False
        self.expected: Choices | None = None  # the replies to the question that the host is in the middle of asking
        self._trouble: str | None = None

    def step(self, *, over_host: bool = False) -> None:
        """One block."""
        inputs = self._room.step()
        before, self._trouble = self._trouble, self._room.trouble
        if self._trouble and not before and "trouble" in self.obeyed:
            raise Interrupted(Meaning("trouble", self._trouble))
        for said in inputs:
            if over_host:
                self._interrupt_for(said)
            if not (over_host and isinstance(said, Utterance)):  # over the host's voice, only an interruption counts
                self.waiting.append(said)

    def _interrupt_for(self, said: Input) -> None:
        understanding = self._keeper.understanding
        if not isinstance(said, Utterance | Typed):
            return
        if not (command := understanding.command(said, self.expected)) or command.name not in self.obeyed:
            return
        if isinstance(said, Typed) and not said.piped:
            raise Interrupted(command, understanding.speaker(said).player)
        # Not for faint speech, since "stop" can be heard in any talk.
        is_loud = isinstance(said, Utterance) and said.peak >= self._room.voices.levels.faint
        if is_loud and (command.name in OVER_THE_HOST or understanding.names_the_host(said)):
            raise Interrupted(command)

    @property
    def has_piped(self) -> bool:
        return any(isinstance(each, Typed) and each.piped for each in (*self.waiting, *self._room.inbox.queue.copy()))

    def take(self, wants_piped: Callable[[Typed], bool]) -> Input | None:
        while self.waiting:
            said = self.waiting[0]
            if isinstance(said, Typed) and said.piped:
                if not wants_piped(said):
                    return None
                said = replace(said, frame=self._room.now)
            self.waiting.popleft()
            if isinstance(said, Utterance):
                return said
            if said.frame >= self.asked_at:  # an older one was meant for an earlier question
                return self._with_hand(said)
        return None

    def _with_hand(self, said: Input) -> Input:
        """A typed line is from whoever pressed their key before it, or begins `Ana:` or with their key's number."""
        if isinstance(said, Press) and not self.has_floor:
            self.hand = said.key
        if not isinstance(said, Typed):
            return said
        key, self.hand, self.has_floor = said.key or self.hand, None, False
        if not key and (signed := SIGNED.fullmatch(said.text.strip())):
            rest = (signed["after_name"] or signed["after_key"] or "").strip()
            for seat in self._keeper.seats.taken:
                if find_name(signed["name"] or signed["key"], [seat.player, seat.called, str(seat.key)]):
                    press = Press(seat.key, said.frame)
                    return replace(said, text=rest, key=seat.key) if rest else self._with_hand(press)
        return replace(said, key=key)

    def is_under_way(self, deadline: int, overrun: int = SHORT_OVERRUN) -> bool:
        """Whether speech or typing that began in time is still going on."""
        room = self._room
        speaking = room.ear and room.ear.speaking_since is not None and room.ear.speaking_since <= deadline
        typing = room.typed_at is not None and room.now < min(room.typed_at + TYPING_STALL, deadline + LONGEST_TYPING)
        return typing or bool(speaking and room.now < deadline + overrun)
