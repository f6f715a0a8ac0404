"""The doctor's checks of a room: noise, echo, level and a spoken word, all through the loop that a game uses."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np

from voice_game.audio.clock import BLOCK, RATE, Samples, frames
from voice_game.audio.stream import Stream
from voice_game.hearing.recogniser import Recogniser
from voice_game.hearing.utterance import Utterance
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.loop.room import Room
from voice_game.referee.choices import Choices, Meaning, reply_vocabulary
from voice_game.speaking.synthesiser import Synthesiser
from voice_game.storage.delivery import Delivery

# Rules of thumb, in decibels below full scale.
FLOOR = -100.0
NOISY = -35.0
FAINT = -45.0
CLEAR_BY = 15.0  # a voice over the noise
AUDIBLE_BY = 6.0  # the host over the noise
FULL_SCALE = 0.98
CLIPPED = 0.05  # of the samples in a block
CLIPPED_BLOCKS = 3
MISTAKEN = 0.25  # of the host's speech, taken for a player's
TRIES = 2
SETTLING = frames(1)  # Bluetooth and HDMI swallow what comes first
TAIL = frames(0.3)
LATE_ECHO = frames(1)
QUIET_TIME = frames(1.5)
REPLY_TIME = frames(8)

Grade = Literal["ok", "note", "fault"]


class Report:
    """Findings, shown as they are made, in the words of a language's doctor.toml."""

    def __init__(self, phrases: Phrases, show: Callable[[str], None]) -> None:
        self.phrases, self.show = phrases, show
        self.faults: list[str] = []
        self._wording = phrases.language.table("doctor")

    def text(self, key: str, **fields: object) -> str:
        return str(self._wording[key]).format(**fields)

    def add(self, grade: Grade, key: str, **fields: object) -> None:
        self.add_sentence(grade, self.text(key, **fields))

    def add_sentence(self, grade: Grade, sentence: str) -> None:
        if grade == "fault":
            if sentence in self.faults:
                return
            self.faults.append(sentence)
        self.show(self.text(grade, finding=sentence))

    def verdict(self) -> str:
        return self.text("unwell", count=len(self.faults)) if self.faults else self.text("well")


class _Meter:
    """A stream that notes how loud each block is. It keeps no sound."""

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self.has_microphone, self.has_loudspeaker = stream.has_microphone, stream.has_loudspeaker
        self.latency, self.stalled, self.backlog = stream.latency, False, 0
        self.levels: list[float] = []
        self.clipped: list[bool] = []

    def read(self) -> Samples:
        block = self._stream.read()
        self.stalled |= self._stream.stalled  # once is enough to spoil the measurements
        self.levels.append(max(FLOOR, 10 * float(np.log10(np.mean(block**2) + 1e-20))))
        self.clipped.append(bool(np.mean(np.abs(block) > FULL_SCALE) > CLIPPED))
        return block

    def play(self, sound: Samples) -> float:
        return self._stream.play(sound)

    def hush(self) -> None:
        self._stream.hush()

    def played_whole(self) -> bool:
        return self._stream.played_whole()


class _Spoken(NamedTuple):
    blocks: slice
    mistaken: float  # the share of it that the ear took for a player


class _Stalled(Exception):
    pass


