"""Waiting for a reply. It is the same at every prompt: each input is understood, then held, obeyed or given back."""

import math
from collections.abc import Callable, Sequence

from voice_game.audio.clock import BLOCK, RATE, frames
from voice_game.events import Offered, TimeLeft, Typed
from voice_game.hearing.edges import LONGEST_UTTERANCE
from voice_game.hearing.utterance import Utterance
from voice_game.host.dialogue.commands import PUZZLING
from voice_game.host.dialogue.judges import Judge
from voice_game.host.dialogue.requests import Goodbye, Listen, Reply
from voice_game.host.dialogue.understanding import Input, Prompt
from voice_game.host.loop.breath import Breath
from voice_game.host.loop.holding import Holding
from voice_game.host.loop.inputs import SHORT_OVERRUN, Inputs
from voice_game.host.loop.keeper import Keeper
from voice_game.host.loop.obeying import Obeyer
from voice_game.referee.choices import Meaning
from voice_game.speaking import chimes

LAST_SECONDS = 5
CHIMED_FROM = 10  # seconds: a shorter wait has no chime for its last five
MOST_OFFERED = 12
AFTER_AN_ASIDE = frames(4)  # the least time that is left for a reply, once the host has answered a command
LONGEST_WAIT = 30 * 60  # seconds, with the timers off
TYPING_STRETCH = 3  # times as long, when every reply has to be typed


