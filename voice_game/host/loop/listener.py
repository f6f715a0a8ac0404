"""Waiting for a reply. Commands and the countdown are dealt with here, the same way at every prompt."""

import math
from collections.abc import Callable

from voice_game.audio.clock import BLOCK, RATE, frames
from voice_game.events import Notice, Offered, TimeLeft, Typed
from voice_game.hearing.edges import LONGEST_UTTERANCE
from voice_game.hearing.utterance import Utterance
from voice_game.host.dialogue.commands import IN_PLACE
from voice_game.host.dialogue.judges import Judge
from voice_game.host.dialogue.requests import Goodbye, Interrupted, Listen, Reply, remark
from voice_game.host.dialogue.understanding import Input, Prompt
from voice_game.host.loop.announcer import Announcer
from voice_game.host.loop.inputs import SHORT_OVERRUN, Inputs
from voice_game.host.loop.keeper import Keeper
from voice_game.referee.choices import Meaning
from voice_game.speaking import chimes

LAST_SECONDS = 5
MOST_OFFERED = 12
LONGEST_WAIT = 30 * 60  # seconds, with the timers off
WITHOUT_TIMERS = 3  # times as long for a reply, when the game's timers are off
TYPING_STRETCH = 3  # and again when every reply has to be typed
STEPS = {"slower": {"speed": -0.15}, "faster": {"speed": 0.15}, "louder": {"volume": 0.3}, "quieter": {"volume": -0.3}}


class Listener:
    def __init__(self, keeper: Keeper, inputs: Inputs, announcer: Announcer) -> None:
        self._keeper, self._room, self._inputs, self._announcer = keeper, keeper.room, inputs, announcer
        self._offered = Offered()

    def offer(self, listen: Listen | None) -> None:
        """Put its replies on the screens. None takes them off."""
        wordings = self._keeper.understanding.choices(listen).wordings if listen else {}
        replies = [texts[0] for meaning, texts in wordings.items() if listen and listen.offers(meaning)]
        if (offered := Offered(tuple(replies[:MOST_OFFERED]))) != self._offered:
            self._offered = offered
            self._room.show(offered)

    def get_ready(self, listen: Listen, judge: Judge | None = None) -> Prompt:
        prompt = self._keeper.understanding.prompt(listen, judge)
        self._room.prepare(prompt.vocabulary)
        return prompt

    def listen(
        self, listen: Listen, judge: Judge | None = None, each_block: Callable[[], object] = lambda: None
    ) -> Reply | None:
        self.offer(listen)
        try:
            return self._wait(self.get_ready(listen, judge), each_block)
        finally:
            self.offer(None)
            if listen.countdown:
                self._room.show(TimeLeft(None))

    def _deadline(self, listen: Listen) -> int:
        stretch = (self._keeper.settings.patience or WITHOUT_TIMERS) * (1 if self._room.ear else TYPING_STRETCH)
        seconds = LONGEST_WAIT if listen.seconds is None else listen.seconds * (1 if listen.exact else stretch)
        return (self._room.now if listen.since is None else frames(listen.since)) + frames(seconds)

    def _wait(self, prompt: Prompt, each_block: Callable[[], object]) -> Reply | None:
        room, inputs, listen, understanding = self._room, self._inputs, prompt.listen, self._keeper.understanding
        until, shown = self._deadline(listen), None
        overrun = SHORT_OVERRUN if listen.racing or listen.optional else LONGEST_UTTERANCE + BLOCK

        def wants_piped(line: Typed) -> bool:
            if listen.at_once:
                return False
            return not listen.optional or bool(understanding.command(line) or understanding.reply(prompt, line))

        while True:
            if room.ear:
                room.ear.listen_for(prompt.vocabulary, hurried=listen.racing)
            while said := inputs.take(wants_piped):
                understood = understanding.reply(prompt, said)
                if understood and listen.accept(understood) and (reply := prompt.judge.accepted(understood)):
                    self._heed(said, reply, listen)
                    return reply
                began = room.now
                # An expected reply is never a command as well: "that was Ben" may be either.
                self._obey(None if understood else understanding.command(said), said, listen)
                until += 0 if listen.racing else room.now - began
            if listen.for_devices and not room.trouble:
                return Reply(Meaning("mended"))
            if room.now >= until and not inputs.is_under_way(until, overrun):
                if listen.seconds is None:  # no timer has run out: the table has gone home
                    raise Goodbye
                return None
            if room.keys_ended and not room.ear and not listen.optional and not inputs.waiting:
                raise Goodbye
            if listen.countdown and listen.seconds and shown != (left := max(0, math.ceil((until - room.now) / RATE))):
                room.show(TimeLeft(left))
                if left == LAST_SECONDS and shown:
                    room.start(chimes.LAST_SECONDS)
                shown = left
            each_block()
            inputs.step()

    def _heed(self, said: Input, reply: Reply, listen: Listen) -> None:
        self._inputs.has_floor = reply.device == "key"
        if isinstance(said, Utterance):
            self._room.voices.levels.heed(said.peak, range(said.start, said.end))
        if listen.racing and self._room.is_speaking:  # a remark gives way to the ruling
            self._room.hush()

    def _obey(self, command: Meaning | None, said: Input, listen: Listen) -> None:
        wait = not listen.racing  # a race stays open under the host's answer
        if not command:
            if isinstance(said, Typed) and said.text and not listen.racing:
                self._room.show(Notice(self._room.phrases.label("not_understood")))
        elif listen.racing and self._inputs.is_part_of_talk(said):
            return
        elif command.name == "repeat":
            self._announcer.repeat(wait=wait)
        elif command.name in IN_PLACE:
            phrase = self._answer_in_place(command.name)
            self._announcer.say(remark(phrase, wait=wait, scores=self._keeper.setup.score_line))
        elif command.name in self._inputs.obeyed and (command.name == "stop" or not listen.paused):
            raise Interrupted(command, self._keeper.understanding.speaker(said).player)
        elif command.name != "continue":
            self._announcer.say(remark("still_paused" if listen.paused else "not_now", wait=wait))

    def _answer_in_place(self, command: str) -> str:
        """Gives back the phrase to say."""
        if command == "score":
            return "scores" if self._keeper.journal else "no_score"
        if command == "help":
            return "help_in_game" if self._keeper.journal else "help"
        self._room.delivery.change(**STEPS[command])
        with self._keeper.storing():
            if self._keeper.stores:
                self._room.delivery.save()
        return "like_this"
