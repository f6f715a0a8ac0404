"""Whole games of Texto on real recordings, in a simulated room: learning shouts, and keeping up with talk. Linux only.

python scripts/bench/shouts_and_talk.py RECORDINGS shouts
python scripts/bench/shouts_and_talk.py RECORDINGS talk [--under DB] [--slower TIMES]
"""

import argparse
import os
import time
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import cycle
from pathlib import Path
from random import Random

import numpy as np
from recordings import LEVEL, SEATS, Clip, from_seat, hum, read_clips, trimmed

from voice_game.audio.clock import BLOCK, RATE, Samples, frames, silence
from voice_game.audio.recordings import read_recording
from voice_game.audio.twin import Twin
from voice_game.bots.stacked import stacked
from voice_game.cli.wiring.models import open_hearing
from voice_game.cli.wiring.shortfalls import Shortfalls
from voice_game.cli.wiring.words import open_lexicon
from voice_game.events import Called, Event, Line, Press, Typed, Won
from voice_game.games.settings import Settings
from voice_game.games.texto import Call
from voice_game.hearing.recogniser import Recogniser
from voice_game.hearing.voices import VoiceModel, Voices
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.evening import Evening
from voice_game.host.loop.driver import Driver
from voice_game.host.loop.keeper import Keeper
from voice_game.host.loop.room import Room
from voice_game.speaking.synthesiser import Synthesiser
from voice_game.words.lexicon import Lexicon

NAMES = ["Ana", "Ben", "Cleo", "Dev"]
CALL = Call("animal", "D")  # the recorded answers are all "dogs"
DEALS = 4  # of the voices into tables
LEARNT_AFTER = 3  # wins
MINUTES = 10


class Finished(Exception):
    pass


@cache
def parts() -> tuple[Lexicon, Recogniser, VoiceModel | None, Synthesiser]:
    recogniser, voices = open_hearing("en", Shortfalls(), voices=True)
    assert recogniser, "run `voice-game models` first"
    return open_lexicon("en"), recogniser, voices.model, Synthesiser(["en-us"])


class RecordedTable(Twin):
    """The room and its players. They warm up with two calm clips and a shout, and answer questions by key."""

    def __init__(self, clips: list[Clip], speakers: list[str], answers: Iterator[Clip], background: Samples) -> None:
        super().__init__()
        self.clips, self.speakers, self._answers, self._background = clips, speakers, answers, background
        self.wins: Counter[str] = Counter()
        self.cards: list[tuple[int, str]] = []  # how often its speaker had won before, and what came of it
        self._answer: Clip | None = None
        self._is_open = False
        self.pause = frames(0.8)  # before an answer

    def play_texto(self) -> None:
        lexicon, recogniser, model, synthesiser = parts()
        self.room = Room(self, Phrases(lexicon.language), synthesiser, recogniser, Voices(model))
        self.room.screens.append(self)
        settings = Settings(repeats="allowed")
        keeper = Keeper(
            self.room, lambda: (lexicon, []), settings, stores=False, games=stacked([CALL] * settings.cards)
        )
        try:
            Driver(keeper).host(Evening("texto", list(NAMES)).talk())
        except Finished:
            return

    def read(self) -> Samples:
        if self.now % len(self._background) < BLOCK:
            self.make(self._background)
        return super().read()

    def sound_of(self, clip: Clip) -> Samples:
        return from_seat(trimmed(clip), self.speakers.index(clip.speaker))[: len(trimmed(clip)) + frames(0.2)]

    def warm_up(self, speaker: str) -> None:
        calm, shouts = ([c for c in self.clips if (c.speaker, c.kind) == (speaker, k)] for k in ("enrolment", "shout"))
        said = [np.append(self.sound_of(clip), silence(frames(0.1))) for clip in [*calm[:2], shouts[0]]]
        self.speak(np.concatenate(said), frames(0.3))

    def show(self, event: Event) -> None:
        answer = self._answer
        match event:
            case Line("give_voice", text):
                self.warm_up(self.speakers[NAMES.index(text.split(",")[0])])
            case Line("all_silent" | "paused"):
                self.room.inbox.put(Typed("continue"))
            case Called():
                self.note("missed")
                if not (answer := next(self._answers, None)):
                    raise Finished
                self._answer, self._is_open = answer, True
                self.speak(self.sound_of(answer), self.pause)
            case Line("who_said") if answer:
                self.note("asked who")
                self.room.inbox.put(Press(self.speakers.index(answer.speaker) + 1))
            case Line("you_were_first") if answer:
                self.note("asked for the word")
                self.speak(self.sound_of(answer), frames(0.3))
            case Won(player=winner) if answer:
                is_right = winner == NAMES[self.speakers.index(answer.speaker)]
                self.note("won outright" if is_right else "wrong winner")
                self.wins[answer.speaker] += is_right

    def note(self, outcome: str) -> None:
        """Only the first thing that comes of an answer."""
        if self._answer and self._is_open:
            self.cards.append((self.wins[self._answer.speaker], outcome))
        self._is_open = False


