"""Which game to play: the questions about it, and the commands that count while none is under way."""

from collections.abc import Callable

from voice_game.games.settings import PRESETS
from voice_game.host.catalogue import GAMES
from voice_game.host.dialogue.commands import OTHER_GAME
from voice_game.host.dialogue.interruptions import Handlers, explain
from voice_game.host.dialogue.options import choose_options, take_option
from voice_game.host.dialogue.questions import insist
from voice_game.host.dialogue.requests import Interrupted, Listen, Talk, remark, say
from voice_game.host.game import PLAY_ON, Game, shared_commands
from voice_game.referee.choices import Meaning

MENU = Listen((*GAMES, *PRESETS, "any_game"), offers=lambda reply: reply.name != "any_game", expects="a_game")
CHANGES = (*OTHER_GAME, *GAMES)  # the commands that ask for a game


def choose_game() -> Talk[str]:
    while (reply := (yield from insist(say("which_game"), MENU)).meaning).name in PRESETS:
        yield from take_option(reply)
    return reply.name if reply.name in GAMES else next(iter(GAMES))


def after_a_game(played: Game, *, can_play_on: bool = False) -> Listen:
    replies = ("again", *other_games(played.name), "goodbye", played.name, *played.afterwards)
    return Listen((PLAY_ON, *replies) if can_play_on else replies)


def other_games(game: str | None) -> list[str]:
    return [name for name in GAMES if name != game]


def asked_for(request: Meaning, current: str | None) -> str:
    if request.name in GAMES:
        return request.name
    return current if current and request.name != "switch" else other_games(current)[0]


def outside_a_game(chosen: Callable[[], str | None], *, any_options: bool = False) -> Handlers:
    """The rules and the options are those of the game that is `chosen` by then, or else of all."""

    def games(*, all_of_them: bool = False) -> list[Game]:
        return [game for game in GAMES.values() if all_of_them or chosen() in (None, game.name)]

    def rules(_: Interrupted) -> Talk[None]:
        return explain(*(remark(f"rules_{game.name}" if chosen() else f"about_{game.name}") for game in games()))

    def options(_: Interrupted) -> Talk[None]:
        return choose_options([option for game in games(all_of_them=any_options) for option in game.options])

    return {**shared_commands(in_a_game=False), "rules": rules, "options": options}
