"""What a game has to give the host, and the hosting that is the same for every game."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from voice_game.events import Cleared
from voice_game.games.awards import Award
from voice_game.games.state import Commanded, Finished, GameState, Handled
from voice_game.host.dialogue.commands import ABOUT_A_PLAYER, FOR_A_PLAYER, NEEDS
from voice_game.host.dialogue.house_words import add_words
from voice_game.host.dialogue.interruptions import Handlers, attend, explain, pause
from voice_game.host.dialogue.options import choose_options, take_need
from voice_game.host.dialogue.questions import leave_gap
from voice_game.host.dialogue.requests import Cancelled, Get, Interrupted, Record, Talk, remark, say
from voice_game.host.dialogue.setup import Setup
from voice_game.host.finale import give_finale
from voice_game.host.players.joining import leave, seat_one
from voice_game.words.folding import Tokens
from voice_game.words.lexicon import Lexicon

LAST_GAP = 2.0  # seconds for a challenge before the result
SILENT_TURNS = 2  # and then the game pauses
PLAY_ON = "rest"  # the reply that asks for the rest of a game, and the command in `Game.commands` that deals it

Conversation = Callable[[Any, Setup], Talk[Any]]  # it starts from the game's state alone


@dataclass(frozen=True)
class Game:
    name: str  # of its command, its journals, its label, its request, and the lines `about_NAME` and `rules_NAME`
    title: str  # in the English of --help
    counts: str  # what the score is in
    start: GameState  # the rules, before any act
    options: tuple[str, ...]  # its own fields of Settings
    make_kit: Callable[[Lexicon, Callable[[Tokens], bool]], Any]  # its dealer or cards, from hearable words
    turn: Conversation  # one card or question. It gives back whether the table was silent, or None if nobody was asked.
    commands: Mapping[str, Conversation]  # these interrupt the turn, and are then the state's `pending`
    practice: Callable[[Setup], Talk[None]]  # for a table that has never played it
    offers: Callable[[Setup], Talk[None]]  # the ways to play that may suit this table, once an evening
    awards: Callable[[Any], Iterable[Award]]  # all that could be given at the end, best first
    obstacle: Callable[[Setup], str | None] = lambda _: None  # the line that says why it cannot be played here
    must_wait: Callable[[Any, str], str | None] = lambda *_: None  # the line for a newcomer who cannot play at once
    can_play_on: Callable[[Any, Setup], bool] = lambda *_: False  # once it is over
    timed_answers: Callable[[Any], list[tuple[float, str, str]]] = lambda _: []  # the seconds, the player, the word
    afterwards: Mapping[str, Conversation] = field(default_factory=dict)  # more replies to "Again, or goodbye?"


def shared_commands(*, in_a_game: bool) -> Handlers:
    """Those that are obeyed all evening."""
    return {
        "join": lambda _: seat_one(),
        "leave": lambda leaving: leave(leaving.command.detail or leaving.by, in_a_game=in_a_game),
        "add_words": lambda _: add_words(),
        **dict.fromkeys((*NEEDS, *FOR_A_PLAYER), lambda need: take_need(need.command)),
    }


def host(game: Game, more: Handlers) -> Talk[None]:
    handlers: Handlers = {
        **shared_commands(in_a_game=True),
        "rules": lambda _: explain(remark(f"rules_{game.name}")),
        "join": lambda _: _join(game),
        "options": lambda _: choose_options(game.options),
        **dict.fromkeys(game.commands, take_command),
        **more,
    }
    yield from attend(lambda: _play(game), handlers)
    yield Cleared()
    yield Record(Finished())


def _join(game: Game) -> Talk[None]:
    before = (yield Get.STATE).players
    yield from seat_one()
    state = yield Get.STATE
    for player in state.players:
        if player not in before and (phrase := game.must_wait(state, player)):
            yield remark(phrase, player=player)


def take_command(interruption: Interrupted) -> Talk[None]:
    """One at a time, so that no vote is dropped half-way."""
    if (yield Get.STATE).pending:
        yield remark("one_thing_at_a_time")
    else:
        name, detail = interruption.command
        if name in ABOUT_A_PLAYER:  # "That wasn't me" names nobody, whoever says it
            yield Record(Commanded(name, detail or None))
        else:
            yield Record(Commanded(name, interruption.by, word=detail or None))


def _play(game: Game) -> Talk[None]:
    silent_turns = 0
    while True:
        state, setup = (yield Get.STATE), (yield Get.SETUP)
        if state.pending:
            try:
                if command := game.commands.get(state.pending.name):  # an edited journal may name any
                    yield from command(state, setup)
            except Cancelled:
                yield Cleared()
                yield remark("cancelled")
            if (yield Get.STATE).pending == state.pending:
                yield Record(Handled())
        elif state.over:
            yield from leave_gap(LAST_GAP, setup)
            return
        elif silent_turns == SILENT_TURNS:
            silent_turns = 0
            yield from pause(say("all_silent" if setup.hears else "paused"))
        elif (was_silent := (yield from game.turn(state, setup))) is not None:
            silent_turns = silent_turns + 1 if was_silent else 0


def give_result(game: Game, state: GameState, setup: Setup) -> Talk[None]:
    return give_finale(game.name, state, setup, game.counts, game.awards(state))
