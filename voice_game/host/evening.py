"""An evening, from the opening chime to the last question."""

from dataclasses import dataclass, field
from functools import partial

from voice_game.games.settings import PRESETS
from voice_game.games.standings import Place
from voice_game.host.catalogue import GAMES
from voice_game.host.dialogue.commands import OTHER_GAME
from voice_game.host.dialogue.interruptions import Handlers, attend
from voice_game.host.dialogue.options import choose_options, take_option
from voice_game.host.dialogue.questions import YES, choose, confirm, insist
from voice_game.host.dialogue.requests import (
    Begin,
    Cancelled,
    Configure,
    Get,
    Goodbye,
    Interrupted,
    Listen,
    Play,
    Remember,
    Reopen,
    Resume,
    SetAside,
    Talk,
    Unplayable,
    remark,
    say,
)
from voice_game.host.game import PLAY_ON, Game, give_result, host, shared_commands, take_command
from voice_game.host.players.joining import seat_named, seat_table
from voice_game.host.players.newcomers import Past, ask_about_needs, is_same_table
from voice_game.referee.choices import Meaning

MENU = Listen((*GAMES, *PRESETS, "any_game"), offers=lambda reply: reply.name != "any_game", expects="a_game")
CHANGES = (*OTHER_GAME, *GAMES)  # the commands that ask for a game


class NextGame(Exception):
    def __init__(self, name: str) -> None:
        self.name = name


@dataclass
class Evening:
    game: str | None = None  # asked for, when it is not given
    names: list[str] = field(default_factory=list)  # asked for, when there are none
    offer_to_resume: bool = False  # otherwise an unfinished game goes on without a question
    one_game: bool = False
    past: Past | None = None  # with it, a new table is taught and an old one is recognised
    _is_seated: bool = field(default=False, init=False)
    _asked: set[str] = field(default_factory=set, init=False)  # what is asked or taught only once an evening
    _result: tuple[Place, ...] | None = field(default=None, init=False)  # of the latest game, as it was given

    def talk(self) -> Talk[None]:
        yield Play("opening")
        yield say("welcome").but(then=Get.SETUP)
        yield from map(remark, (yield Get.SETUP).warnings)
        handlers = self._handlers()
        if not (yield from attend(self._take_up_unfinished, {name: handlers[name] for name in ("rules", "options")})):
            yield from attend(self._gather, {**handlers, **dict.fromkeys(CHANGES, self._change_of_mind)})
        while self.game:
            played = GAMES[self.game]
            try:
                yield from self._play(played)
                self.game = yield from attend(partial(self._what_next, played), self._handlers_after(played))
            except NextGame as wanted:
                self.game = wanted.name
        if not self.one_game:
            yield from attend(_offer_to_remember, handlers)

    def _handlers(self, *, between_games: bool = False) -> Handlers:
        def in_hand() -> list[Game]:
            return [GAMES[self.game]] if self.game else list(GAMES.values())

        def options(_: Interrupted) -> Talk[None]:
            return choose_options(
                [each for game in (GAMES.values() if between_games else in_hand()) for each in game.options]
            )

        def rules(_: Interrupted) -> Talk[None]:
            for game in in_hand():
                yield remark(f"rules_{game.name}" if self.game else f"about_{game.name}")

        return {**shared_commands(in_a_game=False), "rules": rules, "options": options}

    def _known_past(self) -> Talk[Past | None]:
        """None for a script, which has no replies to questions that depend on earlier evenings."""
        if (yield Get.WRITTEN_AHEAD):
            self.past = None
        return self.past

    def _is_first_time(self, what: str) -> bool:
        is_first = what not in self._asked
        self._asked.add(what)
        return is_first

    # Before the first game

    def _take_up_unfinished(self) -> Talk[bool]:
        setup = yield Get.SETUP
        if setup.unfinished:
            game, players = setup.unfinished
            question = say("resume_offer", game=setup.phrases.label(game), players=setup.phrases.listed(players))
            wanted = not self.offer_to_resume or (yield from insist(question, Listen(("yes", "no")))).meaning == YES
            yield Resume(wanted)
            self.game, setup = game if wanted else self.game, (yield Get.SETUP)
        if not setup.standings:
            return False
        self._asked.add(f"practice {self.game}")
        yield remark("resuming", game=setup.phrases.label(self.game), scores=setup.score_line)
        return True

    def _gather(self) -> Talk[None]:
        while not (self.game and self._is_seated):
            self.game = self.game or (yield from _choose_game())
            try:
                yield from self._seat()
                self._is_seated = True
            except Cancelled:
                self.game = None
        setup, past = (yield Get.SETUP), (yield from self._known_past())
        has_needs = setup.settings.young or setup.settings.numbered
        if past and not has_needs and not past.has_played(setup.seats.players, *GAMES):
            yield from ask_about_needs()

    def _seat(self) -> Talk[None]:
        setup, past = (yield Get.SETUP), (yield from self._known_past())
        if past and past.remembered and setup.hears and not setup.seats.taken and "same table" not in self._asked:
            is_same = yield from is_same_table(past, setup)
            self._asked.add("same table")
            if is_same:
                self.names = list(past.remembered)
                for need in past.needs:
                    yield Configure((yield Get.SETUP).settings.but(**PRESETS[need]))
        was_given_names = bool(self.names)
        yield from seat_named(self.names, greet=not past)
        if not was_given_names or (past and not past.is_whole):
            yield from seat_table()

    def _change_of_mind(self, command: Interrupted) -> Talk[None]:
        if self.game or command.command.name in GAMES:
            self.game = _asked_for(command.command, self.game)
            yield remark("game_chosen", game=(yield Get.SETUP).phrases.label(self.game))

    # A game

    def _play(self, game: Game) -> Talk[None]:
        changes = dict.fromkeys(CHANGES, partial(_change_game, game))
        while True:
            yield Begin(game.name)
            try:
                yield from attend(partial(self._practise, game), {**self._handlers(), **changes, "skip": _do_nothing})
                return (yield from host(game, changes))
            except Unplayable:
                before = (yield Get.SETUP).settings
                yield from attend(lambda: choose_options(game.options), {**self._handlers(), **changes})
                if (yield Get.SETUP).settings == before:
                    raise Goodbye from None

    def _practise(self, game: Game) -> Talk[None]:
        """Any command ends it."""
        setup = yield Get.SETUP
        is_new = self.past and not self.past.has_played(setup.seats.players, game.name)
        if is_new and self._is_first_time(f"practice {game.name}"):
            yield from game.practice(setup)

    # After it

    def _handlers_after(self, played: Game) -> Handlers:
        def correct(command: Interrupted) -> Talk[None]:
            yield Reopen()
            yield from take_command(command)
            raise NextGame(played.name)

        def change(command: Interrupted) -> Talk[None]:
            yield from ()
            self._result = None
            raise NextGame(_asked_for(command.command, played.name))

        corrections = dict.fromkeys(played.commands, correct)
        return {**self._handlers(between_games=True), **corrections, **dict.fromkeys(CHANGES, change)}

    def _what_next(self, played: Game) -> Talk[str | None]:
        state, setup = (yield Get.STATE), (yield Get.SETUP)
        if self._result != (result := tuple(setup.standings)):
            self._result = result
            yield from give_result(played, state, setup)
        if self.one_game:
            return None
        can_play_on, others = played.can_play_on(state, setup), _others(played.name)
        listen = after_a_game(played, can_play_on=can_play_on)
        phrase = "what_next_or_rest" if can_play_on else "what_next"
        question = say(phrase, other=", ".join(map(setup.phrases.label, others)))
        while (reply := (yield from insist(question, listen)).meaning).name in played.afterwards:
            yield from played.afterwards[reply.name]((yield Get.STATE), setup)
        self._result = None
        if reply.name == PLAY_ON:
            yield Reopen()
            yield from take_command(Interrupted(reply))
        return None if reply.name == "goodbye" else _asked_for(reply, played.name)


