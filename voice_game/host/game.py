"""What a game has to give the host, and the hosting that is the same for every game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from voice_game.events import Cleared
from voice_game.games.standings import winners
from voice_game.games.state import Commanded, Finished, GameState, Handled
from voice_game.host.dialogue.commands import ABOUT_A_PLAYER, FOR_A_PLAYER, NEEDS
from voice_game.host.dialogue.house_words import add_words
from voice_game.host.dialogue.interruptions import Handlers, attend, explain, pause
from voice_game.host.dialogue.options import choose_options, take_need
from voice_game.host.dialogue.questions import leave_gap
from voice_game.host.dialogue.requests import Cancelled, Get, Interrupted, Play, Record, Talk, remark, say
from voice_game.host.dialogue.setup import Setup
from voice_game.host.players.joining import leave, seat_one
from voice_game.host.players.together import give_team_result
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
        name, named = interruption.command
        is_about_asker = name not in ABOUT_A_PLAYER  # "That wasn't me" names nobody, whoever says it
        yield Record(Commanded(name, named or (interruption.by if is_about_asker else None)))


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
    phrases, places = setup.phrases, setup.standings
    best = [setup.seats.name(player) for player in winners(places)]
    yield Play("fanfare")
    if setup.settings.together:
        yield from give_team_result(state, phrases.counted(game.counts, places[0].score))
        return
    if best:
        phrase = "played_alone" if len(places) == 1 else "winner" if len(best) == 1 else "winners"
        yield say(phrase, players=phrases.listed(best), total=phrases.counted(game.counts, places[0].score))
    else:
        yield say("no_winner")
    if places[-1].place > 1:
        others = [place for place in places if place.place > 1 or not best]
        yield remark("scores", scores=replace(setup, standings=others).score_line)
    if answers := game.timed_answers(state):
        seconds, player, word = min(answers, key=lambda answer: answer[0])
        time = phrases.counted("seconds", seconds, places=1)
        yield remark("fastest", player=player, word=phrases.decent(word), seconds=time)
