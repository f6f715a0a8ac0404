"""Before the first game: an unfinished one to take up, or else a game, the players and what they need."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from voice_game.games.state import VOICES_DELETED
from voice_game.host.catalogue import GAMES
from voice_game.host.choosing import CHANGES, asked_for, choose_game, outside_a_game
from voice_game.host.dialogue.commands import NEEDS
from voice_game.host.dialogue.interruptions import Handlers, attend
from voice_game.host.dialogue.options import changes, take_need
from voice_game.host.dialogue.questions import NO, insist
from voice_game.host.dialogue.requests import Cancelled, Configure, Get, Interrupted, Listen, Resume, Talk, remark, say
from voice_game.host.players.joining import enrol_again, seat_named, seat_table
from voice_game.host.players.newcomers import Past, ask_about_needs, is_same_table
from voice_game.host.players.teams import seat_teams
from voice_game.host.players.together import REGROUPING, regroup, seat_as_one
from voice_game.referee.choices import Meaning

RESUME = Listen(("yes", "no", "continue"), offers=lambda reply: reply.name != "continue")


@dataclass
class Gathering:
    """A command starts its conversation again, so it keeps how far it has got."""

    game: str | None
    names: list[str]  # that are still to be seated
    past: Past | None
    offer_to_resume: bool
    teams: int = 0
    has_resumed: bool = field(default=False, init=False)
    _has_offered_last_table: bool = field(default=False, init=False)
    _has_asked_needs: bool = field(default=False, init=False)
    _is_seated: bool = field(default=False, init=False)
    _needs: list[Meaning] = field(default_factory=list, init=False)  # said before a saved game brought its settings

    def talk(self) -> Talk[None]:
        handlers = self._handlers
        with_no_seats = {name: handlers[name] for name in ("rules", "options", *CHANGES)}
        yield from attend(self._take_up_unfinished, with_no_seats | dict.fromkeys(NEEDS, self._note_need))
        if not self.has_resumed:
            yield from attend(self._gather, handlers)
        elif VOICES_DELETED in (yield Get.STATE).told:
            seats = (yield Get.SETUP).seats
            has_voices = any(seat.voices or seat.uses_key for seat in seats.taken)  # they enrolled at another resume
            yield from attend(partial(enrol_again, [] if has_voices else seats.people), {})

    def gather_again(self, game: str) -> Talk[str]:
        self.game, self.names, self.has_resumed, self._is_seated = game, [], False, False
        yield from attend(self._gather, self._handlers)
        return self.game

    @property
    def _handlers(self) -> Handlers:
        regrouping = dict.fromkeys(REGROUPING, self._regroup)
        return {**outside_a_game(lambda: self.game), **dict.fromkeys(CHANGES, self._change_of_mind), **regrouping}

    def _regroup(self, command: Interrupted) -> Talk[None]:
        together = command.command.name == "together"
        if together != (yield Get.SETUP).settings.together:
            self._is_seated = False
            yield from regroup(together=together)

    def known_past(self) -> Talk[Past | None]:
        """None for a script, which has no replies to questions that depend on earlier evenings."""
        if (yield Get.WRITTEN_AHEAD):
            self.past = None
        return self.past

    def _take_up_unfinished(self) -> Talk[None]:
        setup = yield Get.SETUP
        if setup.unfinished:
            game, players = setup.unfinished
            question = say("resume_offer", game=setup.phrases.label(game), players=setup.phrases.listed(players))
            wanted = not self.offer_to_resume or (yield from insist(question, RESUME)).meaning != NO
            yield Resume(wanted)
            self.game, self.has_resumed = game if wanted else self.game, wanted
            yield from _take_quietly(self._needs)
        if self.has_resumed:
            yield remark("resuming", game=setup.phrases.label(self.game), scores=(yield Get.SETUP).score_line)

    def _gather(self) -> Talk[None]:
        while not (self.game and self._is_seated):
            self.game = self.game or (yield from choose_game())
            try:
                yield from self._seat()
                self._is_seated = True
            except Cancelled:
                self.game = None
        setup, past = (yield Get.SETUP), (yield from self.known_past())
        has_needs = setup.settings.young or setup.settings.numbered or setup.settings.from_memory
        if past and not has_needs and not self._has_asked_needs:
            # One team has no names, so it may be anyone.
            if past.has_played(setup.seats.players, *GAMES) and not setup.settings.together:
                yield from _take_quietly(past.needs_of(setup.seats.people))
            else:
                yield from ask_about_needs()
            self._has_asked_needs = True

    def _seat(self) -> Talk[None]:
        setup, past = (yield Get.SETUP), (yield from self.known_past())
        if setup.settings.together:
            return (yield from seat_as_one())
        if teams := self.teams:
            self.teams = 0
            return (yield from seat_teams(teams))
        if past and past.remembered and setup.hears and not setup.seats.taken and not self._has_offered_last_table:
            is_same = yield from is_same_table(past, setup)
            self._has_offered_last_table = True
            if is_same:
                self.names = list(past.remembered)
                yield from _take_quietly(past.needs)
        has_names = bool(self.names)
        yield from seat_named(self.names, greet=not past)
        if not has_names or (past and not past.is_whole):
            yield from seat_table()

    def _note_need(self, need: Interrupted) -> Talk[None]:
        self._needs.append(need.command)
        yield from take_need(need.command)

    def _change_of_mind(self, command: Interrupted) -> Talk[None]:
        setup = yield Get.SETUP
        if setup.unfinished:
            yield Resume(wanted=False)
        if not self.has_resumed and (self.game or command.command.name in GAMES):
            self.game = asked_for(command.command, self.game)
            yield remark("game_chosen", game=setup.phrases.label(self.game))


def _take_quietly(needs: Sequence[Meaning]) -> Talk[None]:
    for need in needs:
        settings = (yield Get.SETUP).settings
        yield Configure(settings.but(**changes(settings, need)))