def after_a_game(played: Game, *, can_play_on: bool = False) -> Listen:
    replies = ("again", *_others(played.name), "goodbye", played.name, *played.afterwards)
    return Listen((PLAY_ON, *replies) if can_play_on else replies)


def _others(game: str | None) -> list[str]:
    return [name for name in GAMES if name != game]


def _asked_for(request: Meaning, current: str | None) -> str:
    if request.name in GAMES:
        return request.name
    return current if current and request.name != "switch" else _others(current)[0]


def _choose_game() -> Talk[str]:
    while (reply := (yield from insist(say("which_game"), MENU)).meaning).name in PRESETS:
        yield from take_option(reply)
    return reply.name if reply.name in GAMES else next(iter(GAMES))


def _change_game(game: Game, command: Interrupted) -> Talk[None]:
    wanted, setup = _asked_for(command.command, game.name), (yield Get.SETUP)
    question = say("really_restart" if wanted == game.name else "really_switch", game=setup.phrases.label(wanted))
    if (yield from confirm(question)):
        yield SetAside()
        raise NextGame(wanted)


def _do_nothing(_: Interrupted) -> Talk[None]:
    yield from ()


def _offer_to_remember() -> Talk[None]:
    """Only a clear yes from each keeps their voice. Those already remembered get the evening's better print."""
    for seat in (yield Get.SETUP).seats.taken:
        if len(seat.voices) == 1 and not (yield Remember(seat.player)):
            listen = Listen(("yes", "no"), accept=lambda reply: reply.is_sure)
            if not (reply := (yield from choose(say("remember_you", player=seat.player), listen))):
                return
            yield Remember(seat.player, agreed=reply == YES)
