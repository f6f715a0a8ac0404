"""The bell: who may try a question that another player has missed."""

from typing import NamedTuple

from voice_game.events import Asked, Barred, Floor
from voice_game.games.picto import Picto, Question, Rang
from voice_game.host.dialogue.questions import NO, ask_who, never
from voice_game.host.dialogue.requests import KEY, Get, Listen, Play, Recall, Record, Reply, Talk, remark, say
from voice_game.host.dialogue.setup import Setup
from voice_game.host.picto.rival import moment_to_ring
from voice_game.host.players.rival import in_the_rivals_voice
from voice_game.referee.choices import Meaning
from voice_game.referee.quiz import Judgement

BELL_TIME = 4  # seconds
LATE_RINGS = 0.3  # a real bell is known only after this long, and may have been earlier
DECLINING = (NO, Meaning("pass"))  # from the only one who may ring, these shut the bell


class Ring(NamedTuple):
    rang: Rang
    has_answered: bool = False  # they rang with the right word


def listening_for_rings(words: tuple[str, ...], box: int) -> Listen:
    listen = Listen(("named", "ring"), BELL_TIME, also=Recall(words, box, bell=True), by_key=KEY, racing=True)
    return listen.but(keys="race", offers=never, expects="a_ring")


def open_bell(game: Picto, question: Question, waiting: list[str], setup: Setup) -> Talk[Ring | None]:
    """`waiting` has those whose keys came after the first ring. They are asked in turn, and may pass for nothing."""
    yield Barred(setup.seats.keys_of(player for player in game.players if player not in game.may_ring))
    if game.owed:
        return Ring(game.owed)
    if waiting:
        yield Record(rang := Rang(waiting.pop(0), is_sure=False, by_key=True))
        return Ring(rang)
    listen = listening_for_rings(game.played[-1].known_words, question.box)
    people = tuple(each for each in game.may_ring if each != game.rival)
    moment = yield from moment_to_ring(game, setup)
    first = None
    if people:
        if len(people) == 1:
            listen = listen.but(replies=("named", "ring", *(reply.name for reply in DECLINING)))
        yield say("bell_again" if len(people) > 1 else "bell_for", box=question.box, player=people[0]).but(then=listen)
        yield Play("bell_open", wait=True)
        yield Asked(question.player, question.box, bell=True)
        first = yield from _first_ring(listen.but(seconds=BELL_TIME * (moment or 1)), people, waiting, setup)
    if not first and moment and game.rival:
        yield Record(rang := Rang(game.rival, is_sure=False))
        yield in_the_rivals_voice("rival_rings")
        return Ring(rang)
    if not first:
        return None
    has_answered = first.meaning == Judgement.RIGHT
    if not (player := _ringer(first)):
        among = [each for each in people if each in first.could_be]
        player = yield from ask_who(say("who_was_right" if has_answered else "who_rang"), among, contested=True)
    if not player:
        return None
    waiting[:] = [each for each in waiting if each != player]
    yield Record(rang := Rang(player, first.is_sure, by_key=first.meaning == KEY))
    return Ring(rang, has_answered)


def _first_ring(listen: Listen, may_ring: tuple[str, ...], waiting: list[str], setup: Setup) -> Talk[Reply | None]:
    """The earliest on the clock: a call, the right word, a player's own name, their key or a real bell."""
    opened: float = yield Get.TIME

    def refusal(reply: Reply) -> str | None:
        could_be = {player} if (player := _ringer(reply)) else reply.could_be
        return "had_a_try" if could_be.isdisjoint(may_ring) else "rang_too_early" if reply.at < opened else None

    def others_after(ring: Reply) -> Listen:
        def counts(other: Reply) -> bool:
            return (
                other.meaning not in DECLINING
                and _is_own(other)
                and not refusal(other)
                and (other.at < ring.at or other.meaning == KEY)
            )

        return listen.but(seconds=LATE_RINGS, since=ring.at, exact=True, optional=True, at_once=True, accept=counts)

    def is_wanted(reply: Reply) -> bool:
        if reply.meaning in DECLINING:
            return reply.player in may_ring and not refusal(reply)
        return _is_own(reply) and refusal(reply) not in explained

    explained: set[str | None] = set()
    wanted = listen.but(accept=is_wanted, countdown=True)
    first: Reply | None = yield wanted
    while first and (reason := refusal(first)):  # the bell stays open under the reason, which is given once
        explained.add(reason)
        yield remark(reason, wait=False)
        first = yield wanted
    if first and first.meaning in DECLINING:
        return None
    while first:
        yield floor_of(_ringer(first), waiting, setup)
        if not (other := (yield others_after(first))):
            break
        first, later = (other, first) if other.at < first.at else (first, other)
        if later.meaning == KEY and later.player:
            waiting.append(later.player)
        waiting[:] = [player for player in dict.fromkeys(waiting) if player != _ringer(first)]
    return first


def floor_of(player: str | None, waiting: list[str], setup: Setup) -> Floor:
    return Floor(setup.seats[player].key, setup.seats.keys_of(waiting)) if player else Floor(None)


def _is_own(reply: Reply) -> bool:
    """To call out another player's name is no ring."""
    return bool(reply.could_be) and _ringer(reply) in (None, *reply.could_be)


def _ringer(reply: Reply) -> str | None:
    return (isinstance(reply.meaning, Meaning) and reply.meaning.detail) or reply.player
