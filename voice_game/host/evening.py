"""An evening, from the opening chime to the last question."""

from dataclasses import dataclass, field
from functools import partial

from voice_game.games.settings import PRESETS
from voice_game.host.catalogue import GAMES
from voice_game.host.dialogue.interruptions import Handlers, attend, pause
from voice_game.host.dialogue.options import choose_options
from voice_game.host.dialogue.questions import YES, choose, confirm
from voice_game.host.dialogue.requests import (
    Begin,
    Configure,
    Get,
    Goodbye,
    Listen,
    Play,
    Remember,
    Resume,
    Talk,
    Unplayable,
    remark,
    say,
)
from voice_game.host.game import Game, host, tell_rules
from voice_game.host.players.joining import leave, seat_named, seat_one, seat_table


@dataclass
class Evening:
    game: str | None = None  # asked for, when it is not given
    names: list[str] = field(default_factory=list)  # asked for, when there are none
    offer_to_resume: bool = False  # otherwise an unfinished game goes on without a question
    one_game: bool = False

    def talk(self) -> Talk[None]:
        yield Play("opening")
        yield say("welcome").but(then=Get.SETUP)
        yield from map(remark, (yield Get.SETUP).warnings)
        handlers = self._handlers()
        if not (yield from attend(self._take_up_unfinished, {name: handlers[name] for name in ("rules", "options")})):
            self.game = self.game or (yield from attend(self._choose_game, handlers))
            yield from attend((lambda: seat_named(self.names)) if self.names else seat_table, handlers)
        while self.game:
            played = GAMES[self.game]
            yield from self._play(played)
            if self.one_game:
                return
            self.game = yield from attend(partial(_what_next, played), self._handlers(between_games=True))
        yield from attend(_offer_to_remember, handlers)

    def _handlers(self, *, between_games: bool = False) -> Handlers:
        def in_hand() -> list[Game]:
            return [GAMES[self.game]] if self.game else list(GAMES.values())

        def options() -> list[str]:
            return [option for game in (GAMES.values() if between_games else in_hand()) for option in game.options]

        return {
            "rules": lambda _: tell_rules(*in_hand()),
            "options": lambda _: choose_options(options()),
            "join": lambda _: seat_one(),
            "leave": lambda leaving: leave(leaving.command.detail, in_a_game=False),
        }

    def _take_up_unfinished(self) -> Talk[bool]:
        setup = yield Get.SETUP
        if setup.unfinished:
            game, players = setup.unfinished
            question = say("resume_offer", game=setup.phrases.label(game), players=setup.phrases.listed(players))
            wanted = not self.offer_to_resume or (yield from confirm(question))
            yield Resume(wanted)
            self.game, setup = game if wanted else self.game, (yield Get.SETUP)
        if not setup.standings:
            return False
        yield remark("resuming", game=setup.phrases.label(self.game), scores=setup.score_line)
        return True

    def _choose_game(self) -> Talk[str]:
        while True:
            reply = yield from choose(say("which_game"), Listen((*GAMES, *PRESETS)))
            if not reply:
                yield from pause(say("nobody_there"))
            elif reply.name in PRESETS:
                yield Configure((yield Get.SETUP).settings.but(**PRESETS[reply.name]))
                yield remark(f"preset_{reply.name}")
            else:
                return reply.name

    def _play(self, game: Game) -> Talk[None]:
        while True:
            yield Begin(game.name)
            try:
                return (yield from host(game))
            except Unplayable:
                before = (yield Get.SETUP).settings
                yield from attend(lambda: choose_options(game.options), self._handlers())
                if (yield Get.SETUP).settings == before:
                    raise Goodbye from None


def _what_next(played: Game) -> Talk[str | None]:
    setup, others = (yield Get.SETUP), [name for name in GAMES if name != played.name]
    question = say("what_next", other=", ".join(map(setup.phrases.label, others)))
    listen = Listen(("again", *others, "goodbye", played.name, *played.afterwards))
    while True:
        reply = yield from choose(question, listen)
        if not reply:  # the table may only be cheering, and would have to join all over again
            yield from pause(say("nobody_there"))
        elif reply.name in played.afterwards:
            yield from played.afterwards[reply.name]((yield Get.STATE), setup)
        else:
            return {"again": played.name, "goodbye": None}.get(reply.name, reply.name)


def _offer_to_remember() -> Talk[None]:
    """Only a clear yes from each keeps their voice. Those already remembered get the evening's better print."""
    for seat in (yield Get.SETUP).seats.taken:
        if len(seat.voices) == 1 and not (yield Remember(seat.player)):
            reply = yield from choose(say("remember_you", player=seat.player), Listen(("yes", "no")))
            if not reply:
                return
            yield Remember(seat.player, agreed=reply == YES)
