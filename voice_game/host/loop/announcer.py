"""Everything that the host plays, with each caption shown as its sound leaves the loudspeaker."""

import threading
from collections import deque
from collections.abc import Callable, Sequence

from voice_game.audio.clock import BLOCK, Samples, frames
from voice_game.basics.errors import Complaint, Problem
from voice_game.events import Cleared, CountIn, Event, Line, ListWord
from voice_game.host.dialogue.requests import ReadList, Say, remark
from voice_game.host.dialogue.understanding import vocabulary_over_the_host
from voice_game.host.loop.inputs import Inputs
from voice_game.host.loop.keeper import Keeper
from voice_game.speaking.reading import COUNTS, lay_out, rehearse, silent_reading
from voice_game.words.entries import parse_entry

DRAWING_A_CARD = frames(0.03)  # what a page takes, beyond a caption


class Announcer:
    def __init__(self, keeper: Keeper, inputs: Inputs) -> None:
        self._keeper, self._room, self._inputs = keeper, keeper.room, inputs
        self._question: tuple[Say, Line] | None = None  # the latest line that was not an aside
        self._told_of_disk = False
        self.ended_at = 0  # when the latest line that it waited for had been heard

    def say(self, say: Say, meanwhile: Callable[[], object] = lambda: None) -> None:
        if self._keeper.disk_refused and not self._told_of_disk:
            self._told_of_disk = True
            self.say(remark("disk_refused"))
        # A question that is asked again keeps its wording.
        line = self._question[1] if self._question and self._question[0] is say else self._line(say)
        if not say.aside:
            self._question, self._inputs.asked_at = (say, line), self._room.now
        self._speak(line, say, meanwhile)

    def repeat(self, *, wait: bool) -> None:
        if self._question:
            say, line = self._question
            parts = [self._line(part) for part in say.in_full] or [line]
            whole = Line(parts[0].phrase, " ".join(part.text for part in parts), parts[0].secret)
            self._speak(whole, Say(whole.phrase, wait=wait))

    def read(self, request: ReadList) -> str:
        room, synthesiser = self._room, self._room.synthesiser
        words = spoken = [parse_entry(word).name for word in request.words]
        if request.numbered:
            spoken = [room.phrases.text("numbered_word", box=box, word=word) for box, word in enumerate(words, 1)]
        if request.rehearsal:
            if synthesiser:
                threading.Thread(target=rehearse, args=(synthesiser, spoken, request.pace), daemon=True).start()
            return "whole"
        try:
            if synthesiser:
                sound, onsets, slot = lay_out(synthesiser, spoken, request.pace, markers=self._keeper.settings.markers)
            else:
                sound, onsets, slot = silent_reading(words, request.pace)
        except Problem as problem:
            room.notify(Complaint(problem, "list"))
            return "unreadable"
        shows: list[tuple[int, Event]] = [(onsets[0] - frames(left), CountIn(left)) for left in range(COUNTS, 0, -1)]
        shows += [(onsets[index], ListWord(index + 1, word)) for index, word in enumerate(words)]
        self._wait_out(room.start(sound, " ".join(spoken)), sound, [*shows, (onsets[-1] + slot, Cleared())])
        return "whole" if room.stream.played_whole() else "broken"

    def play(self, sound: Samples, *, wait: bool) -> None:
        start = self._room.start(sound)
        if wait:
            self._wait_out(start, sound)

    def _line(self, say: Say) -> Line:
        fields = dict(say.fields)
        if isinstance(player := fields.get("player"), str):
            fields["player"] = self._keeper.seats.name(player)
        return Line(say.phrase, self._room.phrases.text(say.phrase, **fields), say.secret)

    def _speak(self, line: Line, say: Say, meanwhile: Callable[[], object] = lambda: None) -> None:
        self._inputs.hand, self._inputs.has_floor = None, False
        sound = self._room.clip(line.text, brisk=not self._keeper.settings.young)
        start, ends = self._room.start(sound, line.text), len(sound) - DRAWING_A_CARD
        shows = [(ends, line), (ends, say.reveal)] if say.reveal else [(0, line)]
        if not say.reveal and (say.then or not say.wait):  # show it now, since `meanwhile` may be slow
            self._room.show(shows.pop()[1])
        meanwhile()
        if say.wait:
            self._wait_out(start, sound, shows)
            self.ended_at = self._room.now

    def _wait_out(self, start: int, sound: Samples, shows: Sequence[tuple[int, Event]] = ()) -> None:
        """Until the sound's end is heard. Each event is shown at its frame of the sound."""
        room, to_show = self._room, deque(shows)
        if room.ear:
            room.ear.listen_for(vocabulary_over_the_host(room.phrases), hurried=False)
        while len(sound) and room.now < start + len(sound) + room.round_trip:
            # Rounded down to a block, since a screen takes time to draw.
            while to_show and room.now + BLOCK > start + to_show[0][0] + room.round_trip // 2:
                room.show(to_show.popleft()[1])
            self._inputs.step(over_host=True)
        for _, event in to_show:
            room.show(event)
