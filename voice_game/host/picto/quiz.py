"""One try at a Picto Rush question: the asked player's answer, or that of whoever rang.

What players say here is never captioned, because a right answer is a word of the secret list.
"""

from voice_game.events import Asked, Cleared
from voice_game.games.picto import Closed, Picto, Result, Tried
from voice_game.host.dialogue.questions import leave_gap, never
from voice_game.host.dialogue.requests import Get, Listen, Play, Recall, Record, Reply, Talk, remark, say
from voice_game.host.dialogue.setup import Setup
from voice_game.host.picto.bell import Ring, open_bell
from voice_game.referee.quiz import Judgement

ANSWER_TIME = 10  # seconds
RUNG_TIME = 3
GAP = 0.5  # after a question, for a challenge
REPEATS = 2  # asked for, of an answer that is not clear


def listening_for_the_word(words: tuple[str, ...], box: int) -> Listen:
    return Listen(("pass",), also=Recall(words, box), offers=never, expects="a_word", exact=True, countdown=True)


def ask_question(game: Picto, setup: Setup) -> Talk[bool | None]:
    """Gives back whether the table was silent, or None if nobody was asked."""
    question = game.question
    assert question
    rang, box, began = bool(question.tries), question.box, (yield Get.TIME)
    ring = (yield from open_bell(game, question)) if rang else None
    if rang and not ring:
        yield Record(Closed())
        yield Cleared()
        yield remark("nobody_rang")
        return None
    player, result, phrase = ring.player if ring else question.player, Result.RIGHT, "correct_ringer"
    if not (ring and ring.has_answered):
        listen = listening_for_the_word(game.played[-1].words, box)
        in_full = say("question_in_full", player=player, box=box)
        asking = say("you_rang" if rang else "question", player=player, box=box)
        yield asking.but(reveal=Asked(player, box, rang=rang), in_full=(in_full,), then=listen)
        result, phrase = yield from _take_answer(listen, player, setup.settings.patience, ring)
    game = yield Record(Tried(player, result))
    yield Cleared()
    if result == Result.RIGHT:
        yield Play("win")
    yield say("incorrect_kindly" if phrase == "incorrect" and setup.settings.young else phrase, player=player)
    if rang and result == Result.WRONG:
        yield remark("point_off")
    if game.question and game.question.box != box:
        yield from leave_gap(GAP, setup)
    return phrase == "no_answer" and not rang and (yield Get.LAST_HEARD) <= began


def _take_answer(listen: Listen, player: str, patience: float, ring: Ring | None) -> Talk[tuple[Result, str]]:
    """The result, and the phrase that gives it. A mishearing must not cost a point."""

    def may_be_theirs(reply: Reply) -> bool:
        is_clear = reply.meaning in (Judgement.RIGHT, Judgement.WRONG)
        return reply.player in (None, player) or (player in reply.could_be and is_clear)

    unclear: set[tuple[str, ...]] = set()
    for attempt in range(REPEATS + 1):
        if attempt:
            yield remark("say_it_again", player=player)
        seconds = (RUNG_TIME if ring and not attempt else ANSWER_TIME) * patience
        reply: Reply | None = yield listen.but(seconds=seconds or None, accept=may_be_theirs)
        if not reply or not isinstance(reply.meaning, Judgement):  # silence, or a pass
            if ring and attempt:
                break
            return Result.WRONG if ring and ring.is_sure else Result.PASS, "passed" if reply else "no_answer"
        if reply.player not in (None, player):  # more likely another's shout
            continue
        if reply.meaning == Judgement.RIGHT:
            return Result.RIGHT, "correct"
        if reply.meaning == Judgement.WRONG or (reply.meaning == Judgement.UNLISTED and reply.words in unclear):
            return Result.WRONG, "incorrect"
        unclear.add(reply.words)
    return Result.PASS, "could_not_hear"
