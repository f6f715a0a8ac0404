"""Everything that the host plays, with each caption shown as its sound leaves the loudspeaker."""

import re
from collections import deque
from collections.abc import Callable, Sequence

import numpy as np

from voice_game.audio.clock import BLOCK, Samples, frames, silence
from voice_game.events import Event, KeyUse, Line
from voice_game.host.dialogue.requests import Listen, Race, Say, remark
from voice_game.host.dialogue.understanding import vocabulary_over_the_host
from voice_game.host.loop.inputs import Inputs
from voice_game.host.loop.keeper import Keeper

RIVALS_VOICE = "m7"  # one of espeak's variants, or another of the system's voices
OPENING_SENTENCES = re.compile(r"(.{25,}?[.!?]) (?=.{25})")  # Piper garbles anything very short
FULL_STOP = frames(0.25)
DRAWING_A_CARD = frames(0.03)  # what a page takes, beyond a caption


def _key_use(say: Say) -> KeyUse:
    if isinstance(say.then, Listen):
        return say.then.keys
    return "race" if isinstance(say.then, Race) else "reply"


class Announcer:
    def __init__(self, keeper: Keeper, inputs: Inputs) -> None:
        self._keeper, self._room, self._inputs = keeper, keeper.room, inputs
        self._question: tuple[Say, Line] | None = None  # the latest line that was not an aside
        self.ended_at = 0  # when the latest line that it waited for had been heard

    def say(self, say: Say, meanwhile: Callable[[], object] = lambda: None) -> None:
        for fault in self._room.take_new_faults() if say.wait and not say.unsaid else ():  # never over an open race
            self.say(remark(fault))
        line = self._question[1] if self._question and self._is_asked_again(say) else self._line(say)
        if not say.aside:
            self._question, self._inputs.asked_at = (say, line), self._room.now
            if not say.same_prompt:
                self._inputs.typists.open_prompt(_key_use(say))
        if not say.unsaid:
            self._speak(line, say, meanwhile)
            return
        for event in filter(None, (line, say.reveal)):
            self._room.show(event)

    def rehearse(self, say: Say) -> None:
        text = self._room.phrases.next_text(say.phrase, **self._keeper.seats.as_called(say.fields))
        self._room.rehearse(text, brisk=not self._keeper.settings.young)

    def repeat(self, *, wait: bool) -> None:
        if self._question:
            say, line = self._question
            parts = [self._line(part) for part in say.in_full] or [line]
            whole = Line(parts[0].phrase, " ".join(part.text for part in parts), parts[0].secret)
            self._speak(whole, Say(whole.phrase, say.fields, wait=wait))

    def play(self, sound: Samples, *, wait: bool) -> None:
        start = self._room.start(sound)
        if wait:
            self.wait_out(start, sound)

    def _is_asked_again(self, say: Say) -> bool:
        """Then it keeps its wording."""
        return bool(self._question and say == self._question[0].but(same_prompt=True))

    def _line(self, say: Say) -> Line:
        text = self._room.phrases.text(say.phrase, **self._keeper.seats.as_called(say.fields))
        return Line(say.phrase, text, say.secret)

    def _with_spoken_form(self, text: str, word: object) -> str:
        """A table's own word is said as its list says."""
        if not isinstance(word, str) or not (spoken := self._keeper.spoken_form(word)):
            return text
        return re.sub(rf"(?<!\w){re.escape(word)}(?!\w)", lambda _: spoken, text, flags=re.IGNORECASE)

    def _speak(self, line: Line, say: Say, meanwhile: Callable[[], object] = lambda: None) -> None:
        spoken = self._with_spoken_form(line.text, say.fields.get("word"))
        rest = spoken
        if say.by_the_rival:
            caption = self._room.phrases.label("heard_from", player=self._keeper.seats.rival, text=line.text)
            line, sound = Line(line.phrase, caption, line.secret), self._room.clip(spoken, variant=RIVALS_VOICE)
        else:
            rest = self._begin_a_long_line(spoken)
            sound = self._room.clip(rest, brisk=not self._keeper.settings.young)
        start, ends = self._room.start(sound, rest), len(sound) - DRAWING_A_CARD
        shows = [(ends, line), (ends, say.reveal)] if say.reveal else [(0, line)]
        if not say.reveal and (say.then or not say.wait or rest != spoken):  # now, as `meanwhile` may be slow
            self._room.show(shows.pop()[1])
        meanwhile()
        if say.wait:
            self.wait_out(start, sound, shows)
            self.ended_at = self._room.now

    def _begin_a_long_line(self, text: str) -> str:
        """A slow voice says the first sentences while it makes the rest, which is given back."""
        room = self._room
        while room.synthesiser and room.synthesiser.is_slow and (opening := OPENING_SENTENCES.match(text)):
            sound = room.clip(opening[1], brisk=not self._keeper.settings.young)
            room.start(np.append(sound, silence(FULL_STOP)), opening[1])
            text = text[opening.end() :]
        return text

    def wait_out(
        self,
        start: int,
        sound: Samples,
        shows: Sequence[tuple[int, Event]] = (),
        step: Callable[[], None] | None = None,
    ) -> None:
        """Until the sound's end is heard. Each event is shown at its frame of the sound."""
        room, to_show = self._room, deque(shows)
        if room.ear:
            room.ear.listen_for(vocabulary_over_the_host(room.phrases), hurried=False)
        while len(sound) and room.now < start + len(sound) + room.round_trip:
            # Rounded down to a block, since a screen takes time to draw.
            while to_show and room.now + BLOCK > start + to_show[0][0] + room.round_trip // 2:
                room.show(to_show.popleft()[1])
            if step:
                step()
            else:
                self._inputs.step(over_host=True)
        for _, event in to_show:
            room.show(event)