class SlowTable(RecordedTable):
    """It keeps a second clock, on which the loop's work takes `slower` times as long, and reports that backlog."""

    slower: float
    talk: Samples

    def play_texto(self) -> None:
        self.late: list[float] = []  # seconds, at each ruling
        self.resident: list[int] = []  # MB, each minute
        self.worked, self.worst, self._behind = 0.0, 0, 0
        self._began: int | None = None
        self._handed = time.thread_time()
        super().play_texto()

    @property
    def backlog(self) -> int:  # type: ignore[override]
        return 0 if self._began is None else self._behind + frames((time.thread_time() - self._handed) * self.slower)

    def read(self) -> Samples:
        if self._began is not None:
            self.worked += time.thread_time() - self._handed
            self._behind = max(0, self.backlog - BLOCK)
            self.worst = max(self.worst, self._behind)
            if self.now - self._began >= frames(60) * len(self.resident):
                pages = int(Path("/proc/self/statm").read_text().split()[1])
                self.resident.append(pages * os.sysconf("SC_PAGE_SIZE") // 2**20)
            if len(self.resident) > MINUTES:
                raise Finished
        block = super().read()
        self._handed = time.thread_time()
        return block

    def show(self, event: Event) -> None:
        if isinstance(event, Called) and self._began is None:
            self._began, self._background = self.now, self.talk
            self.make(self.talk[self.now % len(self.talk) :])
            self._handed = time.thread_time()
        super().show(event)

    def note(self, outcome: str) -> None:
        if self._is_open and outcome != "missed":
            self.late.append(self.backlog / RATE)
        super().note(outcome)


def shares(outcomes: list[str]) -> str:
    counted = sorted(Counter(outcomes).items())
    return f"[{len(outcomes)}]: " + ", ".join(f"{name} {100 * count / len(outcomes):.1f}%" for name, count in counted)


def learn_shouts(clips: list[Clip], seed: int) -> None:
    """Each excited clip is said once in a game, so none is scored after it has been learnt."""
    dice, cards = Random(seed), []
    speakers = sorted({clip.speaker for clip in clips if clip.kind == "excited"})
    for _deal in range(DEALS):
        dice.shuffle(speakers)
        for first in range(0, len(speakers) - SEATS + 1, SEATS):
            seated = speakers[first : first + SEATS]
            answers = [clip for clip in clips if clip.kind == "excited" and clip.speaker in seated]
            table = RecordedTable(clips, seated, iter(dice.sample(answers, len(answers))), hum(frames(32), seed))
            table.play_texto()
            cards += table.cards
    print("before a player's third win", shares([outcome for wins, outcome in cards if wins < LEARNT_AFTER]))
    print("after it", shares([outcome for wins, outcome in cards if wins >= LEARNT_AFTER]))


def keep_up(clips: list[Clip], under: float, slower: float) -> None:
    seated = sorted({clip.speaker for clip in clips if clip.kind == "excited"})[:SEATS]
    answers = [clip for clip in clips if clip.kind in ("calm", "excited") and clip.speaker in seated]
    talk = read_recording(next(clip.path for clip in clips if clip.kind == "talk"))[:, 0]
    table = SlowTable(clips, seated, cycle(Random(0).sample(answers, len(answers))), hum(frames(32), 0))
    table.talk = talk * LEVEL * 10 ** (-under / 20) / talk.std() + hum(len(talk), 0)
    table.slower, table.pause = slower, frames(12)
    table.play_texto()
    print(f"{100 * table.worked / (60 * MINUTES):.1f}% of this core; resident MB each minute: {table.resident}")
    print(f"on a core {slower:g} times slower: rulings at most {max(table.late, default=0):.2f} s late,", end=" ")
    print(f"and the loop at most {table.worst / RATE:.2f} s behind")
    print("answers", shares([outcome for _, outcome in table.cards]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("part", choices=["shouts", "talk"])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--under", type=float, default=10, help="how far the talk is under the answers, in dB")
    parser.add_argument("--slower", type=float, default=1)
    args = parser.parse_args()
    clips = read_clips(args.recordings, "table.tsv")
    if args.part == "shouts":
        learn_shouts(clips, args.seed)
    else:
        keep_up(clips, args.under, args.slower)


if __name__ == "__main__":
    main()
