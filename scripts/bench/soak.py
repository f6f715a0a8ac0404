"""Seeded games with random and contrary acts and silences at every prompt.

At each prompt the players favour the commands that have been tried least there. Any hang or broken invariant stops it.

python scripts/bench/soak.py --games 1000            at the keyboard
python scripts/bench/soak.py --games 20 --spoken     by synthetic voices, through the real hearing
"""

import argparse
import os
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from random import Random

from voice_game.audio.clock import Samples, frames
from voice_game.audio.twin import Twin
from voice_game.cli.wiring.models import open_recogniser, open_voice_model
from voice_game.events import Asked, Called, Event, KeysEnded, Line, ListWord, Menu, Offered, Press, Standings, Typed
from voice_game.games.picto import Picto
from voice_game.games.settings import PRESETS, SeatLevel, Settings
from voice_game.games.state import MOST_SEATS
from voice_game.games.texto import Dealt, Ended, Texto
from voice_game.hearing.recogniser import Recogniser
from voice_game.hearing.voices import VoiceModel, Voices
from voice_game.host.catalogue import GAMES, START_STATES
from voice_game.host.dialogue.commands import (
    ABOUT_A_PLAYER,
    FOR_A_PLAYER,
    IN_PLACE,
    INTERRUPTING,
    NEEDS,
    OTHER_GAME,
    THINKING_ALOUD,
)
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.evening import Evening
from voice_game.host.loop.driver import Driver
from voice_game.host.loop.keeper import Keeper
from voice_game.host.loop.room import Room
from voice_game.host.players.newcomers import Past
from voice_game.host.players.seats import Seats
from voice_game.speaking.synthesiser import Synthesiser
from voice_game.storage.journal import Configured, Journal
from voice_game.words.language import load_language
from voice_game.words.lexicon import CATEGORIES, Lexicon, load_lexicon

# A command about a player is tried for the one who answered last, and for another.
NAMED = (
    *IN_PLACE,
    *INTERRUPTING,
    *ABOUT_A_PLAYER,
    *OTHER_GAME,
    *NEEDS,
    *FOR_A_PLAYER,
    *THINKING_ALOUD,
    "hint",
    "cancel",
)
COMMANDS = [*((name, False) for name in NAMED), *((name, True) for name in ABOUT_A_PLAYER)]
NAMES = ["Ana", "Ben", "Cleo", "Dev", "Emma", "Finn", "Gail", "Hugo", "Anna", "Zoe"]
VOICES = ["f3", "m3", "f5", "m1"]
NONSENSE = ["", " ", "{0}", "<b>", "[[a]]", "9", "1", ":", "Ana:", "\x1b[2J", "é", "🙂", "x" * 100, "the", "%s", "#1"]
NONSENSE += ["that wasn't me", "I'm leaving", "could we maybe skip ahead", "host what is that"]
# After these the prompt stays open.
ANSWERS_IN_PLACE = ("help", "help_in_game", "no_score", "like_this", "still_paused", "puzzled", "tip_together")
PROPOSALS = ("leaving", "skipping", "undoing", "give_it_to", "ending", "finishing_in")
PATIENCE = frames(20 * 60)  # then the players go home, and the host must notice
GIVING_UP = frames(40 * 60)
MOST_EVENTS_AT_ONCE = 500


@dataclass
class Parts:
    lexicon: Lexicon
    synthesiser: Synthesiser | None = None
    recogniser: Recogniser | None = None
    voice_model: VoiceModel | None = None


@dataclass
class Tally:
    said: Counter[str] = field(default_factory=Counter)
    tried: dict[str, Counter[tuple[str, bool]]] = field(default_factory=lambda: defaultdict(Counter))  # at each prompt


