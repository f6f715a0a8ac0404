"""An evening, from the opening chime to the last question."""

from dataclasses import dataclass, field
from functools import partial

from voice_game.games.state import Finished, GameState
from voice_game.host.catalogue import GAMES
from voice_game.host.choosing import CHANGES, after_a_game, asked_for, choose_game, other_games, outside_a_game
from voice_game.host.dialogue.interruptions import Handlers, attend
from voice_game.host.dialogue.options import choose_options, take_option
from voice_game.host.dialogue.questions import YES, accepts, choose, confirm, insist
from voice_game.host.dialogue.requests import (
    Begin,
    Get,
    Goodbye,
    Interrupted,
    Listen,
    Play,
    Record,
    Remember,
    Reopen,
    SetAside,
    Talk,
    Unplayable,
    remark,
    say,
)
from voice_game.host.game import PLAY_ON, Game, give_result, host, take_command
from voice_game.host.gathering import Gathering
from voice_game.host.players.newcomers import Past
from voice_game.host.players.rival import seat_or_unseat_rival, sits_out
from voice_game.host.players.together import REGROUPING, is_one_sided, regroup
from voice_game.referee.choices import Meaning


class NextGame(Exception):
    """A command has asked for this game: a new one, or the one that it has reopened."""

    def __init__(self, name: str) -> None:
        self.name = name


@dataclass
class Evening:
    game: str | None = None  # asked for, when it is not given
    names: list[str] = field(default_factory=list)  # asked for, when there are none
    offer_to_resume: bool = False  # otherwise an unfinished game goes on without a question
    one_game: bool = False
    teams: int = 0  # to seat, instead of asking for names
    past: Past | None = None  # with it, a new table is taught and an old one is recognised
    _begun: set[str | None] = field(default_factory=set, init=False)  # the games that it is too late to practise
    _offered: set[str] = field(default_factory=set, init=False)  # what the host has offered, by game or by name
    _result: GameState | None = field(default=None, init=False)  # of the latest game, when it was last given

    def talk(self) -> Talk[None]:
        yield Play("opening")
        yield say("welcome").but(then=Get.SETUP)
        yield from map(remark, (yield Get.SETUP).warnings)
        gathering = Gathering(self.game, self.names, self.past, self.offer_to_resume, self.teams)
        yield from gathering.talk()
        self.game, self._begun = gathering.game, {gathering.game} if gathering.has_resumed else set()
        while self.game:
            if not (yield Get.SETUP).seats.taken:  # they have become one team, or split up again
                self.game = yield from gathering.gather_again(self.game)
            played, self.past = GAMES[self.game], (yield from gathering.known_past())
            if played.name not in self._begun and (reason := played.obstacle((yield Get.SETUP))):
                yield remark(reason)
                self.game = yield from attend(choose_game, outside_a_game(lambda: None))
                continue
            try:
                yield from self._play(played)
                self.game = yield from attend(partial(self._what_next, played), self._commands_after(played))
            except NextGame as wanted:
                self.game = wanted.name
        if not self.one_game:
            yield from attend(_offer_to_remember, outside_a_game(lambda: None))

    def _play(self, game: Game) -> Talk[None]:
        leaving = dict.fromkeys(CHANGES, partial(_change_game, game))
        leaving |= dict.fromkeys(REGROUPING, partial(_regroup, game))
        handlers: Handlers = {**outside_a_game(lambda: game.name), **leaving}
        while True:
            yield Begin(game.name)
            try:
                yield from attend(partial(self._practise, game), {**handlers, "skip": _do_nothing})
                return (yield from host(game, leaving))
            except Unplayable:
                before = (yield Get.SETUP).settings
                yield from attend(lambda: choose_options(game.options), handlers)
                if (yield Get.SETUP).settings == before:
                    raise Goodbye from None

    def _practise(self, game: Game) -> Talk[None]:
        """Neither the offers nor the practice is started again, so any command that interrupts one ends it."""
        yield from seat_or_unseat_rival()
        if game.name in self._begun:
            return
        if game.name not in self._offered:
            self._offered.add(game.name)
            yield from game.offers((yield Get.SETUP))
        setup = yield Get.SETUP
        is_alone = len(setup.seats.taken) == 1 and not sits_out(setup)
        if is_alone and "rival" not in self._offered:
            self._offered.add("rival")
            if (yield from accepts(say("offer_rival"), setup)):
                yield from take_option(Meaning("easy_rival" if setup.settings.young else "rival"))
        self._begun.add(game.name)
        setup = yield Get.SETUP
        if self.past and not self.past.has_played(setup.seats.players, game.name):
            yield from game.practice(setup)

    def _commands_after(self, played: Game) -> Handlers:
        def correct(command: Interrupted) -> Talk[None]:
            yield Reopen()
            yield from take_command(command)
            raise NextGame(played.name)

        def change(command: Interrupted) -> Talk[None]:
            self._result = None
            raise NextGame(asked_for(command.command, played.name))

        handlers = outside_a_game(lambda: played.name, any_options=True)
        regrouping = dict.fromkeys(REGROUPING, partial(_regroup, played))
        return {**handlers, **dict.fromkeys(played.commands, correct), **dict.fromkeys(CHANGES, change), **regrouping}

    def _what_next(self, played: Game) -> Talk[str | None]:
        state, setup = (yield Get.STATE), (yield Get.SETUP)
        if self._result != state:
            self._result = state
            yield from give_result(played, state, setup)
        if self.one_game:
            return None
        if is_one_sided(setup) and "together" not in self._offered:
            self._offered.add("together")
            yield remark("tip_together")
        can_play_on, others = played.can_play_on(state, setup), map(setup.phrases.label, other_games(played.name))
        question = say("what_next_or_rest" if can_play_on else "what_next", other=", ".join(others))
        listen = after_a_game(played, can_play_on=can_play_on)
        while (reply := (yield from insist(question, listen)).meaning).name in played.afterwards:
            yield from played.afterwards[reply.name]((yield Get.STATE), setup)
            self._result = yield Get.STATE
        self._result = None
        if reply.name == PLAY_ON:
            yield Reopen()
            yield from take_command(Interrupted(reply))
        return None if reply.name == "goodbye" else asked_for(reply, played.name)


