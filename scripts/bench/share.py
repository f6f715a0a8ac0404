"""How much of a Texto game the host spends talking or chiming, with three synthetic players.

python scripts/bench/share.py [--thinking SECONDS]
"""

import argparse
from random import Random

from voice_game.audio.clock import Samples, frames
from voice_game.audio.twin import Twin
from voice_game.cli.wiring.models import open_recogniser, open_voice_model
from voice_game.events import Called, Event, Line
from voice_game.games.settings import SHORT_DECK, Settings
from voice_game.hearing.voices import Voices
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.evening import Evening
from voice_game.host.loop.driver import Driver
from voice_game.host.loop.keeper import Keeper
from voice_game.host.loop.room import Room
from voice_game.speaking.synthesiser import Synthesiser
from voice_game.words.entries import Level
from voice_game.words.language import load_language
from voice_game.words.lexicon import load_lexicon

PLAYERS = {"Jennifer": "f3", "Christopher": "m3", "Elizabeth": "f5"}
GAMES = 6


class Table(Twin):
    """Somebody tries a well-known answer after `thinking` seconds, and again that long after each try."""

    def __init__(self, thinking: float, seed: int) -> None:
        super().__init__()
        language, self.voice, self.dice = load_language("en"), Synthesiser(["en-us"]), Random(seed)
        self.lexicon, self.thinking = load_lexicon(language)[0], frames(thinking)
        room = Room(self, Phrases(language), self.voice, open_recogniser("en"), Voices(open_voice_model()))
        room.screens.append(self)
        self.keeper = Keeper(room, lambda: (self.lexicon, []), Settings(cards=SHORT_DECK), seed=seed, stores=False)
        self.began = self.host_frames = 0
        self.answers: list[str] = []
        self.next_try: int | None = None
        self.latest = ("", "")  # who last answered, and what

    def play(self, sound: Samples) -> int:
        self.host_frames += len(sound) - int((sound != 0).argmax())  # less the silence that queues it
        return super().play(sound)

    def read(self) -> Samples:
        if self.next_try is not None and self.now >= self.next_try:
            self.latest = (self.dice.choice(sorted(PLAYERS)), self.dice.choice(self.answers))
            self.make(sound := self.said(*self.latest))
            self.next_try = self.now + len(sound) + self.thinking
        return super().read()

    def said(self, player: str, text: str) -> Samples:
        return 0.5 * self.voice.clip(text, 0.95, PLAYERS[player])

    def show(self, event: Event) -> None:
        if isinstance(event, Line) and event.phrase not in ("calling", "already_used"):
            self.next_try = None
        match event:
            case Line("give_voice", text):
                self.speak(self.said(text.split(",")[0], "five, four, three, two, one, blast off!"), frames(0.5))
            case Line("texto_begins"):
                self.began, self.host_frames = self.now, 0
            case Line("who_said" | "say_your_name"):
                self.speak(self.said(self.latest[0], self.latest[0]), frames(0.5))
            case Line("you_were_first"):
                self.speak(self.said(*self.latest), frames(0.5))
            case Line("your_vote"):
                self.speak(self.said(event.text.rstrip("?"), "no way"), frames(0.5))
            case Called(category=category, letter=letter):
                fitting = [sense for sense in self.lexicon.senses[category] if sense.letters == letter]
                self.answers = [sense.form.written for sense in fitting if sense.entry.level > Level.RARE]
                self.next_try = self.now + self.thinking


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--thinking", type=float, default=4.3, metavar="SECONDS")
    thinking, host, whole = parser.parse_args().thinking, 0, 0
    for seed in range(GAMES):
        table = Table(thinking, seed)
        Driver(table.keeper).host(Evening("texto", list(PLAYERS), one_game=True).talk())
        host, whole = host + table.host_frames, whole + table.now - table.began
    seconds, cards = host / frames(1), GAMES * (SHORT_DECK - 1)
    print(f"the host's share of {GAMES} games: {host / whole:.1%}, or {seconds / cards:.2f} s a card")


if __name__ == "__main__":
    main()
