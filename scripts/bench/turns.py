"""The share of Texto's cards that a child takes against an adult, with and without turns, through the real host.

python scripts/bench/turns.py --games 40

The child knows half of the easy entries, and thinks for 8 s. The adult knows every well-known one, and thinks for 2 s.
"""

import argparse
from collections import Counter
from random import Random

from voice_game.audio.clock import Samples, frames
from voice_game.audio.twin import Twin
from voice_game.events import Called, Cleared, Event, Line, Typed
from voice_game.games.settings import PRESETS, SHORT_DECK, SeatLevel, Settings
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.evening import Evening
from voice_game.host.loop.driver import Driver
from voice_game.host.loop.keeper import Keeper
from voice_game.host.loop.room import Room
from voice_game.words.entries import Level
from voice_game.words.language import load_language
from voice_game.words.lexicon import Lexicon, load_lexicon

THINKING = {"Child": 8, "Adult": 2}  # seconds


class Table(Twin):
    has_microphone = False

    def __init__(self, lexicon: Lexicon, seed: int, settings: Settings) -> None:
        super().__init__()
        self.lexicon, self.seed, self.room = lexicon, seed, Room(self, Phrases(lexicon.language))
        self.room.screens.append(self)
        self.keeper = Keeper(self.room, lambda: (lexicon, []), settings, seed=seed, stores=False)
        self.words: dict[str, list[str]] = {}
        self.due: dict[str, int] = {}

    def show(self, event: Event) -> None:
        match event:
            case Called(category=category, letter=letter):
                senses = [each for each in self.lexicon.senses[category] if each.letters == letter]
                easy = [each.form.written for each in senses if each.entry.level == Level.EASY]
                self.words["Child"] = [word for word in easy if Random(f"{self.seed}{word}").random() < 0.5]
                self.words["Adult"] = [each.form.written for each in senses if each.entry.level > Level.RARE]
                self.due = {player: self.now + frames(seconds) for player, seconds in THINKING.items()}
            case Line("open_to_all"):  # the adult has had the word ready all along
                self.due["Adult"] = self.now
            case Cleared():
                self.due = {}

    def read(self) -> Samples:
        for key, player in enumerate(THINKING, 1):
            if self.due.get(player, self.now + 1) <= self.now:
                del self.due[player]
                for word in self.words[player][:1]:
                    self.room.inbox.put(Typed(word, key))
        return super().read()


def childs_share(lexicon: Lexicon, games: int, *, turns: bool) -> float:
    levels = (SeatLevel("Adult", "hard"),)
    settings, cards = Settings(cards=SHORT_DECK, turns=turns, levels=levels).but(**PRESETS["children"]), Counter[str]()
    for seed in range(games):
        table = Table(lexicon, seed, settings)
        Driver(table.keeper).host(Evening("texto", list(THINKING), one_game=True).talk())
        cards.update(table.keeper.state.scores if table.keeper.state else {})
    return cards["Child"] / cards.total()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=40)
    games, lexicon = parser.parse_args().games, load_lexicon(load_language("en"))[0]
    for turns in (False, True):
        print(
            f"{'with' if turns else 'without'} turns, the child takes {childs_share(lexicon, games, turns=turns):.1%}"
        )


if __name__ == "__main__":
    main()
