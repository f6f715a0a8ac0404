"""Real voices over the host's, with its echo as loud as they are, in a simulated room; and real replies after it.

python scripts/bench/interruption.py RECORDINGS
"""

import argparse
from pathlib import Path
from random import Random

import numpy as np
from recordings import LEVEL, from_seat, hum, read_clips, responses, trimmed

from voice_game.audio.clock import RATE, Samples, frames, silence
from voice_game.audio.twin import Twin
from voice_game.cli.wiring.models import open_recogniser
from voice_game.events import Obeying
from voice_game.host.dialogue.commands import INTERRUPTING
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.dialogue.questions import choose
from voice_game.host.dialogue.requests import Interrupted, Listen, Play, Talk, say
from voice_game.host.loop.driver import Driver
from voice_game.host.loop.keeper import Keeper
from voice_game.host.loop.room import Room
from voice_game.speaking.synthesiser import Synthesiser
from voice_game.words.language import load_language
from voice_game.words.lexicon import load_lexicon

YES_OR_NO = Listen(("yes", "no"))
REPLIES = "yes, or no"  # for the lines that name some


class HummingRoom(Twin):
    def read(self) -> Samples:
        if self.now % (32 * RATE) == 0:
            self.make(hum(32 * RATE, self.now))
        return super().read()


def wait(seconds: float) -> Talk[None]:
    yield Listen((), seconds, exact=True)


def interrupted(phrase: str) -> Talk[bool]:
    try:
        yield say(phrase, replies=REPLIES)
        yield from wait(1)
    except Interrupted:
        yield from wait(1)
        return True
    return False


def benchmark(twin: Twin, recordings: Path) -> Talk[None]:
    clips, dice = read_clips(recordings), Random(0)
    yield Obeying(frozenset(INTERRUPTING))
    yield Play("opening")
    yield say("welcome")
    yield say("which_game")
    stops, heard = [clip for clip in clips if clip.text == "stop"], 0
    for index, clip in enumerate(stops):
        twin.make(from_seat(trimmed(clip), index), frames(dice.uniform(0.5, 4)))
        heard += yield from interrupted("rules_texto" if index % 2 else "rules_picto")
    print(f'"stop" over the host: heard {heard} of {len(stops)}')
    talk, mistaken = dice.sample([clip for clip in clips if "stop" not in clip.text and clip.text], 60), 0
    for index, clip in enumerate(talk):
        twin.make(from_seat(trimmed(clip), index), frames(dice.uniform(0.2, 1)))
        mistaken += yield from interrupted("about_texto")
    print(f"other words and sentences over the host: {mistaken} of {len(talk)} taken for an interruption")
    began, own = twin.now, 0
    for phrase in ["help", "help_in_game", "rules_texto", "rules_picto", "the_options", "really_stop", "all_silent"]:
        own += yield from interrupted(phrase)
    print(f"interrupted by its own voice: {own} times in {(twin.now - began) / RATE:.0f} s")
    yield Obeying(frozenset())
    replies, right, wrong = [clip for clip in clips if clip.text in ("yes", "no")], 0, 0
    for index, clip in enumerate(replies):
        twin.speak(from_seat(trimmed(clip), index), frames(dice.uniform(0.8, 5)))
        reply = yield from choose(say("your_vote", player="Ana"), YES_OR_NO)
        right += bool(reply and reply.name == clip.text)
        wrong += bool(reply and reply.name != clip.text)
    print(f"yes or no at the first asking: {right} of {len(replies)} right, {wrong} wrong")
    others, counted = [clip for clip in talk if clip.text not in ("yes", "no")], 0
    for index, clip in enumerate(others):
        twin.make(sound := from_seat(trimmed(clip), index), frames(0.5))
        counted += bool((yield YES_OR_NO.but(seconds=len(sound) / RATE + 0.5, exact=True)))
    print(f"other words and sentences: {counted} of {len(others)} taken for yes or no")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recordings", type=Path)
    args = parser.parse_args()
    language, recogniser = load_language("en"), open_recogniser("en")
    phrases, synthesiser = Phrases(language), Synthesiser(["en-us"])
    loudness = np.convolve(synthesiser.clip(phrases.text("help", replies=REPLIES)), responses()[-1]).std()
    twin = HummingRoom(np.append(silence(frames(0.12)), responses()[-1] * LEVEL / loudness))
    keeper = Keeper(Room(twin, phrases, synthesiser, recogniser), lambda: load_lexicon(language))
    Driver(keeper).run(benchmark(twin, args.recordings))


if __name__ == "__main__":
    main()
