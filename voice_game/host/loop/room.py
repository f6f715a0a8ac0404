"""The one loop: take a block, take the host's own sound out of it, hear it, and collect what the screens have sent."""

import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from queue import Queue
from threading import Thread

import numpy as np
from msgspec.structs import replace

from voice_game.audio.clock import BLOCK, Samples, frames, silence
from voice_game.audio.dropouts import Dropout
from voice_game.audio.echo import EchoCanceller
from voice_game.audio.stream import Mixdown, Stream
from voice_game.basics.errors import Complaint, Problem
from voice_game.events import Event, FromScreen, KeysEnded, Loudness, Notice, Press, Screen, Typed, Typing
from voice_game.hearing.bell import BellListener
from voice_game.hearing.ear import Ear
from voice_game.hearing.recogniser import Recogniser
from voice_game.hearing.spectra import decibels
from voice_game.hearing.utterance import Unheard, Utterance, Vocabulary
from voice_game.hearing.voices import Voices
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.dialogue.understanding import BellStruck, Input
from voice_game.speaking.pauses import with_short_pauses
from voice_game.speaking.synthesiser import Mute, Synthesiser
from voice_game.storage.delivery import Delivery
from voice_game.words.folding import Tokens

ECHO_TAIL = frames(0.3)
BRISK = 1.2  # times the speed at which the host speaks to young children
SHORT_LINE = 70  # characters: a longer one needs its pauses
INBOX_SIZE = 256
MUTED_AFTER = frames(3)  # of exact zeros
HISSING_FOR = frames(20)  # without them, before: some microphones give zeros whenever the room is quiet
LONGEST_TAPE = frames(120)
ONLY_ZEROS = {"darwin": "only_zeros_macos", "win32": "only_zeros_windows"}  # the lines that say where to allow it
METER_EVERY = 3 * BLOCK
METER_FLOOR = -60  # decibels below full scale; each tenth of the meter is 5 more


class Inbox(Queue[FromScreen]):
    """A key is timed as it is pressed. The loop may be behind, and would otherwise put it before earlier speech."""

    def __init__(self, clock: Callable[[], int]) -> None:
        super().__init__(INBOX_SIZE)
        self._clock = clock

    def _put(self, sent: FromScreen) -> None:
        self.queue.append(replace(sent, frame=self._clock()) if not isinstance(sent, KeysEnded) else sent)

    def has_due(self, now: int) -> bool:
        return bool(self.queue) and getattr(self.queue[0], "frame", 0) <= now


