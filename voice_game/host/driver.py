"""Runs a conversation against the room. It handles commands at every prompt, so no conversation tests for them."""

import math
import re
from collections import deque
from dataclasses import replace
from typing import Any

from voice_game.audio.clock import BLOCK, RATE, frames
from voice_game.events import Cleared, Notice, Offered, Press, TimeLeft, Typed
from voice_game.hearing.bell import BellListener
from voice_game.hearing.edges import LONGEST_UTTERANCE, UNHURRIED_SILENCE
from voice_game.hearing.utterance import Utterance
from voice_game.host.commands import IN_PLACE, OVER_THE_HOST
from voice_game.host.requests import Goodbye, Input, Interrupted, Listen, Play, Say, T, Talk
from voice_game.host.table import Table
from voice_game.referee.choices import Meaning
from voice_game.speaking import chimes
from voice_game.words.folding import fold

LAST_SECONDS = 5
SHORT_OVERRUN = frames(2.5)  # how long a race or a gap waits for speech that began before its end
TYPING_STALL = frames(2)
LONGEST_TYPING = frames(20)
ECHO_TAIL = frames(0.3)
DRAWING_A_CARD = frames(0.03)  # what a page takes, beyond a caption
LONGEST_WAIT = frames(30 * 60)  # with timers off, or paused
MOST_WAITING = 1000  # inputs
STEPS = {"slower": {"speed": -0.15}, "faster": {"speed": 0.15}, "louder": {"volume": 0.3}, "quieter": {"volume": -0.3}}