class Doctor:
    """Every wait is a count of frames, and the clock runs on without devices, so each check ends."""

    def __init__(
        self,
        stream: Stream,
        recogniser: Recogniser | None,
        synthesiser: Synthesiser | None,
        delivery: Delivery,
        report: Report,
    ) -> None:
        self._meter, self._report, phrases = _Meter(stream), report, report.phrases
        self._room = Room(self._meter, phrases, synthesiser, recogniser, delivery=delivery)
        self._word = report.text("word")
        self._choices = Choices(phrases.language, {Meaning("word"): [self._word]})
        if self._room.ear:
            self._room.ear.listen_for(reply_vocabulary(phrases.language, self._choices.phrases, ()))

    def examine(self) -> None:
        """Ends by showing the verdict, and by saying it with the faults, for someone who cannot see the screen."""
        report = self._report
        try:
            if self._meter.has_microphone or self._room.synthesiser:
                self._wait(SETTLING)
            if self._meter.has_microphone:
                noise = self._check_noise()
                if self._room.ear and self._room.synthesiser:
                    self._check_echo(noise)
                self._check_player(noise)
            for sentence in [*report.faults, report.verdict()]:
                self._say(sentence)
        except _Stalled:
            report.add("fault", "stalled")
        report.show(report.verdict())

    def _check_noise(self) -> float:
        self._prompt(self._report.text("be_quiet"))
        noise = float(np.median(self._meter.levels[self._wait(QUIET_TIME)]))
        if noise > NOISY:
            self._report.add("fault", "noisy", level=round(noise))
        elif noise > FLOOR:
            self._report.add("ok", "quiet", level=round(noise))
        else:  # some microphones give zeros whenever the room is quiet, so the word decides
            self._report.add("note", "no_noise")
        return noise

    def _check_echo(self, noise: float) -> None:
        """The canceller has learnt from the first prompt. A dropout makes it start again, hence a second try."""
        for _ in range(TRIES):
            speech = self._prompt(self._report.text("echo_test"))
            mistaken = max(speech.mistaken, self._late_echo())
            if mistaken < MISTAKEN:
                break
        if not self._meter.played_whole():
            self._report.add("note", "dropouts")
        if mistaken >= MISTAKEN:
            self._report.add("fault", "echo")
        elif np.percentile(self._meter.levels[speech.blocks], 75) < noise + AUDIBLE_BY:
            self._report.add("note", "no_echo")
        else:
            self._report.add("ok", "echo_removed", milliseconds=round(1000 * self._room.round_trip / RATE))

    def _late_echo(self) -> float:
        """The share of the time after a line that is taken for a player, as an echo too late to cancel would be."""
        ear, heard = self._room.ear, 0
        for _ in range(LATE_ECHO // BLOCK):
            self._step()
            heard += bool(ear and ear.speaking_since is not None)
        return heard * BLOCK / LATE_ECHO

    def _check_player(self, noise: float) -> None:
        for attempt in range(TRIES):
            self._prompt(self._report.text("say_again" if attempt else "say_word", word=self._word))
            first = len(self._meter.levels)
            understood = self._hears_word()
            loudest = max(self._meter.levels[first:])
            if understood or (not self._room.ear and loudest > noise + CLEAR_BY):
                break
        level = round(loudest)
        if loudest <= FLOOR:
            self._report.add("fault", "muted")
            return
        if sum(self._meter.clipped[first:]) >= CLIPPED_BLOCKS:
            self._report.add("fault", "clipped")
        elif loudest < FAINT or loudest < noise + CLEAR_BY:
            self._report.add("fault", "faint", level=level)
        else:
            self._report.add("ok", "level", level=level)
        if self._room.ear:
            self._report.add("ok" if understood else "fault", "heard" if understood else "not_heard", word=self._word)

    def _hears_word(self) -> bool:
        return any(self._choices.heard(said) for _ in range(REPLY_TIME // BLOCK) for said in self._step())

    def _prompt(self, text: str) -> _Spoken:
        self._report.show(text)
        return self._say(text)

    def _say(self, text: str) -> _Spoken:
        """Returns once its echo has come back."""
        room, first, mistaken = self._room, len(self._meter.levels), 0
        sound = room.voice(text)
        if not len(sound):
            return _Spoken(slice(first), 0)
        start = room.start(sound)
        while room.now < start + len(sound) + room.round_trip + TAIL:
            self._step()
            mistaken += bool(room.ear and room.ear.speaking_since is not None)
        return _Spoken(slice(start // BLOCK, None), mistaken * BLOCK / len(sound))

    def _wait(self, length: int) -> slice:
        for _ in range(length // BLOCK):
            self._step()
        return slice(-(length // BLOCK), None)

    def _step(self) -> list[Utterance]:
        inputs = self._room.step()
        if self._meter.stalled:
            raise _Stalled
        return [each for each in inputs if isinstance(each, Utterance)]