class Listener:
    def __init__(self, keeper: Keeper, inputs: Inputs, holding: Holding, obeyer: Obeyer) -> None:
        self._keeper, self._room, self._inputs = keeper, keeper.room, inputs
        self._holding, self._obeyer = holding, obeyer
        self._breath = Breath(keeper.room)
        self._offered = Offered()
        self.spoken_reply: Utterance | None = None  # the latest reply, if it was speech
        self._until = 0  # the latest wait's deadline

    def offer(self, listen: Listen | None) -> None:
        """Put its replies on the screens. None takes them off."""
        wordings = self._keeper.understanding.choices(listen).wordings if listen else {}
        replies = [texts[0] for meaning, texts in wordings.items() if listen and listen.offers(meaning)]
        offered = Offered(tuple(replies[:MOST_OFFERED]), takes_text=bool(listen and listen.keys == "text"))
        if offered != self._offered:
            self._offered = offered
            self._room.show(offered)

    def hear_first(self, earlier: Sequence[Utterance]) -> None:
        """At the next prompt, before whatever else has come."""
        self._inputs.waiting.extendleft(reversed(earlier))

    def get_ready(self, listen: Listen, judge: Judge | None = None) -> Prompt:
        prompt = self._keeper.understanding.prompt(listen, self._room.ear, judge)
        self._room.prepare(prompt.vocabulary)
        self._inputs.expected = prompt.choices
        return prompt

    def listen(
        self, listen: Listen, judge: Judge | None = None, each_block: Callable[[], object] = lambda: None
    ) -> Reply | None:
        self.offer(listen)
        try:
            return self._wait(self.get_ready(listen, judge), each_block)
        finally:
            self.offer(None)
            if not listen.optional:
                self._room.check_for_zeros()
            if listen.countdown:
                self._room.show(TimeLeft(None))

    def _deadline(self, listen: Listen) -> int:
        if listen.goes_on:
            return self._until
        stretch = self._keeper.settings.stretch * (1 if self._keeper.hears else TYPING_STRETCH)
        seconds = LONGEST_WAIT if listen.seconds is None else listen.seconds * (1 if listen.exact else stretch)
        return (self._room.now if listen.since is None else frames(listen.since)) + frames(seconds)

    def _wait(self, prompt: Prompt, each_block: Callable[[], object]) -> Reply | None:
        room, inputs, listen = self._room, self._inputs, prompt.listen
        self._until, shown = self._deadline(listen), None
        overrun = SHORT_OVERRUN if listen.racing or listen.optional else LONGEST_UTTERANCE + BLOCK
        if not listen.racing:
            self._breath.drop()
        while True:
            if room.ear:
                room.ear.listen_for(prompt.vocabulary, hurried=listen.racing)
            began = room.now
            if reply := self._hear_what_has_come(prompt):
                return reply
            until = self._until
            ends = until if listen.at_once else max(until, inputs.typists.busy_until(until))
            is_speaking = inputs.is_speech_under_way(ends, overrun) or (
                self._breath.pieces and room.now < ends + overrun
            )
            awaits_a_yes = self._holding.is_confirming and not (listen.racing and listen.exact and listen.countdown)
            time_is_up = room.now >= ends and not is_speaking and not awaits_a_yes
            while not self._breath.pieces and (due := self._holding.take_due(time_is_up=time_is_up)):
                if reply := self._act_on(due, prompt):
                    return reply
            if room.now > began and not listen.racing:  # the host has spoken, which takes none of the table's time
                ends = self._until = max(
                    until + room.now - began, room.now + (0 if listen.optional else AFTER_AN_ASIDE)
                )
            elif time_is_up:
                if listen.seconds is None:  # no timer has run out: the table has gone home
                    raise Goodbye
                return self._unsent_answer(prompt)
            if listen.for_devices and not room.trouble:
                return Reply(Meaning("mended"))
            if room.keys_ended and not room.ear and not listen.optional and not inputs.waiting:
                raise Goodbye
            if listen.countdown and listen.seconds and shown != (left := max(0, math.ceil((ends - room.now) / RATE))):
                room.show(TimeLeft(left))
                if left == LAST_SECONDS and shown and listen.seconds >= CHIMED_FROM and not inputs.typists.draft:
                    room.start(chimes.LAST_SECONDS)
                shown = left
            each_block()
            inputs.step()

    def _unsent_answer(self, prompt: Prompt) -> Reply | None:
        """A right answer that is in the box when its time runs out counts without Enter."""
        if not (prompt.listen.countdown and (draft := self._inputs.typists.draft)):
            return None
        understood = self._keeper.understanding.reply(prompt, draft)
        if understood and not isinstance(understood.meaning, Meaning) and prompt.judge.fits(understood.meaning):
            return self._act_on(understood, prompt)
        return None

    def _hear_what_has_come(self, prompt: Prompt) -> Reply | None:
        """Until something ends the wait, or nothing more has come."""
        listen, understanding = prompt.listen, self._keeper.understanding

        def is_due(line: Typed) -> bool:
            if not line.piped:  # one who has just taken the floor may answer before they are asked
                return not (listen.at_once and self._inputs.typists.floor)
            if listen.at_once or not listen.optional:
                return not listen.at_once
            if not (understood := understanding.reply(prompt, line)) or not understood.is_sure:
                return False
            return not (understood.is_command and understanding.commands.can_wait(understood.meaning, understood.words))

        while said := self._inputs.take(is_due):
            understood = understanding.reply(prompt._replace(confirming=self._holding.is_confirming), said)
            if reply := self._sift(understood, said, prompt):
                self._breath.drop()
                return reply
            if listen.racing and isinstance(said, Utterance):
                self._breath.add(said)
            elif understood and not understood.is_command and not isinstance(understood.meaning, Meaning):
                self._holding.drop()  # a wrong answer is an answer too
        if pieces := self._breath.take_if_ended():
            prompt = prompt._replace(confirming=self._holding.is_confirming)
            understood = understanding.request_in(prompt, pieces)
            if understood:
                for piece in pieces:
                    prompt.judge.was_a_request(piece)
            elif not pieces[-1].is_sentence and not self._room.phrases.language.is_talk(pieces[-1].tokens):
                self._holding.drop()  # likewise
            return self._sift(understood, pieces[0], prompt)
        return None

    def _sift(self, understood: Reply | None, said: Input, prompt: Prompt) -> Reply | None:
        is_faint = isinstance(said, Utterance) and (said.amid_talk or said.peak < self._room.voices.levels.faint)
        if not understood or (understood.meaning == PUZZLING and not understood.is_sure and is_faint):
            return None
        sifted = self._holding.sift(understood, prompt.listen)
        reply = sifted and self._act_on(sifted, prompt)
        if reply:
            self.spoken_reply = said if isinstance(said, Utterance) else None
        if reply and isinstance(said, Utterance):
            self._room.voices.levels.heed(said.peak, range(said.start, said.end))
        is_a_wish = prompt.listen.racing and isinstance(understood.meaning, Meaning) and understood.device != "key"
        if reply and not is_a_wish:
            self._holding.drop()
        return reply

    def _act_on(self, understood: Reply, prompt: Prompt) -> Reply | None:
        """Gives back what the wait is to end with, if anything."""
        if understood.is_command:
            return self._obeyer.obey(understood, prompt.listen) or prompt.judge.obeyed(understood)
        typists = self._inputs.typists
        is_over_a_typist = understood.device == "microphone" and typists.floor and typists.draft
        is_anothers = understood.player != self._keeper.seats.with_key(typists.floor)
        if is_over_a_typist and is_anothers and not prompt.listen.racing:  # a race keeps it, in case they fail
            return None
        if not (prompt.listen.accept(understood) and (reply := prompt.judge.accepted(understood))):
            return None
        if prompt.listen.racing and self._room.is_speaking:  # a remark gives way to the ruling
            self._room.hush()
        return reply