class UnrulyTable(Twin):
    """The room, its players and the judge of the invariants."""

    def __init__(self, parts: Parts, seed: int, tally: Tally) -> None:
        super().__init__()
        self.parts, self.dice, self.tally = parts, Random(seed), tally
        self.has_microphone = bool(parts.recogniser)
        self.phrases = Phrases(parts.lexicon.language)
        self.room = Room(self, self.phrases, parts.synthesiser, parts.recogniser, Voices(parts.voice_model))
        self.room.screens.append(self)
        seats = Seats(quick=self.dice.random() < 0.3)
        self.keeper = Keeper(self.room, lambda: (parts.lexicon, []), self._settings(), seats, seed)
        names = self.dice.sample(NAMES, self.dice.choice([0, 1, 2, 2, 3, 3, 4, 8, 9]))
        self.evening = Evening(self.dice.choice([*GAMES, None]), names, past=self.dice.choice([None, Past()]))
        self._sensible: list[str] = []
        self._drawings: dict[int, str] = {}
        self._contrariness = self.dice.choice([0.05, 0.2, 0.5])
        self._acts_at = self._events_at_once = 0
        self._prompt, self._answered = "welcome", 1

    def _settings(self) -> Settings:
        dice, settings = self.dice, Settings()
        for preset in dice.sample(sorted(PRESETS), dice.choice([0, 0, 1, 2])):
            settings = settings.but(**PRESETS[preset])
        return settings.but(
            cards=dice.randint(2, 9),
            first_cards=dice.choice([None, 3]),
            rounds=dice.choice([1, 1, 2]),
            patience=dice.choice([0, 0.3, 1]),
            head_start=dice.choice([None, None, "Ana"]),
            own_cards=dice.random() < 0.15,
            own_picto_cards=dice.random() < 0.25,
            rival=dice.choice([None, None, None, "easy", "normal", "hard"]),
            together=dice.random() < 0.1,
            turns=dice.random() < 0.25,
            levels=dice.choice([(), (SeatLevel("Ana", "hard"), SeatLevel("Ben", "easy"))]),
            from_memory=dice.choice([(), (), ("Ana", "Cleo")]),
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

    def _command(self, name: str, about_the_answer: bool) -> str:
        seats = self.keeper.seats
        player = (about_the_answer and seats.with_key(self._answered)) or self.dice.choice(seats.players or NAMES)
        return self.phrases.wordings(name)[0].format(player=seats.name(player))

    def _act(self) -> None:
        dice, seat = self.dice, self.dice.randint(1, len(self.keeper.seats.taken) + 1)
        text, tried = dice.choice(self._sensible or NAMES), self.tally.tried[self._prompt]
        if dice.random() < (0.8 if len(tried) < len(COMMANDS) else self._contrariness / 2):
            command = min(dice.sample(COMMANDS, len(COMMANDS)), key=tried.__getitem__)
            tried[command] += 1
            self._utter(self._command(*command), seat)
            return
        if dice.random() < self._contrariness / 2:
            text = dice.choice(["challenge", "challenge", dice.choice(NAMES), dice.choice(NONSENSE), "yes", "no"])
        if self._prompt in ("calling", "question", "you_rang"):
            self._answered = seat
        if dice.random() < 0.15:
            self.room.inbox.put(Press(seat))
        else:
            self._utter(text, seat)

    def _utter(self, text: str, seat: int) -> None:
        if self.parts.synthesiser and any(map(str.isalpha, text)):
            self.make(0.5 * self.parts.synthesiser.clip(text, 0.9, VOICES[seat % len(VOICES)]))
        else:
            self.room.inbox.put(Typed(text, self.dice.choice([seat, None]), piped=self.dice.random() < 0.1))

    def show(self, event: Event) -> None:
        self._events_at_once += 1
        assert self._events_at_once < MOST_EVENTS_AT_ONCE, "the host talks in circles"
        match event:
            case Line(phrase):
                self.tally.said[phrase] += 1
                self._note_prompt(phrase)
            case Menu(options) if options[0].name in CATEGORIES:  # the calls of a printed card
                self._sensible = [*(option.text for option in self.dice.sample(options, 5)), "animal", "B"]
            case Offered(replies) if replies:
                self._sensible = [*replies, *replies[:1], *(["done"] * 20 if len(replies) > 10 else [])]
            case Called(category=category, letter=letter):
                fitting = [s.form.written for s in self.parts.lexicon.senses[category] if letter in s.letters][:3]
                self._sensible = [*fitting, f"{letter}azzle{self.dice.choice('bdfgkmpt')}", "table"]
            case ListWord(box, word):
                self._drawings[box] = word
            case Asked(box=box):
                self._sensible = [self._drawings.get(box) or "correct", "pass", "table", "incorrect"]
            case Standings():
                self.check()

    def _note_prompt(self, phrase: str) -> None:
        """A roll call counts as the motion that it is about."""
        if phrase not in (*ANSWERS_IN_PLACE, "your_vote", "your_vote_again"):
            self._prompt = phrase
        if phrase in PROPOSALS and self.dice.random() < 0.6:  # or someone would always object
            self._acts_at = self.now + frames(8)

    def check(self) -> None:
        journal, seats = self.keeper.journal, self.keeper.seats.taken
        assert len(seats) == len({seat.key for seat in seats}) <= 8
        state = journal and journal.state
        if journal and isinstance(state, Texto) and state.deck:
            dealt = {len(act.deck) for act in journal.acts if isinstance(act, Dealt)}
            for settings in (act.settings for act in journal.acts if isinstance(act, Configured)):
                if settings.first_cards:  # the rest may follow, less the odd cards of seats that take turns
                    dealt |= {settings.cards - odd for odd in range(MOST_SEATS if settings.turns else 1)}
            put_away = sum(bool(turn.owner and not turn.ruled.player) for turn in state.turns)
            assert sum(state.scores.values()) + state.stake - 1 + put_away + len(state.deck) == state.size
            assert state.size in dealt or state.is_shortened or Ended() in journal.acts
        if journal and isinstance(state, Picto) and state.question:
            assert state.may_ring if state.question.tries else state.question.player in state.players


def soak(parts: Parts, seed: int, tally: Tally) -> None:
    table = UnrulyTable(parts, seed, tally)
    try:
        Driver(table.keeper).host(table.evening.talk())
    except BaseException as error:
        error.add_note(f"in the soak's game with seed {seed}")
        raise
    if (journal := table.keeper.journal) and journal.path and journal.acts:
        assert Journal.read(journal.path, START_STATES).state == journal.state


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--spoken", action="store_true")
    args = parser.parse_args()
    parts = Parts(load_lexicon(load_language("en"))[0])
    if args.spoken:
        parts = Parts(parts.lexicon, Synthesiser(["en-us"]), open_recogniser("en"), open_voice_model())
    tally = Tally()
    for seed in range(args.first_seed, args.first_seed + args.games):
        with tempfile.TemporaryDirectory() as os.environ["VOICE_GAME_HOME"]:
            soak(parts, seed, tally)
    said = tally.said
    results = said["winner"] + said["winners"] + said["played_alone"] + said["no_winner"] + said["team_result"]
    print(f"{args.games} evenings, {results} games played to a result, {said.total()} lines of {len(said)} kinds said")
    short = {prompt: len(tried) for prompt, tried in tally.tried.items() if len(tried) < len(COMMANDS)}
    print(f"all {len(COMMANDS)} commands were tried at {len(tally.tried) - len(short)} prompts, and fewer at: {short}")


if __name__ == "__main__":
    main()
