"""One card, from the end of its call to its outcome, with the dialogues of H7. The clock stops for each of them."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from voice_game.audio.clock import BLOCK, RATE, frames
from voice_game.events import Floor, Press, Typed
from voice_game.games.texto import Call, Reason, Ruled
from voice_game.hearing.utterance import Utterance
from voice_game.host.asking import ask_who, vote
from voice_game.host.requests import Input, Listen, Talk
from voice_game.host.table import Table
from voice_game.referee.race import Race
from voice_game.referee.ruling import Kind, Ruling
from voice_game.words.folding import fold
from voice_game.words.verdict import Fit, judge_heard, judge_written

RACE_TIME = 30  # seconds (T7)
EAGER = frames(0.4)  # an answer may begin this long before the letter has quite ended
TIME_TO_START = 2.0  # seconds, after a key or after being asked again (H3, H7)
LEAST_TIME = frames(5)  # left when a race reopens
LONGEST_VOTE_WORD = 4  # words
MOST_PASSED_OVER = 10


class Try(NamedTuple):
    """What a player offered, with what the referee made of it."""

    ruling: Ruling | None
    said: Utterance | Typed


class OpenCard:
    def __init__(self, table: Table, call: Call, used: set[str]) -> None:
        self.table, self.call, self._used = table, call, used
        self.passed_over: list[Utterance | Typed] = []  # kept in memory only, for a challenge (H8)
        self.winning: Try | None = None
        self.unsettled: Try | None = None  # while the host is asking about it
        self.silent = True
        self._left = table.timer(RACE_TIME)
        self._first_opened: int | None = None
        self._opened = 0
        self._locked_out: set[str] = set()
        self._voted_down: set[str] = set()
        self._names = {fold(name) for player in table.seating.players for name in (player, table.seating.name(player))}
        self._race = table.recogniser and Race(
            table.words(),
            table.recogniser,
            table.seating.voices,
            *call,
            used,
            self._names,
            by_sound=table.settings.young,
        )

    def race(self, reopen: Callable[[], Talk[None]]) -> Talk[Ruled]:
        table = self.table
        self._opened = table.now
        self._first_opened = self._first_opened or table.now
        while self._locked_out < set(table.seating.players) and (first := (yield from self._wait())):
            attempt = (yield from self._give_floor(first)) if isinstance(first, Press) else first
            table.room.show(Floor(None))
            if not attempt:
                continue
            if not attempt.ruling:
                yield table.remark("wrong_letter", wait=False, category=table.phrases.category(self.call.category))
            elif attempt.ruling.kind == Kind.REPEAT:
                yield table.remark("already_used", wait=False)
            elif ruled := (yield from self.settle(attempt)):
                return ruled
            elif self._locked_out < set(table.seating.players):
                yield from reopen()
                self._opened, self._left = table.now, self._left and max(self._left, LEAST_TIME)
        self._keep(None)
        return Ruled(Reason.TIMEOUT)

    def _wait(self) -> Talk[Try | Press | None]:
        began = self.table.now
        try:
            until = None if self._left is None else began + self._left
            listen = Listen(self.table.race_vocabulary(), self._hear, until, racing=True, countdown=True)
            first: Try | Press | None = yield listen
            return first
        finally:
            self.spend(self.table.now - began)

    def _barred(self, frame: int) -> set[str]:
        """Those who are locked out, and during a head start all but its player."""
        settings, players = self.table.settings, set(self.table.seating.players)
        ahead = {player for player in players if fold(player) == fold(settings.head_start or "")}
        early = ahead and frame < (self._first_opened or 0) + frames(settings.head_start_seconds)
        return self._locked_out | (players - ahead if early else set())

    def _hear(self, said: Input) -> Try | Press | None:
        self.silent = False
        if isinstance(said, Press):
            player = self.table.seating.with_key(said.key)
            in_time = said.frame >= self._opened - self.table.room.way_back  # from when the card was shown
            return said if player and player not in self._barred(said.frame) and in_time else None
        if isinstance(said, Typed):
            ruling = self._read(said)
        elif isinstance(said, Utterance) and self._race and said.start >= self._opened - EAGER:
            self._race.locked_out = self.table.seating.voices_of(self._barred(said.start))
            ruling = self._race.hear(said)
        else:
            return None
        if ruling and ruling.kind == Kind.VOTE and fold(ruling.word or "") in self._voted_down:
            ruling = ruling.otherwise
        if (not ruling or ruling.kind == Kind.VOTE) and self.table.commands.given(said):
            return None
        if ruling:
            if isinstance(said, Utterance):
                self._keep(ruling)
            return Try(ruling, said)
        self.table.caption(said.text if isinstance(said, Typed) else said)
        self.passed_over = [*self.passed_over[-MOST_PASSED_OVER:], said]
        return Try(None, said) if self.table.settings.young and self._has_wrong_letter(said) else None

    def _has_wrong_letter(self, said: Utterance | Typed) -> bool:
        words = said.tokens if isinstance(said, Utterance) else self.table.language.tokens(said.text)
        return judge_heard(self.table.words(), *self.call, words).fit == Fit.WRONG_LETTER

    def _read(self, typed: Typed) -> Ruling | None:
        table, words = self.table, self.table.language.tokens(typed.text)
        player = table.seating.with_key(typed.key)
        fit, sense = judge_written(table.words(), *self.call, typed.text, by_sound=table.settings.young)
        if player in self._barred(typed.frame) or fold(sense.form.written if sense else typed.text) in self._names:
            return None
        if fit == Fit.FITS and sense:
            kind = Kind.REPEAT if fold(sense.entry.name) in self._used else Kind.WIN if player else Kind.ASK_WHO
            return Ruling(kind, player, sense.form.written, sense.entry, typed.frame)
        written = table.language.written_words(typed.text)
        while len(words) > 1 and words[0] in table.language.articles:  # H4
            words, written = words[1:], written[1:]
        unknown = fit == Fit.UNKNOWN and 0 < len(words) <= LONGEST_VOTE_WORD and not table.language.is_talk(words)
        if not unknown or words[0][0].upper() != self.call.letter or table.language.is_obscene(words):
            return None
        kind = Kind.REPEAT if fold(" ".join(words)) in self._used else Kind.VOTE
        return Ruling(kind, player, table.language.text(written), None, typed.frame)

    def _give_floor(self, press: Press) -> Talk[Try | None]:
        """A key is the start of an answer that follows at once. With none, that player is out of this card (H3)."""
        table, player = self.table, self.table.seating.with_key(press.key)
        assert player
        until = press.frame + frames(TIME_TO_START * (table.settings.patience or 3))
        fallback = None
        table.room.show(Floor(press.key))

        def understand(said: Input) -> Try | None:
            heard = self._hear(said)
            if isinstance(said, Typed) and not table.commands.given(said):
                return heard if isinstance(heard, Try) else Try(None, said)
            return heard if isinstance(heard, Try) and heard.ruling else None

        while attempt := (yield Listen(self.table.race_vocabulary(), understand, until, racing=True)):
            ruling, said = attempt
            if isinstance(said, Utterance) and ruling.onset < press.frame:
                return Try(ruling, said)  # begun before the key, so the key decides nothing
            theirs = player in self._could_be(ruling, said) if ruling else said.key == press.key
            if theirs and ruling and ruling.word and ruling.kind != Kind.REPEAT:
                kind = Kind.VOTE if ruling.kind == Kind.VOTE else Kind.WIN
                return Try(replace(ruling, kind=kind, player=player, onset=press.frame), Typed("", press.key))
            if theirs and isinstance(said, Typed):
                break
            fallback = fallback or (attempt if ruling and not theirs else None)
        self._locked_out.add(player)
        if not fallback:
            yield table.remark("locked_out", wait=False, player=table.seating.name(player))
        return fallback

    def _could_be(self, ruling: Ruling, said: Utterance | Typed) -> frozenset[str]:
        if isinstance(said, Typed):
            return frozenset([ruling.player] if ruling.player else self.table.seating.players)
        return self.table.seating.speaker(ruling.player, ruling.could_be).could_be

    def settle(self, attempt: Try) -> Talk[Ruled | None]:
        """What comes of a ruling, or of the next fitting answer if that one falls. None reopens the race."""
        self.unsettled = attempt
        ruled = yield from self._ask_about(attempt)
        self.unsettled = None
        return ruled

    def spend(self, time: int) -> None:
        self._left = self._left and max(1, self._left - time)

    def _ask_about(self, attempt: Try) -> Talk[Ruled | None]:
        ruling, said = attempt
        while ruling:
            if ruling.kind == Kind.TIE:
                return Ruled(Reason.TIE, None, ruling.word, ruling.entry and fold(ruling.entry.name))
            standing: Ruling | None = ruling
            if ruling.kind == Kind.ASK_WORD and isinstance(said, Utterance):
                standing = yield from self._ask_word(ruling, said)
            elif ruling.kind == Kind.VOTE and ruling.word:
                self.table.caption(ruling.word)
                result = yield from vote(self.table, self.table.say("unknown_word", word=ruling.word))
                if result.split:
                    return Ruled(Reason.OVERTURNED, None, ruling.word)
                if result.teaches:
                    self.table.teach(self.call.category, ruling.word)
                if not result.carried:
                    standing = None
                    self._voted_down.add(fold(ruling.word))
                    yield self.table.remark("does_not_count")
            if standing and standing.kind != Kind.REPEAT and (ruled := (yield from self._award(Try(standing, said)))):
                return ruled
            ruling = ruling.otherwise
        return None

    def _ask_word(self, ruling: Ruling, first_try: Utterance) -> Talk[Ruling | None]:
        table, race, voice = self.table, self._race, ruling.player
        if not race or not voice or not (player := table.seating.owner(voice)):
            return None

        def understand(said: Input) -> Ruling | None:
            return race.hear_again(first_try, said, voice) if isinstance(said, Utterance) else None

        yield table.say("you_were_first", player=table.seating.name(player))
        again: Ruling | None = yield Listen(self.table.race_vocabulary(), understand, table.after(TIME_TO_START))
        if again and again.kind == Kind.WIN:
            return replace(again, onset=ruling.onset or first_try.start, lead=ruling.lead, otherwise=ruling.otherwise)
        self._locked_out.add(player)
        yield table.remark("locked_out", player=table.seating.name(player))
        return None

    def _award(self, attempt: Try) -> Talk[Ruled | None]:
        table, (ruling, said) = self.table, attempt
        assert ruling and ruling.word
        typed_by_name = isinstance(said, Typed) and ruling.player
        player = ruling.player if typed_by_name else table.seating.speaker(ruling.player, ruling.could_be).player
        barred = self._barred(ruling.onset)
        answer = fold(ruling.entry.name if ruling.entry else ruling.word)
        if not player:
            table.caption(ruling.word)
            question = table.say("who_said", word=ruling.word)
            player = yield from ask_who(table, question, self._could_be(ruling, said), contested=True)
            if not player:
                return Ruled(Reason.TIE, None, ruling.word, answer)
            attempt = Try(replace(ruling, kind=Kind.ASK_WHO), said)
            if isinstance(said, Utterance):
                table.seating.voices.learn(table.seating.voices_of([player]), ruling.attempt or said)
        if player in barred:
            return None
        self.winning = attempt
        seconds = round(max(0, ruling.onset - self._opened) / RATE, 3) if self._opened == self._first_opened else None
        return Ruled(Reason.WON, player, ruling.word, answer, seconds)

    def _keep(self, ruling: Ruling | None) -> None:
        table, tape = self.table, self.table.room.tape
        if table.recorder and tape and self._race and table.now > self._opened:
            opened = min(self._opened, ruling.onset - EAGER) if ruling else self._opened  # an eager answer, whole
            blocks = list(tape)[-((table.now - opened) // BLOCK) :]
            with table.storing():
                table.recorder.keep(np.concatenate(blocks), self._race, table.language.code, ruling)
