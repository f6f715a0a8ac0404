"""Runs a conversation: it performs each request that is yielded, and sends back the result."""

import contextlib
from typing import Any

from voice_game.audio.clock import RATE
from voice_game.events import Cleared, Event, Floor, Obeying
from voice_game.hearing.voices import PLAINLY_ANOTHER
from voice_game.host.dialogue import requests
from voice_game.host.loop.announcer import Announcer
from voice_game.host.loop.enrolling import Enrolment
from voice_game.host.loop.holding import Holding
from voice_game.host.loop.inputs import Inputs
from voice_game.host.loop.keeper import Keeper
from voice_game.host.loop.listener import Listener
from voice_game.host.loop.obeying import Obeyer
from voice_game.host.loop.racing import IN_A_RACE, Racing
from voice_game.host.loop.reader import Reader
from voice_game.host.loop.table_calls import FOR_A_CALL
from voice_game.referee.recorder import Recorder
from voice_game.speaking import chimes


class Driver:
    def __init__(self, keeper: Keeper, recorder: Recorder | None = None) -> None:
        self._keeper, self._room = keeper, keeper.room
        self._inputs = Inputs(keeper)
        self._announcer = Announcer(keeper, self._inputs)
        holding = Holding(self._room, self._inputs, self._announcer)
        self._listener = Listener(keeper, self._inputs, holding, Obeyer(keeper, self._inputs, self._announcer))
        self._racing = Racing(keeper, self._listener, self._inputs.typists, recorder)
        self._reader = Reader(keeper, self._inputs, self._announcer)

    def host(self, evening: requests.Talk[None]) -> None:
        """However the evening ends, the host says goodbye."""
        try:
            with contextlib.suppress(requests.Goodbye):
                self.run(evening)
        finally:
            self._keeper.release()
        self._perform(Obeying(frozenset()))
        if self._keeper.has_saved_voices:
            self._perform(requests.remark("voices_kept"))
        self._perform(requests.remark("goodbye_saved" if self._keeper.has_saved_game else "goodbye"))

    def run(self, talk: requests.Talk[requests.T]) -> requests.T:
        reply: Any = None
        interruption: requests.Interrupted | None = None
        while True:
            try:
                request = talk.throw(interruption) if interruption else talk.send(reply)
            except StopIteration as end:
                result: requests.T = end.value
                return result
            try:
                reply, interruption = self._perform(request), None
            except requests.Interrupted as raised:
                self._room.hush()
                self._perform(Cleared())
                self._inputs.typists.open_prompt("reply")
                self._listener.offer(None)
                interruption = raised

    def _perform(self, request: requests.Request | requests.Get | Event) -> Any:
        keeper, announcer, racing = self._keeper, self._announcer, self._racing
        match request:
            case Obeying(commands):
                self._inputs.obeyed = commands
                self._room.show(request)
            case Floor() | Cleared():
                self._inputs.typists.give_floor(request if isinstance(request, Floor) else Floor(None))
                self._room.show(request)
            case Event():
                self._room.show(request)
            case requests.Rehearse(requests.Say() as say):
                announcer.rehearse(say)
            case requests.Rehearse(requests.ReadList() as reading):
                self._reader.rehearse(reading)
            case requests.Say(then=following):
                listen = FOR_A_CALL if isinstance(following, requests.HearCall) else following
                self._listener.offer(listen if isinstance(listen, requests.Listen) else None)
                self._inputs.expected = None
                announcer.say(request, lambda: self._get_ready(following))
            case requests.Play(sound, wait):
                samples = chimes.BY_NAME[sound] if isinstance(sound, str) else racing.sound_of(sound)
                announcer.play(samples, wait=wait)
                racing.learn_voices()  # it is slow, so it waits until the ruling's chime has begun
            case requests.ReadList():
                return self._reader.read(request)
            case requests.Listen():
                return self._listener.listen(request)
            case requests.Race():
                return racing.race(request)
            case requests.HearCall(category):
                return racing.hear_call(category)
            case requests.Get.EARLIER:
                return keeper.earlier
            case requests.HearAgain(claim):
                return racing.hear_again(claim)
            case requests.Get.MISSES:
                return racing.misses()
            case requests.TakeVoice():
                return Enrolment(request, self._room).take(announcer, self._listener)
            case requests.Get.SETUP:
                return keeper.setup
            case requests.Get.STATE:
                return keeper.state
            case requests.Get.TIME:
                return self._room.now / RATE
            case requests.Get.LAST_HEARD:
                return self._room.heard_at / RATE
            case requests.Get.WRITTEN_AHEAD:
                return self._inputs.has_piped
            case requests.Get.DICE:
                return keeper.dice
            case requests.GetVoice(player):
                return keeper.remembered(player)
            case requests.IsAnother([voice, *_]):
                said = self._listener.spoken_reply
                return bool(said and self._room.voices.likeness(voice, said) < PLAINLY_ANOTHER)
            case requests.Begin(game):
                if not keeper.is_playing:
                    racing.begin_game()
                keeper.begin(game)
            case requests.SetAside():
                keeper.set_aside()
            case requests.Reopen():
                keeper.reopen()
            case requests.Resume(wanted):
                keeper.resume(wanted=wanted)
            case requests.Record(act):
                racing.follow(act, keeper.state)
                return keeper.record(act)
            case requests.Configure(settings):
                keeper.configure(settings)
            case requests.AddWord(category, word):
                keeper.add_word(category, word)
            case requests.Reseat(seats, prints, recalled):
                return keeper.reseat(seats, prints, recalled=recalled)
            case requests.Remember(player, agreed):
                return keeper.remember(player, agreed=agreed)
        return None

    def _get_ready(self, following: requests.Request | requests.Get | None) -> None:
        match following:
            case requests.Listen():
                self._room.tidy_hearing()
                self._listener.get_ready(following)
            case requests.Race():
                self._racing.show_barred(following)
                self._racing.get_ready()
                self._listener.get_ready(IN_A_RACE)
            case requests.HearCall():  # the race will open with no time to get ready
                self._racing.get_ready()
                self._listener.get_ready(IN_A_RACE)
                self._room.prepare(self._racing.calls.vocabulary)
            case requests.Get.SETUP:  # the first one loads the words
                self._perform(following)
