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

TWO = ["--players", "Ana,Ben"]
TEXTO = ["texto", "--repeats", "allowed"]
NEW_GAMES = [
    [*TEXTO, *TWO, "--rival", "hard"],
    [*TEXTO, *TWO, "--levels", "Ana=easy"],
    [*TEXTO, *TWO, "--together"],
    [*TEXTO, *TWO, "--own-cards"],
    ["picto", *TWO, "--own-cards", "--pace", "0.5", "--rounds", "12", "--port", "0"],
]
REPLIES = {"Flip a card": "animal B", "Next.": "animal B", "Who last drew": "Ana", "Ready?": "ready"}


def scores_in(line: str) -> list[int]:
    return [int(score) for score in re.findall(r"\(key \d\): (\d+)", line)]


def answer_to(line: str, lexicon: Lexicon, phrases: Phrases) -> str | None:
    if "number" in line:
        return "correct"
    for category, senses in lexicon.senses.items():
        if f"{phrases.category(category)}.".lower() in line.lower() and line[-2] in ascii_uppercase:
            return next(sense.form.written for sense in senses if sense.letters == line[-2] and sense.entry.level)
    return None


def lives(kills: int, seed: int, home: str, new_game: list[str]) -> Iterator[tuple[list[int], list[int]]]:
    """For each kill, the scores last announced, and those that `resume` began with."""
    lexicon, dice = load_lexicon(load_language("en"))[0], Random(seed)
    phrases = Phrases(lexicon.language)
    silent = without_sound(Path(home)) | {"VOICE_GAME_HOME": home, "VOICE_GAME_MODELS": home, "LANGUAGE": "en"}
    silent["BROWSER"] = "true"  # the page is there for the beat, which has no loudspeaker here
    announced: list[int] = []
    while kills > 0:
        resuming = bool(announced) and sum(announced) < 40
        resume = ["resume", *(["--port", "0"] if "--port" in new_game else [])]
        command = [sys.executable, "-m", "voice_game", *(resume if resuming else new_game)]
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
                    if not kills:
                        game.kill()
                        return
                if reply := next((reply for prompt, reply in REPLIES.items() if line.startswith(prompt)), None):
                    print(reply, file=game.stdin, flush=True)
                elif not killer and (answer := answer_to(line, lexicon, phrases)):
                    is_a_race = answer != "correct" and len(announced) > 1 and "For " not in line
                    print(f"{dice.randint(1, 2)} {answer}" if is_a_race else answer, file=game.stdin, flush=True)
                    if not any(announced):  # so that there is always a point to lose
                        continue
                    # Mostly in the few milliseconds round the ruling, where a kill could do harm.
                    killer = threading.Timer(dice.uniform(0, dice.choice([0.06, 0.06, 0.06, 2])), game.kill)
                    killer.start()
            assert killer, "the game did not come to a call"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    pairs: list[tuple[list[int], list[int]]] = []
    for new_game in NEW_GAMES:
        with tempfile.TemporaryDirectory() as home:
            pairs += lives(args.kills // len(NEW_GAMES), args.seed, home, new_game)
    lost = sum(any(old > new for old, new in zip(before, after, strict=True)) for before, after in pairs)
    ahead = sum(sum(after) > sum(before) for before, after in pairs)
    print(f"{len(pairs)} kills: {lost} lost an announced point; {ahead} came between storing a point and announcing it")
    return 1 if lost else 0


if __name__ == "__main__":
    sys.exit(main())
