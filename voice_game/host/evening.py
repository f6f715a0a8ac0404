"""An evening, from the opening chime to goodbye."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from voice_game.basics.errors import Complaint, Problem
from voice_game.games.seats import Joined, Left
from voice_game.host.asking import ask, confirm
from voice_game.host.driver import Driver
from voice_game.host.game import Unplayable
from voice_game.host.interruptions import Handlers, attend, pause
from voice_game.host.joining import seat_named, seat_one, seat_table
from voice_game.host.options import choose_options
from voice_game.host.picto import PictoHost
from voice_game.host.picto_reading import read_back
from voice_game.host.requests import Goodbye, Interrupted, Play, Say, Talk
from voice_game.host.settings import PRESETS
from voice_game.host.table import Table
from voice_game.host.texto import TextoHost
from voice_game.referee.choices import Meaning
from voice_game.speaking import chimes
from voice_game.storage.journal import GameName, Journal
from voice_game.storage.voices import SeatPrints, game_prints_path, load_prints, remembered_path, save_prints

HOSTS: dict[GameName, Any] = {"texto": TextoHost, "picto": PictoHost}


@dataclass
class Evening:
    table: Table
    seed: int
    game: GameName | None = None  # asked for, when it is not given
    names: list[str] = field(default_factory=list)  # asked for, when there are none
    journal: Journal[Any] | None = None  # an unfinished game, and later the one being played
    offer_to_resume: bool = False  # otherwise the unfinished game goes on without a question
    warnings: Sequence[str] = ()  # the names of phrases
    one_game: bool = False

    def run(self) -> None:
        driver = Driver(self.table)
        try:
            driver.run(self._evening())
        except Goodbye:
            pass
        finally:
            if self.journal:
                self.journal.release()
        self.table.commands.obeyed = frozenset()
        driver.run(self._say("goodbye_saved" if self.has_saved_game else "goodbye"))

    @property
    def has_saved_game(self) -> bool:
        return bool(self.journal and self.journal.on_disk and not self.journal.finished)

    def _say(self, *phrases: str) -> Talk[None]:
        for phrase in phrases:
            yield self.table.remark(phrase)

    def _handlers(self) -> Handlers:
        return {
            "rules": lambda _: self._say(*(f"rules_{game}" for game in HOSTS if self.game in (game, None))),
            "join": lambda _: seat_one(self.table),
            "leave": self._leave,
        }

    def _evening(self) -> Talk[None]:
        table = self.table
        yield Play(chimes.OPENING)
        yield Say(table.phrases.line("welcome"), meanwhile=table.words)
        yield from self._say(*self.warnings)
        yield from attend(table, self._take_up_unfinished, {"rules": self._handlers()["rules"]})
        if not self.journal:
            self.game = self.game or (yield from attend(table, self._choose_game, self._handlers()))
            named = bool(self.names)
            yield from attend(
                table, lambda: seat_named(table, self.names) if named else seat_table(table), self._handlers()
            )
        while self.game:
            yield from self._play(self.game)
            if self.one_game:
                return
            self.game = yield from attend(table, self._what_next, self._handlers())
        yield from attend(table, self._offer_to_remember, self._handlers())

    def _take_up_unfinished(self) -> Talk[None]:
        table, journal = self.table, self.journal
        if not journal:
            return
        game = table.phrases.label(journal.heading.game)
        question = table.say("resume_offer", game=game, players=table.phrases.listed(journal.state.players))
        if self.offer_to_resume and not (yield from confirm(table, question)):
            journal.release()
            self.journal = None
            return
        self.offer_to_resume = False
        if not table.seating.seats:
            self._seat_as_saved(journal)
        yield table.remark("resuming", game=game, scores=table.score_line())

    def _seat_as_saved(self, journal: Journal[Any]) -> None:
        table = self.table
        prints: SeatPrints = {}
        try:
            prints = load_prints(game_prints_path(journal.path)) if journal.path else {}
        except Problem as problem:
            table.room.notify(Complaint(problem, "unreadable", journal.path and game_prints_path(journal.path)))
        for act in journal.acts:  # in order, so that everyone has the same key as before
            if isinstance(act, Joined):
                table.seating.add(act.player, act.called, prints.get(act.player))
            elif isinstance(act, Left):
                table.seating.remove(act.player)
        self.game, table.settings, table.scores = journal.heading.game, journal.settings, lambda: journal.state.scores
        table.seats_changed()

    def _choose_game(self) -> Talk[GameName]:
        table = self.table
        while True:
            reply = yield from ask(table, table.say("which_game"), table.phrases.choices(*HOSTS, *PRESETS))
            if not reply:
                yield from pause(table, table.say("nobody_there"))
            elif reply.name in PRESETS:
                table.settings = table.settings.but(**PRESETS[reply.name])
                yield table.remark(f"preset_{reply.name}")
            else:
                return "texto" if reply.name == "texto" else "picto"

    def _play(self, game: GameName) -> Talk[None]:
        table = self.table
        if not self.journal or self.journal.finished:
            self.journal = Journal.start(game, table.language.code, self.seed, stored=table.stores)
            self.seed += 1
            table.renew_decoders()
        while True:
            try:
                yield from HOSTS[game](table, self.journal).host()
                return
            except Unplayable:
                before = table.settings
                yield from attend(table, lambda: choose_options(table), self._handlers())
                if table.settings == before:
                    raise Goodbye from None

    def _what_next(self) -> Talk[GameName | None]:
        table = self.table
        other: GameName = "picto" if self.game == "texto" else "texto"
        choices = table.phrases.choices(
            "again", other, "goodbye", self.game or other, *["read_back"] * (other == "texto")
        )
        question = table.say("what_next", other=table.phrases.label(other))
        while (reply := (yield from ask(table, question, choices))) in (None, Meaning("read_back")):
            if reply and self.journal:
                with contextlib.suppress(Unplayable):
                    yield from read_back(table, self.journal.state.played[-1].words)
            else:  # the table may only be cheering, and would have to join all over again
                yield from pause(table, table.say("nobody_there"))
        return None if reply == Meaning("goodbye") else other if reply == Meaning(other) else self.game

    def _leave(self, interruption: Interrupted) -> Talk[None]:
        table, player = self.table, interruption.command.detail
        if len(table.seating.seats) == 1:
            yield table.remark("last_player")
            return
        name = table.seating.name(player)
        table.seating.remove(player)
        table.seats_changed()
        yield table.remark("left", player=name)

    def _offer_to_remember(self) -> Talk[None]:
        """Only a clear yes from each keeps their voice. Those already remembered get the evening's better print."""
        table = self.table
        for player, prints in table.seating.prints().items():
            path = remembered_path(player)
            if len(prints) != 1 or not table.stores:
                continue
            if not path.exists():
                question = table.say("remember_you", player=table.seating.name(player))
                reply = yield from ask(table, question, table.phrases.choices("yes", "no"))
                if reply is None:
                    return
                if reply != Meaning("yes"):
                    continue
            with table.storing():
                save_prints(path, {player: prints})
