"""What hosting either game comes to: keep the journal, obey the commands, and announce the result."""

from abc import ABC, abstractmethod
from random import Random
from typing import Generic

from voice_game.events import Cleared, Playing
from voice_game.games.seats import Act, Joined, Left, winners
from voice_game.host.asking import anyone_objects, leave_gap
from voice_game.host.interruptions import Handlers, attend, pause
from voice_game.host.joining import seat_one
from voice_game.host.requests import Interrupted, Play, Talk
from voice_game.host.table import Table
from voice_game.speaking import chimes
from voice_game.storage.journal import Configured, Finished, Journal, State
from voice_game.storage.voices import game_prints_path, save_prints

LAST_GAP = 2.0  # seconds for a challenge before the result
SILENT_TURNS = 2
SUSPENDING = ("pause", "stop", "rules", "options", "trouble")


class Unplayable(Exception):
    """The settings cannot work. The host has said why."""


class GameHost(ABC, Generic[State]):
    counts: str  # what the score is in

    def __init__(self, table: Table, journal: Journal[State]) -> None:
        self.table = table
        self.journal: Journal[State] = journal
        self._silent_turns = 0
        self._postponed: Interrupted | None = None

    @property
    def state(self) -> State:
        return self.journal.state

    @abstractmethod
    def turn(self) -> Talk[None]:
        """One Texto card, or one Picto Rush reading or question. It starts from the state alone."""

    @abstractmethod
    def handlers(self) -> Handlers: ...

    def afterword(self) -> Talk[None]:
        yield from ()

    def dice(self) -> Random:
        """The same seed gives the same deal, whoever is at the table."""
        moves = sum(not isinstance(act, Joined | Left | Configured) for act in self.journal.acts)
        return Random(f"{self.journal.heading.seed}/{moves}")

    def record(self, act: Act) -> None:
        with self.table.storing():
            self.journal.record(act)
        self.table.show_standings()

    def host(self) -> Talk[None]:
        self.table.scores = lambda: self.state.scores
        self.table.room.show(Playing(self.journal.heading.game))
        handlers = {"join": self._join, "leave": self._leave, "rules": self._rules}
        handlers |= dict.fromkeys(self.handlers(), self._dispute)
        yield from attend(self.table, self._play, handlers)
        self.record(Finished())
        with self.table.storing():
            if self.journal.path:
                game_prints_path(self.journal.path).unlink(missing_ok=True)
        self.journal.release()
        try:
            yield from self._result()
            yield from self.afterword()
        except Interrupted:
            self.table.room.show(Cleared())

    def _play(self) -> Talk[None]:
        self.catch_up()
        if postponed := self._postponed:
            yield from self._dispute(postponed)
        while not self.state.over:
            if self._silent_turns >= SILENT_TURNS:
                self._silent_turns = 0
                yield from pause(self.table, self.table.say("all_silent" if self.table.room.ear else "paused"))
            yield from self.turn()
        yield from leave_gap(self.table, LAST_GAP)

    def _dispute(self, interruption: Interrupted) -> Talk[None]:
        """A challenge, a skip or an undo. If a pause breaks in before it is settled, it is taken up again."""
        self._postponed, acts = None, len(self.journal.acts)
        try:
            yield from self.handlers()[interruption.command.name](interruption)
        except Interrupted as other:
            if len(self.journal.acts) == acts and other.command.name in SUSPENDING:
                self._postponed = interruption
            raise

    def note_silence(self, silent: bool) -> None:
        self._silent_turns = self._silent_turns + 1 if silent else 0

    def catch_up(self) -> None:
        """Bring the journal in step with the table's settings and seats."""
        table, seats = self.table, self.table.seating.seats
        if table.settings != self.journal.settings:
            self.record(Configured(table.settings))
        changes: list[Act] = [
            Joined(player, seats[player].called) for player in seats if player not in self.state.players
        ]
        changes += [Left(player) for player in self.state.players if player not in seats]
        with table.storing():
            if changes and self.journal.path and (prints := table.seating.prints()):
                save_prints(game_prints_path(self.journal.path), prints)
        for change in changes:
            self.record(change)

    def _rules(self, _: Interrupted) -> Talk[None]:
        yield self.table.remark(f"rules_{self.journal.heading.game}")

    def _join(self, _: Interrupted) -> Talk[None]:
        try:
            yield from seat_one(self.table)
        finally:
            self.catch_up()

    def _leave(self, interruption: Interrupted) -> Talk[None]:
        table, player = self.table, interruption.command.detail
        name = table.seating.name(player)
        if len(table.seating.seats) == 1:
            yield table.remark("last_player")
        elif not (yield from anyone_objects(table, table.say("leaving", player=name))):
            table.seating.remove(player)
            self.catch_up()
            table.seats_changed()
            yield table.remark("left", player=name)

    def _result(self) -> Talk[None]:
        table, phrases, scores = (
            self.table,
            self.table.phrases,
            {player: self.state.scores[player] for player in self.state.players},
        )
        best = [table.seating.name(player) for player in winners(scores)]
        total = phrases.counted(self.counts, max(scores.values()))
        table.room.show(Cleared())
        table.show_standings(final=True)
        yield Play(chimes.FANFARE)
        phrase = "played_alone" if len(scores) == 1 else "winner" if len(best) == 1 else "winners"
        phrase = phrase if any(scores.values()) else "no_winner"
        yield table.say(phrase, players=phrases.listed(best), total=total)
        if len(scores) > len(best):
            yield table.remark("scores", scores=table.score_line())
