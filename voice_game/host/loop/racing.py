"""Performing the requests of a Texto race. It follows the game's acts to know which cards' sounds to keep."""

import math
from dataclasses import replace

import numpy as np

from voice_game.audio.clock import RATE, Samples, frames
from voice_game.events import Barred, Typed
from voice_game.games.state import Act, Commanded, GameState
from voice_game.games.texto import Amended, Claim, Dealt, Extended, Hinted, Opened, OpenedToAll, Ruled, Texto, Undone
from voice_game.hearing.utterance import Utterance, Vocabulary
from voice_game.host.dialogue.judges import Judge
from voice_game.host.dialogue.questions import never
from voice_game.host.dialogue.requests import (
    FLOOR_TIME,
    KEY,
    Announced,
    Answered,
    Buzzed,
    Interrupted,
    Listen,
    Lull,
    Miss,
    Race,
    Refused,
    Reply,
    Stuck,
    TimeUp,
)
from voice_game.host.loop.keeper import Keeper
from voice_game.host.loop.listener import Listener
from voice_game.host.loop.open_card import TIME_TO_START, OpenCard, RuledOn
from voice_game.host.loop.table_calls import TableCalls
from voice_game.host.loop.typists import Typists
from voice_game.referee.race import Referee
from voice_game.referee.recorder import Recorder
from voice_game.referee.ruling import Kind, Ruling
from voice_game.referee.vocabulary import race_vocabulary
from voice_game.speaking.synthesiser import PEAK
from voice_game.words.verdict import word_for_letter

LEAST_TIME = frames(5)  # left when a race opens again
AFTER_A_HINT = frames(12)  # and after a hint
FOR_EVERYONE = frames(15)  # and once its owner has had their time
LONGEST_PLAYBACK = frames(4)
LIKELY_GUESSES = 5
IN_A_RACE = Listen(("hint", "no_idea"), offers=never, keys="race", expects="an_answer", exact=True, racing=True)


def vocabulary_of_a_race(keeper: Keeper) -> Vocabulary:
    commands = keeper.understanding.commands
    names = [keeper.lexicon.language.tokens(way) for ways in commands.names.values() for way in ways]
    return race_vocabulary(keeper.lexicon, [*commands.keywords, *names])


class _Lull(Exception):
    pass


class SecondTry(Judge):
    needs_speaker = False  # the referee has already checked the voice

    def __init__(self, referee: Referee, first_try: Utterance, voice: str, vocabulary: Vocabulary | None) -> None:
        self._referee, self._first_try, self._voice, self.vocabulary = referee, first_try, voice, vocabulary

    def heard(self, said: Utterance) -> Ruling | None:
        return self._referee.hear_again(self._first_try, said, self._voice)

    def fits(self, judged: object) -> bool:
        return judged is not None


