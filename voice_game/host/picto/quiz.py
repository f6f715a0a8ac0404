"""The tries at a Picto Rush question: the asked player's answer, and those of whoever rang.

What players say here is never captioned, because a right answer is a word of the secret list.
"""

from typing import NamedTuple

from voice_game.events import Asked, Cleared, Floor
from voice_game.games.picto import Closed, Picto, Rang, Result, Revealed, Tried
from voice_game.host.dialogue.questions import leave_gap
from voice_game.host.dialogue.requests import (
    FLOOR_TIME,
    KEY,
    Get,
    Listen,
    Play,
    Recall,
    Record,
    Rehearse,
    Reply,
    Talk,
    remark,
    say,
)
from voice_game.host.dialogue.setup import Setup
from voice_game.host.picto.bell import floor_of, open_bell
from voice_game.host.picto.printed import take_verdict
from voice_game.host.picto.rival import take_rivals_answer
from voice_game.referee.quiz import Judgement
from voice_game.words.entries import parse_entry

ANSWER_TIME = 10  # seconds
RUNG_TIME = 3
LONGEST_SILENCE = 45  # for a table that plays together, even with no timer
GAP = 0.5  # after a question, for a challenge
REPEATS = 2  # asked for, of an answer that is not clear


class _Try(NamedTuple):
    player: str
    rang: Rang | None
    may_ring: tuple[str, ...]
    waiting: list[str]


def listening_for_the_word(words: tuple[str, ...], box: int) -> Listen:
    return Listen(("pass",), also=Recall(words, box), keys="race", expects="a_word", exact=True, countdown=True)


def ask_question(game: Picto, setup: Setup) -> Talk[bool | None]:
    """Gives back whether the table was silent, or None if nobody was asked."""
    waiting: list[str] = []
    was_silent = yield from _give_a_try(game, waiting, setup)
    while waiting and (game := (yield Get.STATE)).may_ring:
        yield from _give_a_try(game, waiting, setup)
    return was_silent


def _give_a_try(game: Picto, waiting: list[str], setup: Setup) -> Talk[bool | None]:
    question = game.question
    assert question
    box, began, together = question.box, (yield Get.TIME), setup.settings.together
    ring = (yield from open_bell(game, question, waiting, setup)) if question.tries else None
    if question.tries and not ring:
        yield Record(Closed())
        yield Cleared()
        if len(game.people) > 1:  # a lone player is told the word instead
            yield remark("nobody_rang" if len(question.tries) == 1 else "nobody_else")
        yield from _tell_a_lone_player(game, box)
        return None
    rang = ring.rang if ring else None
    player = rang.player if rang else question.player
    tried, phrase = Tried(player, Result.RIGHT), "correct_ringer"
    asking = say("you_rang" if rang else "question_together" if together else "question", player=player, box=box)
    in_full = say("question_together" if together else "question_in_full", player=player, box=box)
    asking = asking.but(in_full=(in_full,), reveal=Asked(player, box, rang=bool(rang)))
    if player == game.rival:
        tried, phrase = yield from take_rivals_answer(game, asking, setup)
    elif game.played[-1].printed:
        tried, phrase = yield from take_verdict(game, asking, player, rang, setup)
    elif not (ring and ring.has_answered):
        listen = listening_for_the_word(game.played[-1].words, box)
        yield floor_of(player, waiting, setup) if rang else Floor(setup.seats[player].key, asked=True)
        # One who has just rung, or was next, may already be typing.
        yield asking.but(then=listen, same_prompt=bool(rang and not game.owed))
        yield from _get_next_question_ready(game, setup)
        tried, phrase = yield from _take_answer(_Try(player, rang, game.may_ring, waiting), listen, setup)
    game = yield Record(tried)
    yield Cleared()
    if waiting and game.may_ring:
        yield floor_of(waiting[0], waiting[1:], setup)
    if tried.result == Result.RIGHT:
        yield Play("win")
    if not (player == game.rival and tried.result == Result.PASS):  # it has said so itself
        is_gentle = phrase == "incorrect" and (setup.settings.young or together)
        yield say("incorrect_kindly" if is_gentle else phrase, player=player)
    if rang and tried.result == Result.WRONG:
        yield remark("point_off")
    if tried.result != Result.RIGHT and not game.may_ring:
        yield from _tell_a_lone_player(game, box)
    if not game.may_ring and not game.over:
        yield from leave_gap(GAP, setup)
    if player == game.rival:
        return None
    return phrase == "no_answer" and not rang and (yield Get.LAST_HEARD) <= began


def _get_next_question_ready(game: Picto, setup: Setup) -> Talk[None]:
    for following in [question for question in game.played[-1].questions if not question.closed][1:2]:
        phrase = "question_together" if setup.settings.together else "question"
        yield Rehearse(say(phrase, player=following.player, box=following.box))


def _tell_a_lone_player(game: Picto, box: int) -> Talk[None]:
    """Once its question is closed, the word need not stay a secret."""
    if len(game.people) == 1 and (words := game.played[-1].known_words):
        yield Record(Revealed((box,)))
        yield remark("it_was", word=parse_entry(words[box - 1]).name).but(secret=True)
        yield Cleared()


def _take_answer(turn: _Try, listen: Listen, setup: Setup) -> Talk[tuple[Tried, str]]:
    """The try, and the phrase that gives its result. A mishearing must not cost a point."""
    player, rang = turn.player, turn.rang
    types = not setup.hears or setup.seats[player].uses_key
    unclear: set[tuple[str, ...]] = set()
    for attempt in range(REPEATS + 1):
        if attempt:
            yield remark("say_it_again", player=player)
        seconds: float = (
            FLOOR_TIME if types or (rang and rang.by_key) else RUNG_TIME if rang and not attempt else ANSWER_TIME
        )
        seconds *= setup.settings.patience
        limit = min(seconds or LONGEST_SILENCE, LONGEST_SILENCE) if setup.settings.together else seconds or None
        reply = yield from _hear_out(turn, listen.but(seconds=limit), setup)
        if not reply or not isinstance(reply.meaning, Judgement):  # silence, or a pass
            if rang and attempt:
                break
            result = Result.WRONG if rang and rang.is_sure else Result.PASS
            return Tried(player, result), "passed" if reply else "no_answer"
        if reply.player not in (None, player):  # more likely another's shout
            continue
        word = " ".join(reply.words) if types else ""
        if reply.meaning == Judgement.RIGHT:
            return Tried(player, Result.RIGHT, word), "correct"
        if reply.meaning == Judgement.WRONG or (reply.meaning == Judgement.UNLISTED and reply.words in unclear):
            return Tried(player, Result.WRONG, word), "incorrect"
        unclear.add(reply.words)
    return Tried(player, Result.PASS), "could_not_hear"


def _hear_out(turn: _Try, listen: Listen, setup: Setup) -> Talk[Reply | None]:
    """Others' keys queue behind a ring. Before the bell has opened, nobody may ring."""

    def counts(reply: Reply) -> bool:
        if reply.meaning == KEY:
            return reply.player in turn.may_ring and reply.player not in (turn.player, *turn.waiting)
        is_clear = reply.meaning in (Judgement.RIGHT, Judgement.WRONG)
        return reply.player in (None, turn.player) or (turn.player in reply.could_be and is_clear)

    listen = listen.but(by_key=KEY, accept=counts)
    reply: Reply | None = yield listen
    while reply and reply.player and reply.meaning == KEY:
        turn.waiting.append(reply.player)
        yield floor_of(turn.player, turn.waiting, setup)
        reply = yield listen.but(goes_on=True)
    return reply