class Room:
    def __init__(
        self,
        stream: Stream,
        phrases: Phrases,
        synthesiser: Synthesiser | None = None,
        recogniser: Recogniser | None = None,
        voices: Voices | None = None,
        delivery: Delivery | None = None,
    ) -> None:
        self.stream, self.delivery = stream, delivery or Delivery()
        self.phrases = copy(phrases)  # the screens share it, and its wording follows the hearing
        self.listen_with(recogniser, voices or Voices(None))
        self.synthesiser = synthesiser if stream.has_loudspeaker else None
        self.screens: list[Screen] = []
        self.inbox = Inbox(lambda: self.now + stream.backlog + BLOCK)
        self.now = 0
        self.heard_at = 0  # when anyone last spoke, typed or pressed a key
        self.keys_ended = False
        self._faults: set[str] = set()
        self._owned_up_to: set[str] = set()
        self.shows_lists = True  # whether any screen may show a Picto list
        self.has_page = False  # whose keys go on when the terminal's have ended
        self.tape: deque[Samples] | None = None  # the latest blocks, only while turns are being recorded
        self._echo = EchoCanceller(stream.latency)
        self._echo_lost_at = -1
        self._played, self._bell = Mixdown(), BellListener()
        self._loudness: Loudness | None = None
        self._quiet_at = 0  # when the host's last sound ends
        self._waited = 0  # the silence that went in front of it, while the one before ended
        self._saying: set[str] = set()  # its words, and those of any sound that it follows
        self._last_zeros = self._last_hiss = self._longest_hiss = 0

    def listen_with(self, recogniser: Recogniser | None, voices: Voices) -> None:
        """Before the first step. The models can thus load while the host is saying hello."""
        self.recogniser, self.voices = recogniser, voices
        self.ear = Ear(recogniser, voices, self.stream) if recogniser and self.stream.has_microphone else None
        self.phrases.word_for(microphone=bool(self.ear))

    def show(self, event: Event) -> None:
        for screen in self.screens:
            screen.show(event)

    def notify(self, sentence: Complaint | Problem | str) -> None:
        self.show(Notice(self.phrases.notice(sentence)))

    def note_fault(self, phrase: str) -> None:
        """The host says this line before its next one, but only once an evening."""
        self._faults.add(phrase)

    def take_new_faults(self) -> list[str]:
        faults = self._faults | (self.synthesiser.faults if self.synthesiser else set())
        new, self._owned_up_to = faults - self._owned_up_to, self._owned_up_to | faults
        return sorted(new)

    def check_for_zeros(self) -> None:
        """After a prompt. Where the microphone is not allowed, it gives exact zeros from the start, and no error."""
        if self.ear and not self._last_hiss and not self.stream.stalled and self.now > MUTED_AFTER:
            self.note_fault(ONLY_ZEROS.get(sys.platform, "only_zeros"))

    @property
    def round_trip(self) -> int:
        return self._echo.round_trip

    @property
    def way_back(self) -> int:
        """At most how long before the loop hears a sound the screens have shown it."""
        return self.round_trip // 2 + 2 * BLOCK if self.synthesiser else 0

    @property
    def trouble(self) -> str | None:
        """The name of the phrase that says what is wrong with the devices."""
        if self.stream.stalled:
            return "device_stalled"
        muted = self._longest_hiss > HISSING_FOR and self._last_zeros - self._last_hiss > MUTED_AFTER
        return "microphone_muted" if muted else None

    @property
    def dropouts(self) -> list[Dropout]:
        """Of the latest sound."""
        return [Dropout(start - self._waited, end - self._waited) for start, end in self.stream.dropouts]

    @property
    def is_speaking(self) -> bool:
        return bool(self._saying) and self.now < self._quiet_at

    def can_hear(self, words: Tokens) -> bool:
        return self.recogniser is None or self.recogniser.can_hear(words)

    def prepare(self, vocabulary: Vocabulary | None) -> None:
        if self.recogniser and self.ear:
            self.recogniser.prepare(vocabulary)

    def tidy_hearing(self) -> None:
        if self.recogniser and self.ear:
            self.recogniser.tidy()

    def keep_tape(self) -> None:
        self.tape = deque(maxlen=LONGEST_TAPE // BLOCK)

    def clip(self, text: str, *, brisk: bool = False, variant: str = "") -> Samples:
        """Empty when the host has no voice, and its lines are only shown."""
        try:
            aloud, speed = self.phrases.pronouncer.aloud(text), self._speed(brisk=brisk)
            clip = self.synthesiser.clip(aloud, speed, variant) if self.synthesiser else silence(0)
        except Mute as mute:
            self.notify(Complaint(mute, "mute"))
            self.synthesiser = None
            return silence(0)
        return with_short_pauses(clip) if speed >= BRISK and len(text) <= SHORT_LINE else clip

    def rehearse(self, text: str, *, brisk: bool) -> None:
        """In the background, if the voice is slow. A failure is reported when the line is wanted."""

        def make(synthesiser: Synthesiser, aloud: str) -> None:
            with suppress(Mute):
                synthesiser.clip(aloud, self._speed(brisk=brisk))

        if self.synthesiser and self.synthesiser.is_slow:
            Thread(target=make, args=(self.synthesiser, self.phrases.pronouncer.aloud(text)), daemon=True).start()

    def _speed(self, *, brisk: bool) -> float:
        return self.delivery.speed * (BRISK if brisk else 1)

    def start(self, sound: Samples, words: str = "") -> int:
        """Play a sound after the one before, and return its first frame."""
        if not len(sound) or not self.stream.has_loudspeaker:
            return self.now
        wait = self._waited = max(0, self._quiet_at - self.now)
        padded = np.append(silence(wait), sound * self.delivery.volume)
        exactly = self.stream.play(padded)
        self._played.add(exactly, padded)
        start = round(exactly)
        self._quiet_at = start + len(padded)
        as_said = f"{words} {self.phrases.pronouncer.aloud(words)}"
        self._saying = {*(self._saying if wait else ()), *self.phrases.language.tokens(as_said)}
        return start + wait

    def hush(self) -> None:
        self.stream.hush()
        self._played.cut(self.now + BLOCK)
        self._quiet_at = self.now

    def step(self) -> list[Input | Typing]:
        """One block."""
        frame, microphones = self.now, self.stream.read()
        played = self._played.take(frame)
        self.now += BLOCK
        inputs: list[Input | Typing] = []
        if self.ear:
            self._watch_for_muting(microphones)
            cleaned, only_host, lost = self._echo.clean(microphones, played)
            self._echo_lost_at = frame if lost else self._echo_lost_at
            if self.has_page and frame % METER_EVERY == 0:
                self._show_loudness(cleaned)
            if self.tape is not None:
                self.tape.append(cleaned)
            over_host = frame < self._quiet_at + self.round_trip
            utterance = self.ear.hear(frame, cleaned, over_host=over_host, only_host=only_host)
            if utterance and not self._may_be_the_host(utterance):
                self.heard_at = utterance.end
                inputs += [utterance] if utterance.unheard != Unheard.BACKGROUND else []
            if (struck := self._bell.hear(frame, cleaned.mean(axis=1))) is not None:
                inputs.append(BellStruck(struck))
        return inputs + self._take_one()

    def _may_be_the_host(self, said: Utterance) -> bool:
        """Should any echo get past the canceller: speech under the host's own, made only of the host's words."""
        if said.start <= self._echo_lost_at:
            return True
        end = self._quiet_at + self.round_trip
        if not said.tokens or said.start >= end or said.end > end + ECHO_TAIL:
            return False
        return any(set(spelling) <= self._saying for spelling in self.phrases.language.spellings(said.tokens))

    def _take_one(self) -> list[Input | Typing]:
        """One key or line a block, so that a flood of them cannot starve the hearing."""
        taken: list[Input | Typing] = []
        while self.inbox.has_due(self.now):
            sent = self.inbox.get()
            if isinstance(sent, KeysEnded):
                self.keys_ended = not self.has_page
                continue
            taken.append(sent)
            if isinstance(sent, Press | Typed):
                self.heard_at = self.now
                break
        return taken

    def _show_loudness(self, block: Samples) -> None:
        loudness = Loudness(int(np.clip((decibels(block.mean(axis=1))[0] - METER_FLOOR) / 5, 0, 10)))
        if loudness != self._loudness:
            self._loudness = loudness
            self.show(loudness)

    def _watch_for_muting(self, microphones: Samples) -> None:
        if microphones.any():
            self._last_hiss = self.now
            self._longest_hiss = self.now - self._last_zeros
        else:
            self._last_zeros = self.now
