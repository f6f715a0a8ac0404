"""What has been understood, but is not acted on at once.

A doubtful request waits for a yes. "Hang on" waits to see whether an answer follows, and so does speech that puzzled
the host. The prompt stays open meanwhile, so that no answer is lost.
"""

from typing import NamedTuple

from voice_game.audio.clock import frames
from voice_game.host.dialogue.commands import PUZZLING, THINKING_ALOUD
from voice_game.host.dialogue.questions import NO, YES
from voice_game.host.dialogue.requests import Listen, Reply, remark
from voice_game.host.loop.announcer import Announcer
from voice_game.host.loop.inputs import Inputs
from voice_game.host.loop.room import Room
from voice_game.referee.choices import Meaning

THINKING_TIME = frames(3)
SECOND_TRY_TIME = frames(0.8)  # for a player to put it another way, or for the talk to go on
CONFIRMING_TIME = frames(6)
MOST_HELD = 8


class Held(NamedTuple):
    reply: Reply
    since: int
    until: int


class Holding:
    def __init__(self, room: Room, inputs: Inputs, announcer: Announcer) -> None:
        self._room, self._inputs, self._announcer = room, inputs, announcer
        self._doubted: Held | None = None
        self._waiting: list[Held] = []

    @property
    def is_confirming(self) -> bool:
        doubted = self._doubted
        return bool(doubted and self._inputs.asked_at <= doubted.since and self._room.now < doubted.until)

    def sift(self, reply: Reply, listen: Listen) -> Reply | None:
        """What to act on now, if anything."""
        if not isinstance(reply.meaning, Meaning):
            return reply
        if self._doubted and reply.is_command and reply.meaning in (YES, NO):
            doubted, self._doubted = self._doubted.reply._replace(is_sure=True), None
            if reply.meaning == YES:
                return doubted
            return None if listen.racing else reply._replace(meaning=Meaning("repeat"))  # back to the question
        if reply.meaning == PUZZLING and reply.device == "microphone":
            self._waiting = [held for held in self._waiting if held.reply.meaning != PUZZLING]
            self._hold(reply, SECOND_TRY_TIME)
        elif reply.meaning.name in THINKING_ALOUD and not (listen.optional or listen.paused):
            self._hold(reply, THINKING_TIME)
        elif not reply.is_sure and (question := self._room.phrases.confirmation(reply.meaning)):
            self._announcer.say(remark(question, wait=not listen.racing))
            self._doubted = Held(reply, self._room.now, self._room.now + CONFIRMING_TIME)
        else:
            return reply
        return None

    def take_due(self, *, time_is_up: bool) -> Reply | None:
        self._waiting = [held for held in self._waiting if self._inputs.asked_at <= held.since]
        for held in self._waiting:
            until = max(held.until, self._inputs.typists.busy_until(held.until))
            if time_is_up or (self._room.now >= until and not self._inputs.is_speech_under_way(held.until)):
                self._waiting.remove(held)
                return held.reply
        return None

    def drop(self) -> None:
        """An answer has followed."""
        self._waiting = []

    def _hold(self, reply: Reply, time: int) -> None:
        self._waiting = [*self._waiting, Held(reply, self._room.now, self._room.now + time)][-MOST_HELD:]
