"""How the host hears a player call a printed Texto card: every letter, in synthetic voices, in the simulated room.

python scripts/bench/calls.py PIPER_MODEL... [--seed N] [--style plain|cued|apart]

Two of the system's voices are tried as well.
"""

import argparse
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import numpy as np
from recordings import from_seat, hum

from voice_game.audio.clock import Samples, frames, silence
from voice_game.audio.twin import Twin
from voice_game.cli.wiring.models import open_recogniser
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.dialogue.requests import Announced, HearCall, Talk
from voice_game.host.loop.driver import Driver
from voice_game.host.loop.keeper import Keeper
from voice_game.host.loop.room import Room
from voice_game.host.players.seats import Seats
from voice_game.speaking.synthesiser import Synthesiser
from voice_game.words.entries import Level
from voice_game.words.language import load_language
from voice_game.words.lexicon import CATEGORIES, load_lexicon

OUTCOMES = ("heard", "heard and repeated", "asked about", "missed", "taken as another card")


class Missed(Exception):
    pass


class Table(Twin):
    def __init__(self) -> None:
        super().__init__()
        language, self.until = load_language("en"), 0
        self.lexicon, self.phrases = load_lexicon(language)[0], Phrases(language)
        room, seats = Room(self, self.phrases, None, open_recogniser("en")), Seats().adding("Ana").adding("Ben")
        self.driver = Driver(Keeper(room, lambda: (self.lexicon, []), seats=seats, stores=False))

    def read(self) -> Samples:
        if self.now > self.until:
            raise Missed
        return super().read()

    def outcome(self, sound: Samples, category: str, letter: str) -> str:
        def listening() -> Talk[Announced]:
            announced: Announced = yield HearCall()
            return announced

        self.make(sound)
        self.until = self.now + len(sound) + frames(4)
        try:
            heard = self.driver.run(listening())
        except Missed:
            return "missed"
        if heard.category == category and len(heard.letters) != 1:
            return "asked about"
        if (heard.category, *heard.letters) != (category, letter):
            return "taken as another card"
        return "heard" if heard.is_sure else "heard and repeated"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("models", type=Path, nargs="+")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--style", choices=["plain", "cued", "apart"], default="plain")
    args = parser.parse_args()
    table, dice, total = Table(), Random(args.seed), Counter[str]()
    names = [sense for sense in table.lexicon.senses["first_name"] if sense.entry.level > Level.RARE]
    for model, variant in [*((model, "") for model in args.models), (None, "m3"), (None, "f3")]:
        tally = Counter[str]()
        with closing(Synthesiser(["en-us"], model)) as voice:
            for letter in table.phrases.letters:
                category = dice.choice(CATEGORIES)
                label, cue = table.phrases.category(category), dice.choice([s for s in names if s.letters == letter])
                texts = {"plain": [f"{label}, {letter}."], "cued": [f"{label}, {letter} for {cue.form.written}."]}
                parts = [voice.clip(text, 0.9, variant) for text in texts.get(args.style, [label, f"Letter {letter}."])]
                dry = np.concatenate([piece for part in parts for piece in (silence(frames(0.8)), part)])
                wet = from_seat(np.trim_zeros(dry), dice.randrange(4))
                wet = np.pad(wet, (frames(1), 0))
                tally[table.outcome(wet + hum(len(wet), 0), category, letter)] += 1
        print(model.stem if model else variant, dict(tally))
        total += tally
    print(f"{total.total()} calls:", ", ".join(f"{name} {total[name] / total.total():.1%}" for name in OUTCOMES))


if __name__ == "__main__":
    main()
