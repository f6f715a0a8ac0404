"""Seeded games with random and contrary acts and silences at every prompt. Any hang or broken invariant stops it.

python scripts/bench/soak.py --games 1000            at the keyboard
python scripts/bench/soak.py --games 20 --spoken     by synthetic voices, through the real hearing
"""

import argparse
import os
import tempfile
from collections import Counter
from dataclasses import dataclass
from random import Random

from voice_game.audio.clock import Samples, frames
from voice_game.audio.twin import Twin
from voice_game.cli.wiring.models import open_recogniser, open_voice_model
from voice_game.events import Asked, Called, Event, KeysEnded, Line, ListWord, Offered, Press, Standings, Typed
from voice_game.games.picto import Picto
from voice_game.games.texto import Dealt, Texto
from voice_game.hearing.ear import Ear
from voice_game.hearing.recogniser import Recogniser
from voice_game.hearing.voices import VoiceModel, Voices
from voice_game.host.commands import IN_PLACE, INTERRUPTING
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.evening import Evening
from voice_game.host.loop.room import Room
from voice_game.host.seating import Seating
from voice_game.host.settings import PRESETS, Settings
from voice_game.host.table import Table
from voice_game.speaking.synthesiser import Synthesiser
from voice_game.storage.journal import Journal
from voice_game.words.language import load_language
from voice_game.words.lexicon import Lexicon, load_lexicon

NAMES = ["Ana", "Ben", "Cleo", "Dev", "Emma", "Finn", "Gail", "Hugo", "Anna", "Zoe"]
VOICES = ["f3", "m3", "f5", "m1"]
NONSENSE = ["", " ", "{0}", "<b>", "[[a]]", "9", "1", ":", "Ana:", "\x1b[2J", "é", "🙂", "x" * 100, "the", "%s", "#1"]
PATIENCE = frames(20 * 60)  # then the players go home, and the host must notice
GIVING_UP = frames(40 * 60)
MOST_EVENTS_AT_ONCE = 500


@dataclass
class Parts:
    lexicon: Lexicon
    synthesiser: Synthesiser | None = None
    recogniser: Recogniser | None = None
    voice_model: VoiceModel | None = None


