"""What only the whole host can show: its start, and its delay out of a virtual loudspeaker.

python scripts/bench/host.py RECORDINGS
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

import numpy as np
import soxr
from recordings import from_seat, hum, read_clips, trimmed
from scipy.signal import correlate, find_peaks
from virtual_room import SPEAKER_RATE, VirtualRoom, virtual_room

from voice_game.audio.clock import RATE, Samples, frames
from voice_game.speaking import chimes
from voice_game.words.language import load_language

TURNS = 20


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
    said, time_up = [], load_language("en").table("phrases")["lines"]["time_up"]
    arguments = ["texto", "--players", "Ana,Ben", "--categories", str(home / "things.txt"), "--seed", "0"]
    with virtual_room(echo=True) as room, room.taping() as tape, game_in(room, *arguments) as game:
        for seat, voice in enumerate([[clip for clip in nouns if clip not in words.values()][:7], other[:7]]):
            game.wait_for("blast off")
            time.sleep(3.6)
            room.speak(np.concatenate([from_seat(trimmed(clip), seat)[: len(trimmed(clip)) + 3000] for clip in voice]))
        while "Things." in (line := game.wait_for("Things.", "Final scores")):
            dry = trimmed(words[line.strip()[-2]], edge=0)
            wet = np.pad(from_seat(dry, 0), (frames(1), 0))[: frames(1.8) + len(dry)]
            room.speak(wet + hum(len(wet), 0))
            said.append((wet[frames(1) :][: len(dry)], len(dry)))
            if "Ana: " not in game.wait_for("Ana: ", "Who said", "was first", *time_up):
                print("1", file=game.keys)
        time.sleep(1)
    wins = places(tape[0], chimes.WIN, 0.7)
    ends = [start + length for word, length in said for start in places(tape[0], word, 0.7)[:1]]
    delays = [1000 * (win - end) / RATE for end in ends for win in wins if 0 < win - end < RATE]
    median, worst = np.percentile(delays, [50, 100])
    print(f"end of the word to the chime [{len(delays)} of {len(said)}]: median {median:.0f} ms, worst {worst:.0f} ms")


def timed(arguments: list[str], line: str, reply: str) -> tuple[Samples, float, float]:
    """The tape, and the seconds on it of the command and of the typed reply. They are good to about 0.1 s."""
    with virtual_room() as room, room.taping() as tape:
        began = time.monotonic()
        with game_in(room, *arguments) as game:
            game.wait_for(line)
            time.sleep(2)
            replied = time.monotonic()
            print(reply, file=game.keys)
            time.sleep(2.5)
            ends = time.monotonic() + 0.5
    starts = ends - len(tape[0]) / SPEAKER_RATE  # timed from its end, because the recorder takes a moment to begin
    return tape[0], began - starts, replied - starts


def start_and_count_in() -> None:
    starts, waits = [], []
    for _run in range(3):
        tape, began, _ = timed(["texto", "--players", "Ana,Ben,Cleo,Dev,Emma,Finn,Gail,Hugo"], "Hello", "")
        chimed = (places(tape, chimes.OPENING, 0.7)[0] + len(chimes.OPENING)) * SPEAKER_RATE // RATE
        starts.append((chimed + np.argmax(np.abs(tape[chimed:]) > 0.02)) / SPEAKER_RATE - began)
        tape, _, ready = timed(["picto", "--players", "Ana", "--quick"], "Say ready", "ready")
        waits.append(min(place for place in places(tape, chimes.COUNT, 0.8) / RATE if place > ready - 0.3) - ready)
    print(f"from the command to the first spoken word: {np.median(starts):.1f} s")
    print(f'from "ready" to the count-in: {np.median(waits):.1f} s')


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recordings", type=Path)
    parser.add_argument("--only", choices=["start", "delay"])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["VOICE_GAME_HOME"] = home
        if args.only != "delay":
            start_and_count_in()
        if args.only != "start":
            live_delay(args.recordings, Path(home))


if __name__ == "__main__":
    main()
