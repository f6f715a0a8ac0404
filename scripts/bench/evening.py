"""Memory over ten games of eight synthetic players, and the time from a win to the end of the next call. Linux only.

python scripts/bench/evening.py
"""

import os
import resource
import tempfile
from pathlib import Path
from random import Random

import numpy as np

from voice_game.audio.clock import RATE, frames
from voice_game.audio.twin import Twin
from voice_game.cli.wiring.models import open_recogniser, open_voice_model
from voice_game.events import Called, Cleared, Event, Line, Typed
from voice_game.games.settings import Settings
from voice_game.hearing.voices import Voices
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.evening import Evening
from voice_game.host.loop.driver import Driver
from voice_game.host.loop.keeper import Keeper
from voice_game.host.loop.room import Room
from voice_game.speaking.synthesiser import Synthesiser
from voice_game.words.language import load_language
from voice_game.words.lexicon import load_lexicon

EIGHT = {"Ana": "f3", "Ben": "m3", "Cleo": "f5", "Dev": "m1", "Emma": "f2", "Finn": "m7", "Gail": "f4", "Hugo": "m2"}


class TenGames:
    """Eight synthetic players in the array-backed room."""

    def __init__(self) -> None:
        language, recogniser, self.twin = load_language("en"), open_recogniser("en"), Twin()
        self.lexicon, self.synthesiser = load_lexicon(language)[0], Synthesiser(["en-us"])
        self.room = Room(self.twin, Phrases(language), self.synthesiser, recogniser, Voices(open_voice_model()))
        self.room.screens.append(self)
        self.keeper = Keeper(self.room, lambda: (self.lexicon, []), Settings(cards=7, patience=0.3, repeats="allowed"))
        self.dice, self.resident, self.turnarounds = Random(0), list[int](), list[float]()
        self.won_at: int | None = None
        self.scored_at = 0

    def say(self, player: str, text: str) -> None:
        self.twin.speak(0.5 * self.synthesiser.clip(text, 0.95, EIGHT[player]), frames(0.4))

    def show(self, event: Event) -> None:
        match event:
            case Line("give_voice", text):
                self.say(text.split(",")[0], "five, four, three, two, one, blast off!")
            case Line("who_said" | "your_vote" | "all_silent" as phrase):
                self.room.inbox.put(Typed({"who_said": "1", "your_vote": "no", "all_silent": "continue"}[phrase]))
            case Line("what_next"):
                self.resident.append(int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE"))
                self.room.inbox.put(Typed("again" if len(self.resident) < 10 else "goodbye"))
                self.won_at = None
            case Cleared():
                self.scored_at = self.room.now
            case Line("won"):
                self.won_at = self.scored_at
            case Line(phrase, text) if phrase != "calling" or "card" in text:
                self.won_at = None  # there is news as well
            case Called(category=category, letter=letter):
                self.turnarounds += [(self.room.now - self.won_at) / RATE] if self.won_at else []
                self.won_at = None
                senses = [s for s in self.lexicon.senses[category] if s.letters == letter and s.entry.level]
                self.say(
                    self.dice.choice(sorted(EIGHT)),
                    self.dice.choice([s for s in senses if len(s.form.written) > 5] or senses).form.written,
                )


def main() -> None:
    games = TenGames()
    with tempfile.TemporaryDirectory() as os.environ["VOICE_GAME_HOME"]:
        Driver(games.keeper).host(Evening("texto", list(EIGHT)).talk())
    print(f"resident MB after each of ten games: {' '.join(str(size // 2**20) for size in games.resident)}")
    print(f"at its peak: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 2**10} MB")
    median, high, worst = np.percentile(games.turnarounds, [50, 90, 100])
    print(f"from a clean win to the end of the next call [{len(games.turnarounds)}]:", end=" ")
    print(f"median {median:.1f} s, p90 {high:.1f} s, worst {worst:.1f} s")


if __name__ == "__main__":
    main()
