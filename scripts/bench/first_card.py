"""From launch to the first card, for three new players and then for the same three, remembered. Linux only.

python scripts/bench/first_card.py [--runs N]

It runs the real command on virtual devices. Synthetic players reply half a second after the host stops.
A name that is misheard as another takes no longer, so it is let stand.
"""

import argparse
import os
import sys
import tempfile
import time

import numpy as np
from host import Game, game_in
from virtual_room import SPEAKER_RATE, VirtualRoom, virtual_room

from voice_game.audio.clock import RATE, Samples
from voice_game.host.loop.room import BRISK
from voice_game.speaking.pauses import with_short_pauses
from voice_game.speaking.synthesiser import Synthesiser

PLAYERS = {"Jennifer": "f3", "Christopher": "m3", "Elizabeth": "f5"}
REACTION = 0.5  # seconds
WARM_UP = "five, four, three, two, one, blast off!"
STEP = SPEAKER_RATE // 100
QUIET = 0.003  # RMS

# What the host says, who replies, and with what.
Script = list[tuple[str, str, str]]
NEW: Script = [
    ("Picto Rush?", "Jennifer", "text oh"),
    *(step for name in PLAYERS for step in [("name", name, name), ("Count down", name, WARM_UP)]),
    ("or start?", "Jennifer", "start the game"),
    ("children", "Christopher", "no thanks"),
]
REMEMBERED: Script = [("Picto Rush?", "Jennifer", "text oh"), ("again?", "Christopher", "yes please")]


def reply(room: VirtualRoom, game: Game, voice: Synthesiser, cue: str, sound: Samples) -> None:
    line = game.wait_for(cue, "?", "Say")  # it is printed as the host begins to say it
    if cue not in line:
        sys.exit(f"The host misheard a player, and said: {line}")
    began = time.monotonic()
    lasts = len(with_short_pauses(voice.clip(line.strip(), BRISK))) / RATE
    time.sleep(max(0, began + lasts + REACTION - time.monotonic()))
    room.speak(sound)


def to_first_card(script: Script, voice: Synthesiser, *, then_finish: bool) -> tuple[float, float]:
    """The seconds from launch, and the longest silence after the first sound."""
    sounds = [0.5 * voice.clip(text, 1.0, PLAYERS[player]) for _, player, text in script]
    with virtual_room(echo=True) as room, room.taping() as tape:
        launched = time.monotonic()
        with game_in(room, "--cards", "2") as game:
            for (cue, _, _), sound in zip(script, sounds, strict=True):
                reply(room, game, voice, cue, sound)
            game.wait_for("Practice!" if then_finish else "to play")
            if not then_finish:
                game.wait_for(".")  # a call is printed as its letter ends
            seconds = time.monotonic() - launched
            if then_finish:
                finish(game)
    blocks = tape[0][: round(seconds * SPEAKER_RATE) // STEP * STEP].reshape(-1, STEP)
    return seconds, float(np.diff(np.flatnonzero(blocks.std(axis=1) > QUIET)).max()) * STEP / SPEAKER_RATE


def finish(game: Game) -> None:
    """By typing, so that the players are remembered."""
    print("skip", file=game.keys)
    game.wait_for("to play")
    game.wait_for(".")
    print("skip", file=game.keys)
    for cue, text in [("goodbye?", "goodbye"), *[("remember", "yes")] * len(PLAYERS)]:
        game.wait_for(cue)
        print(text, file=game.keys)
    game.wait_for("Goodbye!")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--runs", type=int, default=3)
    runs, voice, new, remembered = parser.parse_args().runs, Synthesiser(["en-us"]), [], []
    for _ in range(runs):
        with tempfile.TemporaryDirectory() as os.environ["VOICE_GAME_HOME"]:
            new.append(to_first_card(NEW, voice, then_finish=True))
            remembered.append(to_first_card(REMEMBERED, voice, then_finish=False))
    for title, results in {"new": new, "remembered": remembered}.items():
        seconds, silences = zip(*results, strict=True)
        times = ", ".join(f"{each:.1f}" for each in seconds)
        print(f"three {title} players, launch to first card: {times} s; longest silence {max(silences):.1f} s")


if __name__ == "__main__":
    main()
