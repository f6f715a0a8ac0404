"""The bell: who may try a question that another player has missed."""

from typing import NamedTuple

from voice_game.events import Asked
from voice_game.games.picto import Picto, Question, Rang
from voice_game.host.dialogue.questions import ask_who, never
from voice_game.host.dialogue.requests import KEY, Get, Listen, Play, Recall, Record, Reply, Talk, remark, say
from voice_game.referee.choices import Meaning
from voice_game.referee.quiz import Judgement

BELL_TIME = 4  # seconds
LATE_RINGS = 0.3  # a real bell is known only after this long, and may have been earlier


class Ring(NamedTuple):
    player: str
    has_answered: bool = False  # they rang with the right word
    is_sure: bool = True  # otherwise it may have been talk


def listening_for_rings(words: tuple[str, ...], box: int) -> Listen:
    listen = Listen(("named", "ring"), BELL_TIME, also=Recall(words, box, bell=True), by_key=KEY, racing=True)
    return listen.but(offers=never, expects="a_ring")


def open_bell(game: Picto, question: Question) -> Talk[Ring | None]:
    if question.ringer and question.ringer in game.may_ring:
        return Ring(question.ringer)
    listen = listening_for_rings(game.played[-1].words, question.box)
    phrase = "bell_again" if len(game.may_ring) > 1 else "bell_for"
    yield say(phrase, box=question.box, player=game.may_ring[0]).but(then=listen)
    yield Play("bell_open", wait=True)
    yield Asked(question.player, question.box, bell=True)
    if not (first := (yield from _first_ring(listen, game.may_ring))):
        return None
    has_answered = first.meaning == Judgement.RIGHT
    if not (player := _ringer(first)):
        among = [each for each in game.may_ring if each in first.could_be]
        player = yield from ask_who(say("who_was_right" if has_answered else "who_rang"), among, contested=True)
    if not player:
        return None
    yield Record(Rang(player))
    return Ring(player, has_answered, first.is_sure)


def _first_ring(listen: Listen, may_ring: tuple[str, ...]) -> Talk[Reply | None]:
    """The earliest on the clock: a call, the right word, a player's own name, their key or a real bell."""
    opened: float = yield Get.TIME

    def refusal(reply: Reply) -> str | None:
        could_be = {player} if (player := _ringer(reply)) else reply.could_be
        return "had_a_try" if could_be.isdisjoint(may_ring) else "rang_too_early" if reply.at < opened else None

    def earlier_than(ring: Reply) -> Listen:
        window = listen.but(seconds=LATE_RINGS, since=ring.at, exact=True, optional=True, at_once=True)
        return window.but(accept=lambda rival: _is_own(rival) and not refusal(rival) and rival.at < ring.at)

    explained: set[str | None] = set()
    wanted = listen.but(accept=lambda reply: _is_own(reply) and refusal(reply) not in explained)
    first: Reply | None = yield wanted
    while first and (reason := refusal(first)):  # the bell stays open under the reason, which is given once
        explained.add(reason)
        yield remark(reason, wait=False)
        first = yield wanted
    while first and (rival := (yield earlier_than(first))):
        first = rival
    return first


def _is_own(reply: Reply) -> bool:
    """To call out another player's name is no ring."""
    return bool(reply.could_be) and _ringer(reply) in (None, *reply.could_be)


def _ringer(reply: Reply) -> str | None:
    return (isinstance(reply.meaning, Meaning) and reply.meaning.detail) or reply.player