def _change_game(game: Game, command: Interrupted) -> Talk[None]:
    wanted, state, setup = asked_for(command.command, game.name), (yield Get.STATE), (yield Get.SETUP)
    question = say("really_restart" if wanted == game.name else "really_switch", game=setup.phrases.label(wanted))
    if reason := GAMES[wanted].obstacle(setup):
        yield remark(reason)
        return
    if state.over and not state.pending:
        yield from _finish(game)
    elif (yield from confirm(question)):
        yield SetAside()
    else:
        return
    raise NextGame(wanted)


def _regroup(game: Game, command: Interrupted) -> Talk[None]:
    """Other seats mean a new game."""
    state, setup, together = (yield Get.STATE), (yield Get.SETUP), command.command.name == "together"
    if together == setup.settings.together:
        yield remark("as_we_are")
        return
    is_at_stake = any(state.scores.values()) and not state.over
    if is_at_stake and not (yield from confirm(say("really_restart", game=setup.phrases.label(game.name)))):
        return
    if state.over and setup.options and not state.pending:
        yield from _finish(game)
    yield SetAside()
    yield from regroup(together=together)
    raise NextGame(game.name)


def _finish(game: Game) -> Talk[None]:
    """A game whose last card has been played gets its result, though the table has already asked for another."""
    state, setup = (yield Get.STATE), (yield Get.SETUP)
    yield Record(Finished())
    yield from give_result(game, state, setup)


def _do_nothing(_: Interrupted) -> Talk[None]:
    yield from ()


def _offer_to_remember() -> Talk[None]:
    """Only a clear yes from each keeps their voice. Those already remembered get the evening's better print."""
    for seat in (yield Get.SETUP).seats.taken:
        if len(seat.voices) == 1 and (question := (yield Remember(seat.player))):
            listen = Listen(("yes", "no"), accept=lambda reply: reply.is_sure)
            if not (reply := (yield from choose(say(question, player=seat.player), listen))):
                return
            if reply == YES:
                yield Remember(seat.player, agreed=True)
