"""Kill a keyboard game at random moments, resume it, and check that every announced point is still there.

python scripts/bench/kills.py --kills 200
"""

import argparse
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from random import Random
from string import ascii_uppercase

from virtual_room import without_sound

from voice_game.host.dialogue.phrases import Phrases
from voice_game.words.language import load_language
from voice_game.words.lexicon import Lexicon, load_lexicon

NEW_GAME = ["texto", "--players", "Ana,Ben", "--repeats", "allowed"]


def scores_in(line: str) -> list[int]:
    return [int(score) for score in re.findall(r"\(key \d\): (\d+)", line)]


def answer_to(line: str, lexicon: Lexicon, phrases: Phrases) -> str | None:
    for category, senses in lexicon.senses.items():
        if f"{phrases.category(category)}.".lower() in line.lower() and line[-2] in ascii_uppercase:
            return next(sense.form.written for sense in senses if sense.letters == line[-2] and sense.entry.level)
    return None


def lives(kills: int, seed: int, home: str) -> Iterator[tuple[list[int], list[int]]]:
    """For each kill, the scores last announced, and those that `resume` began with."""
    lexicon, dice = load_lexicon(load_language("en"))[0], Random(seed)
    phrases = Phrases(lexicon.language)
    silent = without_sound(Path(home)) | {"VOICE_GAME_HOME": home, "VOICE_GAME_MODELS": home, "LANGUAGE": "en"}
    announced: list[int] = []
    while kills > 0:
        resuming = bool(announced) and sum(announced) < 50
        command = [sys.executable, "-m", "voice_game", *(["resume"] if resuming else NEW_GAME)]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, env=silent) as game:
            assert game.stdin
            assert game.stdout
            before, killer = announced, None
            for line in map(str.strip, game.stdout):
                announced = scores_in(line) or announced
                if resuming and line.startswith("Back to"):
                    kills -= 1
                    yield before, announced
                if not killer and (answer := answer_to(line, lexicon, phrases)):
                    print(f"{dice.randint(1, 2)} {answer}", file=game.stdin, flush=True)
                    # Mostly in the few milliseconds round the ruling, where a kill could do harm.
                    killer = threading.Timer(dice.uniform(0, dice.choice([0.06, 0.06, 0.06, 2])), game.kill)
                    killer.start()
            assert killer, "the game did not come to a call"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        pairs = list(lives(args.kills, args.seed, home))
    lost = sum(any(old > new for old, new in zip(before, after, strict=True)) for before, after in pairs)
    ahead = sum(sum(after) > sum(before) for before, after in pairs)
    print(f"{len(pairs)} kills: {lost} lost an announced point; {ahead} came between storing a point and announcing it")
    return 1 if lost else 0


if __name__ == "__main__":
    sys.exit(main())