class UnrulyTable(Twin):
    """The room, its players and the judge of the invariants."""

    def __init__(self, parts: Parts, seed: int) -> None:
        super().__init__()
        self.parts, self.dice = parts, Random(seed)
        self.said: Counter[str] = Counter()
        self.phrases = Phrases(parts.lexicon.language)
        voices = Voices(parts.voice_model)
        self.room = Room(self, Ear(parts.recogniser, voices) if parts.recogniser else None, parts.synthesiser, [self])
        table = Table(self.room, self.phrases, Seating(voices), parts.recogniser, lambda: parts.lexicon)
        table.settings, table.quick = self._settings(), self.dice.random() < 0.3
        names = self.dice.sample(NAMES, self.dice.choice([0, 1, 2, 2, 3, 3, 4, 8, 9]))
        self.evening = Evening(table, seed, self.dice.choice(["texto", "picto", None]), names)
        self._sensible: list[str] = []
        self._drawings: dict[int, str] = {}
        self._contrariness = self.dice.choice([0.05, 0.2, 0.5])
        self._acts_at = self._events_at_once = 0

    def _settings(self) -> Settings:
        dice, settings = self.dice, Settings()
        for preset in dice.sample(sorted(PRESETS), dice.choice([0, 0, 1, 2])):
            settings = settings.but(**PRESETS[preset])
        return settings.but(
            cards=dice.randint(2, 9),
            rounds=dice.choice([1, 1, 2]),
            patience=dice.choice([0, 0.3, 1]),
            head_start=dice.choice([None, None, "Ana"]),
            own_cards=dice.random() < 0.1,
            own_list=dice.choice([(), ("cat", "sofa; couch", "pass", "umbrella")]),
        )

    def read(self) -> Samples:
        self._events_at_once = 0
        assert self.now < PATIENCE + GIVING_UP, "the host waits for ever"
        if self.now >= self._acts_at:
            self._acts_at = self.now + frames(self.dice.choice([0, 0.1, 0.5, 1, 1, 2, 3] * 5 + [15, 70]))
            self._acts_at += frames(1) if self.room.ear else 0
            if self.now < PATIENCE:
                self._act()
            elif self.room.inbox.empty():
                self.room.inbox.put(KeysEnded())
        return super().read()

    def _act(self) -> None:
        dice, seat = self.dice, self.dice.randint(1, len(self.evening.table.seating.seats) + 1)
        text = dice.choice(self._sensible or NAMES)
        if dice.random() < self._contrariness:
            name = dice.choice(NAMES[:4])
            command = self.phrases.wordings(dice.choice([*IN_PLACE, *INTERRUPTING, "challenge", "undo"]))[0]
            about_a_player = dice.choice([f"that was {name}", f"{name} is leaving"])
            text = dice.choice([command, command, about_a_player, name, dice.choice(NONSENSE), "yes", "no", "zzyzx"])
        if dice.random() < 0.15:
            self.room.inbox.put(Press(seat))
        elif self.parts.synthesiser and any(map(str.isalpha, text)):
            self.make(0.5 * self.parts.synthesiser.clip(text, 0.9, VOICES[seat % len(VOICES)]))
        else:
            self.room.inbox.put(Typed(text, dice.choice([seat, None]), piped=dice.random() < 0.1))

    def show(self, event: Event) -> None:
        self._events_at_once += 1
        assert self._events_at_once < MOST_EVENTS_AT_ONCE, "the host talks in circles"
        match event:
            case Line(phrase):
                self.said[phrase] += 1
            case Offered(replies) if replies:
                self._sensible = [*replies, *replies[:1], *(["done"] * 20 if len(replies) > 10 else [])]
            case Called(category=category, letter=letter):
                fitting = [s.form.written for s in self.parts.lexicon.senses[category] if letter in s.letters][:3]
                self._sensible = [*fitting, f"{letter}azzle", "table"]
            case ListWord(box, word):
                self._drawings[box] = word
            case Asked(box=box):
                self._sensible = [self._drawings.get(box, "cat"), "pass", "table"]
            case Standings():
                self.check()

    def check(self) -> None:
        journal, seats = self.evening.journal, self.evening.table.seating.seats
        assert len(seats) == len({seat.key for seat in seats.values()}) <= 8
        state = journal and journal.state
        if journal and isinstance(state, Texto) and state.deck:
            dealt = {len(act.deck) for act in journal.acts if isinstance(act, Dealt)}
            assert sum(state.scores.values()) + state.stake - 1 + len(state.deck) in dealt
        if journal and isinstance(state, Picto) and state.question:
            assert state.may_ring if state.question.tries else state.question.player in state.players


def soak(parts: Parts, seed: int) -> Counter[str]:
    table = UnrulyTable(parts, seed)
    try:
        table.evening.run()
    except BaseException as error:
        error.add_note(f"in the soak's game with seed {seed}")
        raise
    if (journal := table.evening.journal) and journal.path and journal.acts:
        assert Journal.read(journal.path).state == journal.state
    return table.said


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--spoken", action="store_true")
    args = parser.parse_args()
    parts = Parts(load_lexicon(load_language("en"))[0])
    if args.spoken:
        parts = Parts(parts.lexicon, Synthesiser(["en-us"]), open_recogniser("en"), open_voice_model())
    said: Counter[str] = Counter()
    for seed in range(args.first_seed, args.first_seed + args.games):
        with tempfile.TemporaryDirectory() as os.environ["VOICE_GAME_HOME"]:
            said += soak(parts, seed)
    results = said["winner"] + said["winners"] + said["played_alone"] + said["no_winner"]
    print(f"{args.games} evenings, {results} games played to a result, {said.total()} lines of {len(said)} kinds said")


if __name__ == "__main__":
    main()
