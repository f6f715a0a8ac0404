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
from voice_game.hearing.ear import Ear
from voice_game.hearing.voices import Voices
from voice_game.host.asking import ask
from voice_game.host.commands import INTERRUPTING, meaning_of
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.driver import Driver
from voice_game.host.loop.room import Room
from voice_game.host.requests import Interrupted, Listen, Play, Talk
from voice_game.host.seating import Seating
from voice_game.host.table import Table
from voice_game.speaking import chimes
from voice_game.speaking.synthesiser import Synthesiser
from voice_game.words.language import load_language
from voice_game.words.lexicon import load_lexicon


class HummingRoom(Twin):
    def read(self) -> Samples:
        if self.now % (32 * RATE) == 0:
            self.make(hum(32 * RATE, self.now))
        return super().read()


def wait(table: Table, seconds: float) -> Talk[None]:
    yield Listen(table.vocabulary(), lambda _: None, table.now + frames(seconds))


def interrupted(table: Table, phrase: str) -> Talk[bool]:
    try:
        yield table.say(phrase)
        yield from wait(table, 1)
    except Interrupted:
        yield from wait(table, 1)
        return True
    return False


def benchmark(table: Table, twin: Twin, recordings: Path) -> Talk[None]:
    clips, dice = read_clips(recordings), Random(0)
    yield Play(chimes.OPENING)
    yield table.say("welcome")
    yield table.say("which_game")
    stops, heard = [clip for clip in clips if clip.text == "stop"], 0
    for index, clip in enumerate(stops):
        twin.make(from_seat(trimmed(clip), index), frames(dice.uniform(0.5, 4)))
        heard += yield from interrupted(table, "rules_texto" if index % 2 else "rules_picto")
    print(f'"stop" over the host: heard {heard} of {len(stops)}')
    talk, mistaken = dice.sample([clip for clip in clips if "stop" not in clip.text and clip.text], 60), 0
    for index, clip in enumerate(talk):
        twin.make(from_seat(trimmed(clip), index), frames(dice.uniform(0.2, 1)))
        mistaken += yield from interrupted(table, "welcome")
    print(f"other words and sentences over the host: {mistaken} of {len(talk)} taken for an interruption")
    began, own = table.now, 0
    for phrase in ["help", "help_in_game", "rules_texto", "rules_picto", "the_options", "really_stop", "all_silent"]:
        own += yield from interrupted(table, phrase)
    print(f"interrupted by its own voice: {own} times in {(table.now - began) / RATE:.0f} s")
    table.commands.obeyed = frozenset()
    replies, right, wrong = [clip for clip in clips if clip.text in ("yes", "no")], 0, 0
    for index, clip in enumerate(replies):
        twin.speak(from_seat(trimmed(clip), index), frames(dice.uniform(0.8, 5)))
        reply = yield from ask(table, table.say("your_vote", player="Ana"), table.phrases.choices("yes", "no"))
        right += bool(reply and reply.name == clip.text)
        wrong += bool(reply and reply.name != clip.text)
    print(f"yes or no at the first asking: {right} of {len(replies)} right, {wrong} wrong")
    others, counted = [clip for clip in talk if clip.text not in ("yes", "no")], 0
    choices = table.phrases.choices("yes", "no")
    for index, clip in enumerate(others):
        twin.make(sound := from_seat(trimmed(clip), index), frames(0.5))
        until = table.now + len(sound) + frames(0.5)
        counted += bool((yield Listen(table.vocabulary(choices), lambda said: meaning_of(said, choices), until)))
    print(f"other words and sentences: {counted} of {len(others)} taken for yes or no")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("recordings", type=Path)
    args = parser.parse_args()
    language, recogniser = load_language("en"), open_recogniser("en")
    phrases, synthesiser = Phrases(language), Synthesiser(["en-us"])
    loudness = np.convolve(synthesiser.clip(phrases.text("help")), responses()[-1]).std()
    twin = HummingRoom(np.append(silence(frames(0.12)), responses()[-1] * LEVEL / loudness))
    lexicon = load_lexicon(language)[0]
    voices = Voices(None)
    room = Room(twin, Ear(recogniser, voices), synthesiser)
    table = Table(room, phrases, Seating(voices), recogniser, lambda: lexicon)
    table.commands.obeyed = frozenset(INTERRUPTING)
    Driver(table).run(benchmark(table, twin, args.recordings))


if __name__ == "__main__":
    main()
