"""The doctor's checks of a room: noise, echo, level and a spoken word, all through the loop that a game uses."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

import numpy as np

from voice_game.audio.clock import BLOCK, RATE, Samples, frames
from voice_game.audio.stream import Stream
from voice_game.basics.errors import Complaint, Problem
from voice_game.hearing.recogniser import Recogniser
from voice_game.hearing.spectra import decibels
from voice_game.hearing.utterance import Utterance
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.loop.room import Room
from voice_game.referee.choices import Choices, Meaning, reply_vocabulary
from voice_game.speaking.synthesiser import Synthesiser
from voice_game.storage.delivery import Delivery

# Rules of thumb. Levels are in decibels below full scale.
SILENT = -100.0
NOISY = -35.0
FAINT = -45.0
CLEAR_BY = 15.0  # how far a player's voice should be above the noise
AUDIBLE_BY = 6.0  # if the host is less than this above the noise, the microphone does not hear it
FULL_SCALE = 0.98
CLIPPED_SHARE = 0.05  # a block is clipped when more of its samples than this are at full scale
CLIPPED_BLOCKS = 3  # this many are a fault
MISTAKEN_SHARE = 0.25  # echo is a fault when this share of the host's speech is taken for a player's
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
        self.findings: list[str] = []  # by their keys and figures alone, for a bug report
        self._wording = phrases.language.table("doctor")

    def text(self, key: str, **fields: object) -> str:
        return str(self._wording[key]).format(**fields)

    def add(self, grade: Grade, key: str, **fields: object) -> None:
        figures = (str(value) for value in fields.values() if isinstance(value, int) or value == fields.get("role"))
        self._add(grade, " ".join([key, *figures]), self.text(key, **fields))

    def add_fault(self, notice: Complaint | Problem | str) -> None:
        reason = notice.reason if isinstance(notice, Complaint) else notice
        kind = getattr(reason, "kind", "") or getattr(notice, "kind", "") or "devices"
        library = reason.facts.get("library", "") if isinstance(reason, Problem) else ""
        self._add("fault", f"{kind} {library}".strip(), self.phrases.notice(notice))

    def _add(self, grade: Grade, finding: str, sentence: str) -> None:
        if grade == "fault":
            if sentence in self.faults:
                return
            self.faults.append(sentence)
        self.findings.append(f"{grade}: {finding}")
        self.show(self.text(grade, finding=sentence))

    def verdict(self) -> str:
        return self.text("unwell", count=len(self.faults)) if self.faults else self.text("well")


class _Stalled(Exception):
    """The devices stopped, which spoils every measurement."""


class _Meter:
    """Wraps a stream, and notes how loud each block is. It keeps no sound."""

    backlog = 0  # so that the ear never skips work to catch up

    def __init__(self, stream: Stream) -> None:
        self._stream = stream
        self.levels: list[float] = []
        self.clipped: list[bool] = []

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def read(self) -> Samples:
        block = self._stream.read()
        if self._stream.stalled:
            raise _Stalled
        self.levels.append(max(SILENT, float(decibels(block.mean(axis=1))[0])))
        self.clipped.append(bool(np.mean(np.abs(block) > FULL_SCALE) > CLIPPED_SHARE))
        return block


class _Spoken(NamedTuple):
    blocks: slice  # where it lies in the meter's lists
    mistaken: float  # the share of it that the ear took for a player


class Doctor:
    """No check can wait for ever: waits are counted in frames, and frames go on passing even without devices."""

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
        self._heard_player: list[bool] = []  # for each block, whether the ear thought that a player was speaking
        self._word = report.text("word")
        self._choices = Choices(phrases.language, {Meaning("word"): [self._word]})
        if self._room.ear:
            self._room.ear.listen_for(reply_vocabulary(self._choices))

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
        elif noise > SILENT:
            self._report.add("ok", "quiet", level=round(noise))
        else:  # some microphones give zeros whenever the room is quiet, so only the spoken word can tell
            self._report.add("note", "no_noise")
        return noise

    def _check_echo(self, noise: float) -> None:
        """The echo canceller has learnt the room from the first prompt. A dropout resets it, hence a second try."""
        for _ in range(TRIES):
            speech = self._prompt(self._report.text("echo_test"))
            afterwards = self._heard_player[self._wait(LATE_ECHO)]  # an echo too late to be cancelled shows up here
            mistaken = max(speech.mistaken, sum(afterwards) * BLOCK / LATE_ECHO)
            if mistaken < MISTAKEN_SHARE:
                break
        if self._meter.dropouts:
            self._report.add("note", "dropouts")
        if mistaken >= MISTAKEN_SHARE:
            self._report.add("fault", "echo")
        elif np.percentile(self._meter.levels[speech.blocks], 75) < noise + AUDIBLE_BY:
            self._report.add("note", "no_echo")
        else:
            self._report.add("ok", "echo_removed", milliseconds=round(1000 * self._room.round_trip / RATE))

    def _check_player(self, noise: float) -> None:
        for attempt in range(TRIES):
            self._prompt(self._report.text("say_again" if attempt else "say_word", word=self._word))
            first = len(self._meter.levels)
            understood = self._hears_word()
            loudest = max(self._meter.levels[first:])
            if understood or (not self._room.ear and loudest > noise + CLEAR_BY):
                break
        level = round(loudest)
        if loudest <= SILENT:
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
        room, first = self._room, len(self._meter.levels)
        sound = room.clip(text)
        if not len(sound):
            return _Spoken(slice(first), 0)
        start = room.start(sound)
        while room.now < start + len(sound) + room.round_trip + TAIL:
            self._step()
        return _Spoken(slice(start // BLOCK, None), sum(self._heard_player[first:]) * BLOCK / len(sound))

    def _wait(self, length: int) -> slice:
        """Returns where those blocks lie in the meter's lists."""
        for _ in range(length // BLOCK):
            self._step()
        return slice(-(length // BLOCK), None)

    def _step(self) -> list[Utterance]:
        ear, inputs = self._room.ear, self._room.step()
        self._heard_player.append(bool(ear and ear.speaking_since is not None))
        return [each for each in inputs if isinstance(each, Utterance)]
