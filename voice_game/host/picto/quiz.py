"""One try at a Picto Rush question: the asked player's answer, or a ring and its answer.

What players say here is never captioned, because a right answer is a word of the secret list.
"""

from voice_game.events import Asked, Cleared
from voice_game.games.picto import Closed, Picto, Question, Rang, Result, Tried
from voice_game.host.dialogue.questions import ask_who, leave_gap, never
from voice_game.host.dialogue.requests import BELL, KEY, Get, Listen, Play, Recall, Record, Reply, Talk, remark, say
from voice_game.host.dialogue.setup import Setup
from voice_game.referee.quiz import Judgement

ANSWER_TIME = 10  # seconds
BELL_TIME = 4
RUNG_TIME = 3
LATE_RINGS = 0.3  # a real bell is known only after this long, and may have been earlier
GAP = 0.5  # after a question, for a challenge
REPEATS = 2  # asked for, of an answer that is not clear


def ask_question(game: Picto, setup: Setup) -> Talk[bool | None]:
    """Gives back whether the asked player was silent, or None if nobody was asked."""
    question = game.question
    assert question
    rang, box = bool(question.tries), question.box
    player = (yield from _open_bell(game, question)) if rang else question.player
    if not player:
        yield Record(Closed())
        yield Cleared()
        yield remark("nobody_rang")
        return None
    listen = Listen(("pass",), also=Recall(game.played[-1].words, box), offers=never, exact=True, countdown=True)
    in_full = say("question_in_full", player=player, box=box)
    asking = say("you_rang" if rang else "question", player=player, box=box)
    yield asking.but(reveal=Asked(player, box, rang=rang), in_full=(in_full,), then=listen)
    result, phrase = yield from _take_answer(listen, player, setup.settings.patience, rang=rang)
    game = yield Record(Tried(player, result))
    yield Cleared()
    if result == Result.RIGHT:
        yield Play("win")
    yield say("incorrect_kindly" if phrase == "incorrect" and setup.settings.young else phrase)
    if rang and result == Result.WRONG:
        yield remark("point_off")
    if game.question and game.question.box != box:
        yield from leave_gap(GAP, setup)
    return phrase == "no_answer" and not rang


def _take_answer(listen: Listen, player: str, patience: float, *, rang: bool) -> Talk[tuple[Result, str]]:
    """The result, and the phrase that gives it. A mishearing must not cost a point."""

    def may_be_theirs(reply: Reply) -> bool:
        is_clear = reply.meaning in (Judgement.RIGHT, Judgement.WRONG)
        return reply.player in (None, player) or (player in reply.could_be and is_clear)

    unclear: set[tuple[str, ...]] = set()
    for attempt in range(REPEATS + 1):
        if attempt:
            yield remark("say_it_again", player=player)
        seconds = (RUNG_TIME if rang and not attempt else ANSWER_TIME) * patience
        reply: Reply | None = yield listen.but(seconds=seconds or None, accept=may_be_theirs)
        if not reply or not isinstance(reply.meaning, Judgement):  # silence, or a pass
            if rang and attempt:
                break
            return Result.WRONG if rang else Result.PASS, "passed" if reply else "no_answer"
        if reply.player not in (None, player):  # more likely another's shout
            continue
        if reply.meaning == Judgement.RIGHT:
            return Result.RIGHT, "correct"
        if reply.meaning == Judgement.WRONG or (reply.meaning == Judgement.UNLISTED and reply.words in unclear):
            return Result.WRONG, "incorrect"
        unclear.add(reply.words)
    return Result.PASS, "could_not_hear"


def _open_bell(game: Picto, question: Question) -> Talk[str | None]:
    if question.ringer in game.may_ring:
        return question.ringer
    yield say("bell_again" if len(game.may_ring) > 1 else "bell_for", box=question.box, player=game.may_ring[0])
    yield Play("bell_open", wait=True)
    yield Asked(question.player, question.box, bell=True)
    if player := (yield from _take_ring(game.may_ring)):
        yield Record(Rang(player))
    return player


def _take_ring(may_ring: tuple[str, ...]) -> Talk[str | None]:
    """The earliest ring on the clock, whether it is a player's own name, their key or a real bell."""
    opened: float = yield Get.TIME

    def ringer(reply: Reply) -> str | None:
        return reply.player if reply.meaning == KEY else reply.meaning.detail or None

    def counts(reply: Reply) -> bool:
        return reply.at >= opened and (reply.meaning == BELL or ringer(reply) in reply.could_be & set(may_ring))

    def earlier_than(ring: Reply) -> Listen:
        window = listen.but(seconds=LATE_RINGS, since=ring.at, exact=True, optional=True, at_once=True)
        return window.but(accept=lambda rival: counts(rival) and rival.at < ring.at)

    listen = Listen(("named",), BELL_TIME, also="ring", by_key=KEY, accept=counts, offers=never, racing=True)
    if not (first := (yield listen)):
        return None
    while rival := (yield earlier_than(first)):
        first = rival
    return ringer(first) or (yield from ask_who(say("who_rang"), may_ring, contested=True))