class Racing:
    def __init__(self, keeper: Keeper, listener: Listener, typists: Typists, recorder: Recorder | None) -> None:
        self._typists, self._barred = typists, Barred()
        self._keeper, self._room, self._listener, self._recorder = keeper, keeper.room, listener, recorder
        self.calls = TableCalls(keeper, listener)
        self._made: Vocabulary | None = None
        self._made_for: object = None
        self._open: OpenCard | None = None
        self._last: OpenCard | None = None
        self._just_called = False
        self._skip_asked_at: int | None = None
        self._undisputed: list[tuple[str, Utterance]] = []  # the last card's winner, and their voice
        self._to_learn: list[tuple[str, Utterance]] = []

    def begin_game(self) -> None:
        self._open = self._last = None

    def get_ready(self) -> None:
        """As the call is made."""
        self._room.tidy_hearing()
        self._room.prepare(self._vocabulary)
        self._room.prepare(None)  # or the first unknown word would wait for the open vocabulary to load

    @property
    def _vocabulary(self) -> Vocabulary | None:
        """It is large, so there is only ever one, kept until the players or the words change."""
        if self._room.ear and self._made_for is not self._keeper.understanding:
            self._made, self._made_for = vocabulary_of_a_race(self._keeper), self._keeper.understanding
        return self._made

    def follow(self, act: Act, before: GameState | None) -> None:
        match act:
            case Opened():
                self._just_called = True
            case Hinted() if self._open and self._open.time_left:
                self._open.time_left = max(self._open.time_left, AFTER_A_HINT)
            case OpenedToAll() if self._open:
                self._open.time_left = round(FOR_EVERYONE * self._keeper.settings.stretch)
            case Dealt() | Extended():
                self._open = None
            case Ruled() if isinstance(before, Texto):
                self._note_winner(act, before.claims)
                self._open, self._last = None, self._open
            case Undone():
                self._open, self._last, self._undisputed = None, None, []
            case Amended() if self._last:
                self._last.passed_over.clear()
            case Commanded("challenge" | "that_was"):
                self._undisputed = []

    def hear_call(self, category: str | None) -> Announced | None:
        return self.calls.hear_letter(category) if category else self.calls.hear(self._vocabulary)

    def race(self, race: Race) -> Buzzed | Answered | Refused | Stuck | Lull | TimeUp:
        began, skip_asked_at, self._skip_asked_at = self._room.now, self._skip_asked_at, None
        if self._open and skip_asked_at:  # a skip that was objected to buys no thinking time
            self._open.spend(began - skip_asked_at)
        card = self._open = self._open or OpenCard(race, self._keeper, self._typists, self._recorder)
        card.race, card.vocabulary = race, self._vocabulary
        if self._just_called:
            card.opened, self._just_called = began, False
        if race.from_the_tables_call and (ended := self.calls.hand_over(card.vocabulary)) is not None:
            card.first_opened = card.opened = ended
        try:
            reply = self._wait_for_the_floor(card) if race.floor else self._run_clock(card)
        except _Lull:
            return Lull()
        if card.time_left and reply and isinstance(reply.meaning, Answered):  # in case the answer falls
            card.time_left = max(card.time_left, LEAST_TIME)
        return reply.meaning if reply else TimeUp(silent=self._room.heard_at <= card.first_opened)

    def show_barred(self, race: Race) -> None:
        """As the call is made. `_listen` then keeps it up to date."""
        seats, card = self._keeper.seats, self._open
        left = card.head_start_left if card else self._keeper.settings.head_start_seconds
        self._barred = Barred(seats.keys_of(player for player in seats.players if player in race.locked_out))
        if race.head_start and (race.is_own or left > 0) and len(seats.taken) > 1:
            self._barred = Barred(self._barred.out, seats[race.head_start].key, 0 if race.is_own else math.ceil(left))
        self._room.show(self._barred)

    def _listen(self, listen: Listen, card: OpenCard) -> Reply | None:
        room, began = self._room, self._room.now

        def each_block() -> None:
            if self._barred.seconds and math.ceil(card.head_start_left) != self._barred.seconds:
                self.show_barred(card.race)
            is_busy = card.race.floor or self._typists.draft or (room.ear and room.ear.speaking_since is not None)
            if card.race.lull and room.now - began > frames(card.race.lull) and not is_busy and not room.is_speaking:
                raise _Lull

        self.show_barred(card.race)
        return self._listener.listen(listen.but(by_key=KEY, countdown=True), card, each_block)

    def _wait_for_the_floor(self, card: OpenCard) -> Reply | None:
        """One who could speak has only a moment to begin, once another player has the answer."""
        is_hurried = card.race.answer_waits and card.floor_may_speak
        seconds = (TIME_TO_START if is_hurried else FLOOR_TIME) * self._keeper.settings.stretch
        return self._listen(IN_A_RACE.but(seconds=seconds, since=card.race.floor_since), card)

    def _run_clock(self, card: OpenCard) -> Reply | None:
        began, seconds = self._room.now, card.time_left and card.time_left / RATE
        try:
            reply = self._listen(IN_A_RACE.but(seconds=seconds), card)
        except Interrupted as interruption:
            self._skip_asked_at = self._room.now if interruption.command.name == "skip" else None
            raise
        finally:
            card.spend(self._room.now - began)
        if not reply:
            card.record(None)
        return reply

    def hear_again(self, claim: Claim) -> Claim | None:
        card = next((card for card in (self._open, self._last) if card and claim in card.sources), None)
        if not card:
            return None
        said, first, _ = card.sources[claim]
        assert isinstance(said, Utterance) and first and first.player
        judge = SecondTry(card.referee, said, first.player, self._vocabulary)
        reply = self._listener.listen(Listen((), TIME_TO_START), judge)
        if not reply or reply.meaning.kind != Kind.WIN:
            return None
        again = replace(reply.meaning, onset=first.onset, lead=first.lead, otherwise=first.otherwise)
        card.sources[claim] = RuledOn(said, again)
        return card.claim(said, again)

    def misses(self) -> list[Miss]:
        language, misses = self._room.phrases.language, []
        for number, (card, said) in enumerate(self._passed_over()):
            word = said.text if isinstance(said, Typed) else None
            guesses = said.guesses[:LIKELY_GUESSES] if isinstance(said, Utterance) else ()
            ways = [word] if word else [" ".join(guess.tokens) for guess in guesses]
            had_the_letter = any(word_for_letter(language, way, card.race.call.letter) for way in ways)
            could_be = self._keeper.understanding.speaker(said).could_be
            misses.append(Miss(card is self._open, could_be, had_the_letter, word, number))
        return misses

    def sound_of(self, miss: Miss) -> Samples:
        _, said = self._passed_over()[miss.number]
        assert isinstance(said, Utterance)
        sound = said.speech[:LONGEST_PLAYBACK]
        return sound * (PEAK / max(0.01, float(np.abs(sound).max(initial=0))))

    def learn_voices(self) -> None:
        while self._to_learn:
            player, speech = self._to_learn.pop(0)
            self._room.voices.learn(self._keeper.seats.voices_of([player]), speech)

    def _passed_over(self) -> list[tuple[OpenCard, Utterance | Typed]]:
        return [(card, said) for card in (self._open, self._last) if card for said in reversed(card.passed_over)]

    def _note_winner(self, ruled: Ruled, claims: list[Claim]) -> None:
        """Choose the voices to learn from. The winning claim is the first that has not fallen."""
        self._to_learn, self._undisputed = self._undisputed, []
        if not (ruled.player and claims and self._open and claims[0] in self._open.sources):
            return
        claim, ruling = claims[0], self._open.sources[claims[0]].ruling
        if not (ruling and ruling.attempt and ruling.word == ruled.word):
            return
        if not claim.player and not claim.early:  # its owner has just said so
            self._to_learn.append((ruled.player, ruling.attempt))
        elif claim.player == ruled.player and ruling.kind == Kind.WIN and not ruling.otherwise:
            self._undisputed = [(ruled.player, ruling.attempt)]  # it is learnt if it stands until the next ruling
