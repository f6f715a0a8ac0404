"""A table of scripted players round the real host, in the array-backed room.

A script is a generator. It yields the name of the host's phrase (or the kind of event) that it waits for, gets that
event back, and then speaks or types. A player who is not heard, or is asked who spoke, tries again by
themselves, and each time counts against the test (`retries.py`).
"""

from dataclasses import dataclass, field

import numpy as np
from parts import VOICES
from retries import retry

from voice_game.audio.clock import BLOCK, frames, silence
from voice_game.audio.twin import Twin
from voice_game.events import Called, Line, ListWord, Press, Typed
from voice_game.games.texto import Call
from voice_game.hearing.ear import Ear
from voice_game.hearing.voices import Voices
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.evening import Evening
from voice_game.host.loop.room import Room
from voice_game.host.seating import Seating
from voice_game.host.settings import Settings
from voice_game.host.table import Table

LONGEST_WAIT = frames(150)
ANA, BEN, CLEO, DEV = range(4)
NAMES = ["Ana", "Ben", "Cleo", "Dev"]


class ScriptEnded(Exception):
    pass


class WatchedTwin(Twin):
    deadline = LONGEST_WAIT
    ended = False
    unanswered = ()  # (text, sound): what a player says again, a little differently, while the host does not react
    repeats_at = 0
    background = None  # a sound that goes round and round

    def read(self):
        if self.ended:
            raise ScriptEnded
        if self.unanswered and (self._cued or self.now < self._quiet_at):
            due = max((len(sound) + after for sound, after in self._cued), default=0)
            self.repeats_at = self.now + due + frames(1.5)
        elif self.unanswered and self.now > self.repeats_at:
            text, sound = self.unanswered.pop(0)
            retry(f'"{text}" got no reply')
            self.repeats_at = self.now + len(sound) + frames(1.5)
            self.make(sound)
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
        voices = Voices(self.voice_model)
        self.room = Room(self.twin, self.recogniser and Ear(self.recogniser, voices), self.synthesiser, [self])
        self.phrases = Phrases(self.lexicon.language)
        self.table = Table(self.room, self.phrases, Seating(voices), self.recogniser, lambda: self.lexicon)
        self.drawings = {}
        self.times = []
        self.call = None
        self._latest = (ANA, "")

    def play(self, script, game="texto", players=2, calls="", journal=None, seed=1, offer=False, **settings):
        """`calls` are animals' letters. `players` is a number, a list of names, or 0 to have the host ask."""
        self.names = NAMES[:players] if isinstance(players, int) else players
        self.table.settings = Settings(**{"cards": len(calls) + 1} if calls else {}, **settings)
        self.table.stacked = tuple(Call("animal", letter) for letter in calls)
        self.evening = Evening(self.table, seed, game, list(self.names), journal, offer)
        self._script = script(self)
        self._awaited = next(self._script)
        try:
            self.evening.run()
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
        if isinstance(event, Line):
            self.twin.unanswered = ()
        name = event.phrase if isinstance(event, Line) else type(event)
        if not self.twin.ended and (
            name == self._awaited or (isinstance(self._awaited, set) and name in self._awaited)
        ):
            self.twin.deadline = self.twin.now + LONGEST_WAIT
            try:
                self._awaited = self._script.send(event)
            except StopIteration:
                self.twin.ended = True
        elif isinstance(event, Line) and self.recogniser:
            self._oblige(event)

    def _oblige(self, line):
        seat, word = self._latest
        named = next((index for index, name in enumerate(self.names) if name in line.text), seat)
        if line.phrase in ("give_voice", "give_voice_if_right"):
            self.warm_up(named)
        elif line.phrase == "more_voice":
            retry(line.text)
            self.warm_up(seat)
        elif line.phrase in ("who_said", "say_your_name", "whose_word", "whose_answer"):
            retry(line.text)
            self.say(seat, self.table.seating.name(self.table.seating.with_key(seat + 1)))
        elif line.phrase in ("you_were_first", "say_it_again"):
            retry(line.text)
            self.say(named, word)

    def clip(self, seat, text, speed=0.95):
        return 0.5 * self.synthesiser.clip(text, speed, VOICES[seat])

    def say(self, seat, text, after=0.4, once=False):
        """Once the host has finished. At the keyboard, the player's key and then the text."""
        self._latest = (seat, text)
        if self.recogniser:
            self.twin.speak(self.clip(seat, text), frames(after))
            self.twin.unanswered = [] if once else [(text, self.clip(seat, text, speed)) for speed in (0.8, 1.1)]
        else:
            self.type(text, seat)

    def warm_up(self, seat):
        self._latest = (seat, "")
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
    def state(self):
        return self.evening.journal.state

    @property
    def scores(self):
        return list(self.state.scores.values())

    @property
    def transcript(self):
        return [event.text for event in self.events if hasattr(event, "text")]

    @property
    def said(self):
        return [event.phrase for event in self.events if isinstance(event, Line)]
