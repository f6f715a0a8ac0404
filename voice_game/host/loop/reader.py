"""Reading a Picto Rush list on the beat, with each word shown as it is heard."""

import threading
from functools import partial

from voice_game.audio.clock import frames
from voice_game.basics.errors import Complaint, Problem
from voice_game.events import Cleared, CountIn, Event, ListWord, Offered, Typed
from voice_game.host.dialogue.questions import YES
from voice_game.host.dialogue.requests import Interrupted, ReadList
from voice_game.host.loop.announcer import Announcer
from voice_game.host.loop.inputs import Inputs
from voice_game.host.loop.keeper import Keeper
from voice_game.speaking.reading import COUNTS, Reading, beat, lay_out, rehearse, silent_reading
from voice_game.words.entries import parse_entry


class _Spoilt(Exception):
    """A dropout has broken a word."""


class Reader:
    def __init__(self, keeper: Keeper, inputs: Inputs, announcer: Announcer) -> None:
        self._keeper, self._room, self._inputs, self._announcer = keeper, keeper.room, inputs, announcer
        self._yes_or_no = keeper.room.phrases.choices("yes", "no")
        self._skip: Interrupted | None = None  # while it waits for a yes

    def rehearse(self, request: ReadList) -> None:
        room = self._room
        if room.synthesiser and not room.stream.stalled and not request.beat:
            how = (room.synthesiser, self._as_spoken(request), request.pace, room.delivery.speed)
            threading.Thread(target=rehearse, args=how, daemon=True).start()

    def read(self, request: ReadList) -> str:
        room = self._room
        synthesiser = None if room.stream.stalled else room.synthesiser
        words = [""] * len(request.words) if request.beat else [parse_entry(line).name for line in request.words]
        spoken = [] if request.beat else self._as_spoken(request)
        if not synthesiser and not room.shows_lists and request.counts:  # the loudspeaker went while they got ready
            return "broken"
        markers, cued = self._keeper.settings.markers, request.cued
        try:
            if request.beat:
                reading = beat(len(words), request.pace, markers=markers, cued=cued)
            elif synthesiser:
                reading = lay_out(
                    synthesiser, spoken, request.pace, speed=room.delivery.speed, markers=markers, cued=cued
                )
            else:
                reading = silent_reading(words, request.pace)
        except Problem as problem:
            room.notify(Complaint(problem, "list"))
            return "unreadable"
        sound, onsets, slot, _ = reading
        pencils = request.counts and not request.numbered
        shows: list[tuple[int, Event]] = [
            (onsets[0] - frames(left), CountIn(left, pencils)) for left in range(COUNTS, 0, -1)
        ]
        shows += [(onsets[index], ListWord(index + 1, word)) for index, word in enumerate(words)]
        shows += [(onsets[-1] + slot, Cleared())]
        self._inputs.typists.open_prompt("reply")
        try:
            start = room.start(sound, " ".join(spoken))
            guard = partial(self._guard_the_list, reading) if request.counts else None
            self._announcer.wait_out(start, sound, shows, guard)
            return "doubted" if self._skip else "whole"
        except _Spoilt:
            room.hush()
            room.show(Cleared())
            return "broken"
        finally:
            self._ask_about(None)

    def _as_spoken(self, request: ReadList) -> list[str]:
        """The deck's spoken forms are for the recogniser alone."""
        entries, phrases = list(map(parse_entry, request.words)), self._room.phrases
        spoken = phrases.pronouncer.own_list(entries) if request.own else [entry.name for entry in entries]
        if request.numbered:
            spoken = [phrases.text("numbered_word", box=box, word=word) for box, word in enumerate(spoken, 1)]
        return list(map(phrases.pronouncer.aloud, spoken))

    def _guard_the_list(self, reading: Reading) -> None:
        """One block. A reading cannot stop and start, so "skip" is asked about on the screens while it goes on."""
        if any(reading.has_a_word_between(*dropout) for dropout in self._room.dropouts):
            raise _Spoilt
        try:
            self._inputs.step(over_host=True)
        except Interrupted as command:
            if command.command.name != "skip":
                raise
            self._ask_about(self._skip or command)
        while self._skip and (said := self._inputs.take(lambda line: not line.piped)):
            reply = isinstance(said, Typed) and self._yes_or_no.meaning(self._room.phrases.language.tokens(said.text))
            if reply == YES:
                raise self._skip
            if reply:
                self._ask_about(None)

    def _ask_about(self, skip: Interrupted | None) -> None:
        if skip is self._skip:
            return
        self._skip, replies = skip, tuple(texts[0] for texts in self._yes_or_no.wordings.values())
        self._inputs.typists.open_prompt("reply")
        self._room.show(Offered(replies, self._room.phrases.text("drop_list")) if skip else Offered())