class Driver:
    def __init__(self, table: Table) -> None:
        self._table, self._room = table, table.room
        self._waiting: deque[Input] = deque(maxlen=MOST_WAITING)
        self._prompt: Say | None = None  # what "repeat" says again
        self._prompted_at = 0
        self._sentence_ended = -UNHURRIED_SILENCE
        self._hand: int | None = None  # the key of whoever is typing: the latest pressed, unless one has the floor
        self._has_floor = False
        self._saying: tuple[int, set[str]] = (0, set())  # when the host's latest sound is heard to end, and its words
        self._trouble: str | None = None

    def run(self, talk: Talk[T]) -> T:
        reply: Any = None
        interruption: Interrupted | None = None
        while True:
            try:
                request = talk.throw(interruption) if interruption else talk.send(reply)
            except StopIteration as end:
                result: T = end.value
                return result
            try:
                reply, interruption = self._perform(request), None
            except Interrupted as raised:
                self._room.hush()
                self._room.show(Cleared())
                self._room.show(Offered())
                interruption = raised

    def _perform(self, request: Say | Play | Listen) -> Any:
        if isinstance(request, Listen):
            try:
                return self._listen(request)
            finally:
                self._room.bell = None
                if request.countdown:
                    self._room.show(TimeLeft(None))
        if isinstance(request, Play):
            return self._play(request)
        if self._table.disk_refused and not self._table.disk_warned:
            self._table.disk_warned = True
            self._say(self._table.remark("disk_refused"))
        self._say(request)
        return None

    def _say(self, say: Say) -> None:
        self._hand, self._has_floor = None, False
        if not say.aside:
            self._prompt, self._prompted_at = say, self._room.now
        sound = self._room.voice(say.line.text)
        ends = len(sound) - DRAWING_A_CARD
        shows = [(ends, say.line), (ends, say.reveal)] if say.reveal else [(0, say.line)]
        if say.meanwhile and not say.reveal:  # a little early is better than after the slow work
            self._room.show(shows.pop()[1])
        self._play(Play(sound, say.wait, shows, say.line.text), say)

    def _play(self, play: Play, say: Say | None = None) -> bool:
        room = self._room
        start = room.start(play.sound)
        if len(play.sound):
            self._saying = start + len(play.sound) + room.round_trip, set(self._table.language.tokens(play.words))
        if say and say.meanwhile:
            say.meanwhile()
        if not play.wait or not len(play.sound):
            for _, event in play.shows:
                room.show(event)
            return True
        if room.ear:
            room.ear.listen_for(self._table.interruptions, hurried=False)
        shows = deque(play.shows)
        while room.now < start + len(play.sound) + room.round_trip:
            # As it leaves the loudspeaker, rounded down to a block, since a screen takes time to draw.
            while shows and room.now + BLOCK > start + shows[0][0] + room.round_trip // 2:
                room.show(shows.popleft()[1])
            for said in self._step():
                self._heard_over(said)
        for _, event in shows:
            room.show(event)
        return room.stream.played_whole()

    def _heard_over(self, said: Input) -> None:
        """Over the host's voice only an interruption counts."""
        commands = self._table.commands
        command = commands.given(said) or Meaning("")
        if isinstance(said, Utterance):
            urgent = command.name in OVER_THE_HOST or commands.addressed(said)
            is_room_talk = said.peak < self._table.seating.voices.levels.faint  # "stop" is heard in anything
            if urgent and command.name in commands.obeyed and not is_room_talk:
                raise Interrupted(command)
        elif isinstance(said, Typed) and not said.piped and command.name in commands.obeyed - {"continue"}:
            raise Interrupted(command, self._table.seating.with_key(said.key))
        else:
            self._waiting.append(said)

    def _step(self) -> list[Input]:
        inputs = [said for said in self._room.step() if not self._may_be_the_host(said)]
        before, self._trouble = self._trouble, self._room.trouble
        if self._trouble and not before and "trouble" in self._table.commands.obeyed:
            raise Interrupted(Meaning("trouble", self._trouble))
        return inputs

    def _may_be_the_host(self, said: Input) -> bool:
        """Should any echo get past the canceller: speech under the host's own, made only of the host's words."""
        end, words = self._saying
        if not isinstance(said, Utterance) or not said.tokens or said.start >= end or said.end > end + ECHO_TAIL:
            return False
        return any(set(spelling) <= words for spelling in self._table.language.spellings(said.tokens))

    def _listen(self, listen: Listen) -> Any:
        room = self._room
        until = room.now + LONGEST_WAIT if listen.until is None else listen.until
        room.bell = BellListener() if listen.bell else None
        overrun = SHORT_OVERRUN if listen.racing or listen.optional else LONGEST_UTTERANCE + BLOCK
        shown = None
        while True:
            if room.ear:
                room.ear.listen_for(listen.vocabulary, hurried=listen.racing)
            while said := self._next(listen):
                command = self._table.commands.addressed(said)
                understood = None if command else listen.understand(said)
                command = command or self._table.commands.given(said)
                if understood is not None:
                    self._has_floor = isinstance(said, Press)
                    if isinstance(said, Utterance):
                        self._table.seating.voices.levels.heed(said.peak, range(said.start, said.end))
                    if listen.racing and room.now < self._saying[0] - room.round_trip:
                        room.hush()  # a remark gives way to the ruling
                    return understood
                if command and listen.racing and self._is_part_of_talk(said):
                    continue
                began = room.now
                self._obey(command, said, listen)
                until += 0 if listen.racing else room.now - began
            if room.now >= until and not self._is_under_way(until, overrun):
                return None
            if room.keys_ended and not room.ear and not listen.optional and not self._waiting:
                raise Goodbye
            if listen.countdown and listen.until and shown != (left := max(0, math.ceil((until - room.now) / RATE))):
                room.show(TimeLeft(left))
                if left == LAST_SECONDS and shown:
                    room.start(chimes.LAST_SECONDS)
                shown = left
            if listen.each_block:
                listen.each_block()
            self._waiting += self._step()

    def _next(self, listen: Listen) -> Input | None:
        while self._waiting:
            said = self._waiting[0]
            if isinstance(said, Typed) and said.piped:
                if listen.optional and not self._table.commands.given(said) and listen.understand(said) is None:
                    return None
                said = replace(said, frame=self._room.now)
            self._waiting.popleft()
            if isinstance(said, Utterance):
                if said.is_sentence and not self._table.commands.given(said):
                    self._sentence_ended = said.end
                return said
            if said.frame >= self._prompted_at:  # an older one was meant for an earlier question
                return self._with_hand(said)
        return None

    def _with_hand(self, said: Input) -> Input:
        """A typed line is from whoever pressed their key before it, or begins `Ana:` or with their key's number."""
        if isinstance(said, Press) and not self._has_floor:
            self._hand = said.key
        if not isinstance(said, Typed):
            return said
        key, self._hand, self._has_floor = said.key or self._hand, None, False
        parts = re.fullmatch(r"([^:]+):(.*)|(\d)(\s.*|)", said.text.strip())
        for player, seat in self._table.seating.seats.items():
            if parts and not key and fold(parts[1] or parts[3]) in (fold(player), fold(seat.called), str(seat.key)):
                rest = (parts[2] or parts[4] or "").strip()
                return replace(said, text=rest, key=seat.key) if rest else self._with_hand(Press(seat.key, said.frame))
        return replace(said, key=key)

    def _is_part_of_talk(self, said: Input) -> bool:
        """A race cuts speech at every pause, so see whether a sentence ran into a command, or runs on from it."""
        room = self._room
        if not isinstance(said, Utterance) or not room.ear:
            return False
        if 0 <= said.start - self._sentence_ended < UNHURRIED_SILENCE:
            self._sentence_ended = said.end
            return True
        while room.now < said.end + UNHURRIED_SILENCE or self._is_under_way(said.end + UNHURRIED_SILENCE):
            self._waiting += self._step()
        following = (later for later in self._waiting if isinstance(later, Utterance))
        return any(later.start < said.end + UNHURRIED_SILENCE and later.is_sentence for later in following)

    def _is_under_way(self, deadline: int, overrun: int = SHORT_OVERRUN) -> bool:
        room = self._room
        speaking = room.ear and room.ear.speaking_since is not None and room.ear.speaking_since <= deadline
        typing = room.typed_at is not None and room.now < min(room.typed_at + TYPING_STALL, deadline + LONGEST_TYPING)
        return typing or bool(speaking and room.now < deadline + overrun)

    def _obey(self, command: Meaning | None, said: Input, listen: Listen) -> None:
        table = self._table
        if not command:
            if isinstance(said, Typed) and said.text and not listen.racing:
                self._room.show(Notice(table.phrases.label("not_understood")))
        elif command.name in IN_PLACE:
            if answer := self._answer_in_place(command.name):
                self._say(replace(answer, wait=not listen.racing))  # a race stays open under it
        elif command.name in table.commands.obeyed and (command.name == "stop" or not listen.paused):
            spoken = table.seating.whose(said).player if isinstance(said, Utterance) else None
            raise Interrupted(command, table.seating.with_key(said.key) if isinstance(said, Typed) else spoken)
        elif command.name != "continue":
            self._say(table.remark("still_paused" if listen.paused else "not_now", wait=not listen.racing))

    def _answer_in_place(self, command: str) -> Say | None:
        table = self._table
        if command == "repeat":
            return self._prompt and Say(self._prompt.in_full or self._prompt.line, aside=True)
        if command == "score":
            return table.remark("scores", scores=table.score_line()) if table.scores() else table.remark("no_score")
        if command == "help":
            return table.remark("help_in_game" if table.scores() else "help")
        self._room.delivery.change(**STEPS[command])
        with table.storing():
            if table.stores:
                self._room.delivery.save()
        return table.remark("like_this")
