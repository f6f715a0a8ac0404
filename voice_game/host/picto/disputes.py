"""Skipping, undoing and challenging in Picto Rush. Each deals with the pending command."""

from voice_game.events import Cleared
from voice_game.games.picto import Closed, Picto, Question, Rejudged, Reopened, Result, Revealed
from voice_game.games.state import Commanded
from voice_game.host.dialogue.questions import anyone_objects, ask_who, vote
from voice_game.host.dialogue.requests import Get, Record, Talk, remark, say
from voice_game.host.dialogue.setup import Setup
from voice_game.host.picto.quiz import ask_question
from voice_game.words.entries import parse_entry


def skip(game: Picto, setup: Setup) -> Talk[None]:
    if not game.question:
        yield remark("nothing_to_skip")
    elif not (yield from anyone_objects(say("skipping"), setup)):
        yield Record(Closed())


def undo(game: Picto, setup: Setup) -> Talk[None]:
    if not game.last_tried:
        yield remark("nothing_to_undo")
    elif game.last_tried.box in game.revealed:
        yield remark("already_revealed")
    elif not (yield from anyone_objects(say("undoing"), setup)):
        yield Record(Reopened())
        yield remark("undone")


def challenge(game: Picto, setup: Setup) -> Talk[None]:
    """The vote gives the word away, so it waits until that word's question is closed."""
    command = game.pending
    assert command
    if game.question and game.question.tries:
        yield remark("challenge_waits")
        while game.question and game.question.tries:
            yield from ask_question(game, setup)
            game = yield Get.STATE
    if not (last := game.last_question):
        yield remark("nothing_to_challenge")
    elif command.about and command.player:
        yield from _vote_on_answer(game, last, command.player)
    elif player := (yield from _whose_answer(last, command.player)):
        yield Record(Revealed((last.box,)))
        yield Record(Commanded("challenge", player, about="answer"))


def _whose_answer(question: Question, challenger: str | None) -> Talk[str | None]:
    results = {attempt.player: attempt.result for attempt in question.tries}
    if len(results) == 1:
        return question.tries[0].player
    if challenger in results and results[challenger] != Result.RIGHT:
        return challenger
    return (yield from ask_who(say("whose_answer"), results))


def _vote_on_answer(game: Picto, question: Question, player: str) -> Talk[None]:
    word = parse_entry(game.played[-1].words[question.box - 1]).name
    result = yield from vote(say("was_it_right", box=question.box, word=word, player=player).but(secret=True))
    yield Cleared()
    was_right = any(attempt.player == player and attempt.result == Result.RIGHT for attempt in question.tries)
    if not (result.defeated if was_right else result.carried):
        yield remark("it_stands")
        return
    yield Record(Rejudged(player, Result.WRONG if was_right else Result.RIGHT))
    yield remark("now_wrong" if was_right else "now_right", player=player)
    if len(question.tries) > 1:  # the bell's points may have changed too
        yield remark("scores", scores=(yield Get.SETUP).score_line)
