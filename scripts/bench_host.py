"""What only the whole host can show: its start, its delay out of a virtual loudspeaker, its pace and its memory.

python scripts/bench_host.py RECORDINGS
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

import numpy as np
import soxr
from recordings import from_seat, hum, read_clips, trimmed
from scipy.signal import correlate, find_peaks
from virtual_room import SPEAKER_RATE, VirtualRoom, virtual_room

from voice_game.audio.clock import RATE, Samples, frames
from voice_game.audio.twin import Twin
from voice_game.cli.models import open_recogniser, open_voice_model
from voice_game.hearing.ear import Ear
from voice_game.hearing.voices import Voices
from voice_game.host.evening import Evening
from voice_game.host.events import Called, Event, Line, Standings, Typed
from voice_game.host.phrases import Phrases
from voice_game.host.room import Room
from voice_game.host.seating import Seating
from voice_game.host.settings import Settings
from voice_game.host.table import Table
from voice_game.speaking import chimes
from voice_game.speaking.synthesiser import Synthesiser
from voice_game.words.language import load_language
from voice_game.words.lexicon import load_lexicon

TURNS = 20
EIGHT = dict(zip(["Ana", "Ben", "Cleo", "Dev", "Emma", "Finn", "Gail", "Hugo"], ["f3", "m3", "f5", "m1", "f2", "m7", "f4", "m2"], strict=True))  # fmt: skip


class Game:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdout
        assert process.stdin
        self.lines, self.keys = process.stdout, process.stdin

    def wait_for(self, *parts: str) -> str:
        return next(line for line in self.lines if any(part in line for part in parts))


@contextmanager
def game_in(room: VirtualRoom, *arguments: str) -> Iterator[Game]:
    command, pipe = [sys.executable, "-m", "voice_game", *arguments, "--lang", "en"], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1, env=room.environment) as process:
        try:
            yield Game(process)
        finally:
            process.kill()


def places(tape: Samples, sound: Samples, likeness: float) -> np.ndarray:
    """Where a sound starts on the tape, in frames."""
    match = correlate(soxr.resample(tape, SPEAKER_RATE, RATE), sound, "valid") / (sound @ sound)
    return np.asarray(find_peaks(match, height=likeness, distance=RATE)[0])


def live_delay(recordings: Path, home: Path) -> None:
    """Two players join by voice, and one answers. The tape holds both the word and the chime."""
    clips = read_clips(recordings)
    nouns = [clip for clip in clips if "nouns" in clip.path.parts]
    words = {clip.text[0].upper(): clip for clip in nouns if len(clip.text) > 4 and clip.text.isalpha()}
    words = dict(sorted(words.items())[:TURNS])
    (home / "things.txt").write_text("\n".join(clip.text for clip in words.values()))
    other = [clip for clip in clips if clip.kind == "word" and clip.speaker == clips[0].speaker]
    said = []
    arguments = ["texto", "--players", "Ana,Ben", "--categories", str(home / "things.txt"), "--seed", "0"]
    with virtual_room(echo=True) as room, room.taping() as tape, game_in(room, *arguments) as game:
        for seat, voice in enumerate([[clip for clip in nouns if clip not in words.values()][:7], other[:7]]):
            game.wait_for("count to ten")
            time.sleep(2.2)
            room.speak(np.concatenate([from_seat(trimmed(clip), seat)[: len(trimmed(clip)) + 3000] for clip in voice]))
        while "Things." in (line := game.wait_for("Things.", "Final scores")):
            dry = trimmed(words[line.strip()[-2]], edge=0)
            wet = np.pad(from_seat(dry, 0), (frames(1), 0))[: frames(1.8) + len(dry)]
            room.speak(wet + hum(len(wet), 0))
            said.append((wet[frames(1) :][: len(dry)], len(dry)))
            if "Ana: " not in game.wait_for("Ana: ", "Who said", "was first", "Time's up"):
                print("1", file=game.keys)
        time.sleep(1)
    wins = places(tape[0], chimes.WIN, 0.7)
    ends = [start + length for word, length in said for start in places(tape[0], word, 0.7)[:1]]
    delays = [1000 * (win - end) / RATE for end in ends for win in wins if 0 < win - end < RATE]
    median, worst = np.percentile(delays, [50, 100])
    print(f"end of the word to the chime: median {median:.0f} ms, worst {worst:.0f} ms ({len(delays)} of {len(said)} won outright)")


def start_and_count_in() -> None:
    starts, waits = [], []
    for _ in range(3):
        with virtual_room() as room, room.taping() as tape:
            began = time.monotonic()
            with game_in(room, "picto", "--players", "Ana", "--quick") as game:
                game.wait_for("Say ready")
                time.sleep(2)
                ready = time.monotonic() - began
                print("ready", file=game.keys)
                time.sleep(2.5)
                tape_ends = time.monotonic() - began + 0.5
        # The tape is timed from its end, because the recorder takes a moment to begin.
        origin = tape_ends - len(tape[0]) / SPEAKER_RATE
        starts.append(origin + (places(tape[0], chimes.OPENING, 0.7)[0] + len(chimes.OPENING)) / RATE)
        waits.append(origin + min(place for place in places(tape[0], chimes.COUNT, 0.8) / RATE if origin + place > ready - 0.3) - ready)
    print(f"from the command to the first spoken word: {np.median(starts):.1f} s, plus any time to render it")
    print(f'from "ready" to the count-in: {np.median(waits):.2f} s')


class TenGames:
    """Eight synthetic players in the array-backed room."""

    def __init__(self) -> None:
        language, recogniser, self.twin = load_language("en"), open_recogniser("en"), Twin()
        self.lexicon, self.synthesiser = load_lexicon(language)[0], Synthesiser(["en-us"])
        self.room = Room(self.twin, Ear(recogniser), self.synthesiser, [self])
        seating, settings = Seating(Voices(open_voice_model())), Settings(cards=7, patience=0.3, repeats="allowed")
        self.table = Table(self.room, Phrases(language), seating, recogniser, lambda: self.lexicon, settings)
        self.dice, self.resident, self.turnarounds = Random(0), list[int](), list[float]()
        self.won_at: int | None = None
        self.scored_at = 0

    def say(self, player: str, text: str) -> None:
        self.twin.speak(0.5 * self.synthesiser.clip(text, 0.95, EIGHT[player]), frames(0.4))

    def show(self, event: Event) -> None:
        match event:
            case Line("give_voice", text):
                self.say(text.split(",")[0], "one two three four five six seven eight nine ten")
            case Line("who_said" | "your_vote" | "all_silent" as phrase):
                self.room.inbox.put(Typed({"who_said": "1", "your_vote": "no", "all_silent": "continue"}[phrase]))
            case Line("what_next"):
                self.resident.append(int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE"))
                self.room.inbox.put(Typed("again" if len(self.resident) < 10 else "goodbye"))
                self.won_at = None
            case Standings():
                self.scored_at = self.room.now
            case Line("won"):
                self.won_at = self.scored_at
            case Called(category=category, letter=letter):
                self.turnarounds += [(self.room.now - self.won_at) / RATE] if self.won_at else []
                self.won_at = None
                senses = [s for s in self.lexicon.senses[category] if s.letters == letter and s.entry.level]
                self.say(self.dice.choice(sorted(EIGHT)), max(senses, key=lambda s: len(s.said[0])).form.written)


def ten_games() -> None:
    games = TenGames()
    Evening(games.table, 0, "texto", list(EIGHT)).run()
    print(f"resident MB after each of ten games: {' '.join(str(size // 2**20) for size in games.resident)}")
    median, high, worst = np.percentile(games.turnarounds, [50, 90, 100])
    print(f"from a win to the end of the next call [{len(games.turnarounds)}]: median {median:.1f} s, p90 {high:.1f} s, worst {worst:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("--only", choices=["start", "delay", "games"])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["VOICE_GAME_HOME"] = home
        parts = {"start": start_and_count_in, "delay": lambda: live_delay(args.recordings, Path(home)), "games": ten_games}
        for name, part in parts.items():
            if args.only in (name, None):
                part()


if __name__ == "__main__":
    main()
