"""What has come in and waits to be understood."""

from collections import deque
from collections.abc import Callable

from msgspec.structs import replace

from voice_game.audio.clock import frames
from voice_game.events import Press, Typed, Typing
from voice_game.hearing.utterance import Utterance
from voice_game.host.dialogue.commands import OVER_THE_HOST
from voice_game.host.dialogue.requests import Interrupted
from voice_game.host.dialogue.understanding import BellStruck, Input
from voice_game.host.loop.keeper import Keeper
from voice_game.host.loop.typists import Typists
from voice_game.referee.choices import Choices, Meaning

MOST_WAITING = 1000  # inputs
WORTH_WAITING = ("pause", "stop")  # they mean the same after the answer that is being typed
SHORT_OVERRUN = frames(2.5)  # how long a race or a gap waits for speech that began before its end


class Inputs:
    def __init__(self, keeper: Keeper) -> None:
        self._keeper, self._room = keeper, keeper.room
        self.waiting: deque[Input | Typing] = deque(maxlen=MOST_WAITING)
        self.obeyed: frozenset[str] = frozenset()  # the interrupting commands that make sense just now
        self.asked_at = 0  # when the latest question began
        self.typists = Typists(keeper)
        self.expected: Choices | None = None  # the replies to the question that the host is in the middle of asking
        self._trouble: str | None = None
        self._put_off: Interrupted | None = None  # until nobody has the floor

    def step(self, *, over_host: bool = False) -> None:
        """One block."""
        if self._put_off and not self.typists.floor and not over_host and self._put_off.command.name in self.obeyed:
            interruption, self._put_off = self._put_off, None
            raise interruption
        inputs = self._room.step()
        before, self._trouble = self._trouble, self._room.trouble
        if self._trouble and not before and "trouble" in self.obeyed:
            raise Interrupted(Meaning("trouble", self._trouble))
        for said in inputs:
            if over_host:
                self._interrupt_for(said)
            if not (over_host and isinstance(said, Utterance)):  # over the host's voice, only an interruption counts
                self.waiting.append(said)

    def interrupt(self, interruption: Interrupted, *, racing: bool = False) -> bool:
        """It returns only if it would throw away the answer of another, who has the floor: True if it is put off."""
        typists = self.typists
        unread = (each for each in self.waiting if isinstance(each, Typed | Typing) and not typists.is_late(each))
        is_answering = typists.floor and (racing or typists.draft or any(map(typists.is_from_the_floor, unread)))
        if not is_answering or interruption.by == self._keeper.seats.with_key(typists.floor):
            raise interruption
        if can_wait := interruption.command.name in WORTH_WAITING:
            self._put_off = interruption
        return can_wait

    def _interrupt_for(self, said: Input | Typing) -> None:
        understanding, typists = self._keeper.understanding, self.typists
        if not isinstance(said, Utterance | Typed) or (isinstance(said, Typed) and typists.is_late(said)):
            return
        if not (command := understanding.command(said, self.expected)) or command.name not in self.obeyed:
            return
        if isinstance(said, Typed) and not said.piped:
            interruption = Interrupted(command, self._keeper.seats.typist(typists.key_of(said)).player)
            if typists.is_from_the_floor(said):
                raise interruption
            self.interrupt(interruption)
        # Not for faint speech, since "stop" can be heard in any talk.
        is_loud = isinstance(said, Utterance) and said.peak >= self._room.voices.levels.faint
        if is_loud and (command.name in OVER_THE_HOST or understanding.names_the_host(said)):
            self.interrupt(Interrupted(command))

    @property
    def has_piped(self) -> bool:
        return any(isinstance(each, Typed) and each.piped for each in (*self.waiting, *self._room.inbox.queue.copy()))

    def take(self, is_due: Callable[[Typed], bool]) -> Input | None:
        """The next input for the open prompt. A line that is not yet due holds back all that came after it."""
        while self.waiting:
            said = self.waiting[0]
            if isinstance(said, Typed) and not is_due(said):
                return None
            self.waiting.popleft()
            if isinstance(said, Typed) and said.piped:
                said = replace(said, frame=self._room.now)
            match said:
                case Utterance():
                    return said
                case BellStruck():
                    if said.frame >= self.asked_at:
                        return said
                case _ if self.typists.is_late(said):
                    pass
                case Typing():
                    self.typists.typing(said)
                case Press():
                    return self.typists.pressed(said)
                case Typed():
                    return self.typists.entered(said, self.expected)
        return None

    def is_speech_under_way(self, deadline: int, overrun: int = SHORT_OVERRUN) -> bool:
        """Whether speech that began in time is still going on."""
        ear = self._room.ear
        since = ear.speaking_since if ear else None
        return since is not None and since <= deadline and self._room.now < deadline + overrun
