"""A table of scripted players round the real host, in the array-backed room.

A script is a generator. It yields the name of the host's phrase (or the kind of event) that it waits for, gets that
event back, and then speaks or types. The players give their voices when asked to, and do nothing else by themselves.
If the host has to ask who spoke, or for a word again, and the script does not wait for that, the test fails.
"""

from dataclasses import dataclass, field

import numpy as np
from parts import VOICES

from voice_game.audio.clock import BLOCK, frames, silence
from voice_game.audio.twin import Twin
from voice_game.bots.stacked import stacked
from voice_game.events import Called, Line, ListWord, Press, Typed
from voice_game.games.settings import Settings
from voice_game.games.texto import Call
from voice_game.hearing.voices import Voices
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.evening import Evening
from voice_game.host.loop.driver import Driver
from voice_game.host.loop.keeper import Keeper
from voice_game.host.loop.room import Room
from voice_game.host.players.seats import Seats

FAILURES_TO_HEAR = ("more_voice", "who_said", "say_your_name", "whose_word", "you_were_first", "say_it_again")
LONGEST_WAIT = frames(150)
ANA, BEN, CLEO, DEV = range(4)
NAMES = ["Ana", "Ben", "Cleo", "Dev"]


def vote(p, *ballots):
    for seat, ballot in enumerate(ballots):
        yield "your_vote"
        p.say(seat, ballot)


def win(p, seat):
    yield Called
    p.say(seat, p.answer())
    yield {"won", "won_more"}


class ScriptEnded(Exception):
    pass


class WatchedTwin(Twin):
    deadline = LONGEST_WAIT
    ended = False
    later = None  # what a player does at each frame
    background = None  # a sound that goes round and round

    def read(self):
        if self.ended:
            raise ScriptEnded
        for frame in [frame for frame in self.later or () if frame <= self.now]:
            self.later.pop(frame)()
        if self.background is not None and self.now % len(self.background) < BLOCK:
            self.make(self.background)
        assert self.now < self.deadline, "the host never said what the script waits for"
        return super().read()


@dataclass
class Party:
    """With a recogniser and a synthesiser it is played by voice; without, at the keyboard."""

    lexicon: object
    synthesiser: object = None
    recogniser: object = None
    voice_model: object = None
    echo: object = None
    events: list = field(default_factory=list)

    def __post_init__(self):
        self.twin = WatchedTwin(self.echo)
        self.twin.has_microphone = bool(self.recogniser)
        self.phrases = Phrases(self.lexicon.language)
        self.room = Room(self.twin, self.phrases, self.synthesiser, self.recogniser, Voices(self.voice_model))
        self.room.screens.append(self)
        self.keeper = Keeper(self.room, lambda: (self.lexicon, []))
        self._awaited = None
        self.drawings = {}
        self.times = []
        self.call = None

    def play(
        self,
        script,
        game="texto",
        players=2,
        calls="",
        journal=None,
        seed=1,
        offer=False,
        quick=False,
        past=None,
        **settings,
    ):
        """`calls` are animals' letters. `players` is a number, a list of names, or 0 to have the host ask."""
        self.names = NAMES[:players] if isinstance(players, int) else players
        keeper = self.keeper
        keeper.settings = Settings(**{"cards": len(calls) + 1} if calls else {}, **settings)
        keeper.seats, keeper.seed, keeper.unfinished = Seats(quick=quick), seed, journal
        if calls:
            keeper.games = stacked([Call("animal", letter) for letter in calls])
        self._script = script(self)
        self._awaited = next(self._script)
        try:
            Driver(keeper).host(Evening(game, list(self.names), offer, past=past).talk())
        except ScriptEnded:
            pass
        finally:
            print("\n".join(self.transcript))
        assert self.twin.ended, f"the evening ended while the script waited for {self._awaited}"
        return self

    def show(self, event):
        self.events.append(event)
        self.times.append(self.room.now)
        if isinstance(event, ListWord):
            self.drawings[event.box] = event.word
        if isinstance(event, Called):
            self.call = event
        name = event.phrase if isinstance(event, Line) else type(event)
        if not self.twin.ended and (
            name == self._awaited or (isinstance(self._awaited, set) and name in self._awaited)
        ):
            self.twin.deadline = self.twin.now + LONGEST_WAIT
            try:
                self._awaited = self._script.send(event)
            except StopIteration:
                self.twin.ended = True
        elif isinstance(event, Line) and self.recogniser and not self.twin.ended:
            self._unscripted(event)

    def _unscripted(self, line):
        assert line.phrase not in FAILURES_TO_HEAR, f"the host had to ask: {line.text}"
        if line.phrase in ("give_voice", "give_voice_if_right", "give_voice_too"):
            self.warm_up(next(seat for seat, name in enumerate(self.names) if name in line.text))

    def clip(self, seat, text, speed=0.95):
        return 0.5 * self.synthesiser.clip(text, speed, VOICES[seat])

    def say(self, seat, text, after=0.4):
        """Once the host has finished. At the keyboard, the player's key and then the text."""
        if self.recogniser:
            self.twin.speak(self.clip(seat, text), frames(after))
        else:
            self.type(text, seat)

    def warm_up(self, seat):
        countdown, shout = ", ".join(self.phrases.numbers[5:0:-1]), self.phrases.wordings("shout")[0]
        parts = [self.clip(seat, countdown), silence(frames(0.3)), 1.8 * self.clip(seat, f"{shout}!")]
        self.twin.speak(np.concatenate(parts), frames(0.3))

    def type(self, text, seat=None):
        self.room.inbox.put(Typed(text, None if seat is None else seat + 1))

    def press(self, seat):
        self.room.inbox.put(Press(seat + 1))

    def answer(self):
        """A well-known word that fits the call, and that nobody has used."""
        used = {self.lexicon.language.tokens(turn.ruled.word or "") for turn in self.state.turns}
        senses = self.lexicon.senses[self.call.category]
        fitting = (s for s in senses if s.letters == self.call.letter and s.entry.level and s.form == s.entry.forms[0])
        return next(s.form.written for s in fitting if s.said not in used and s.form.written not in self.names)

    @property
    def journal(self):
        return self.keeper.journal

    @property
    def state(self):
        return self.journal.state

    @property
    def scores(self):
        return list(self.state.scores.values())

    @property
    def transcript(self):
        return [event.text for event in self.events if hasattr(event, "text")]

    @property
    def said(self):
        return [event.phrase for event in self.events if isinstance(event, Line)]
