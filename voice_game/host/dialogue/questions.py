"""The small questions that every game asks: a choice, who it was, an objection, a vote. Silence changes least."""

from collections.abc import Collection
from typing import NamedTuple

from voice_game.games.state import GameState, Voted
from voice_game.host.dialogue.requests import KEY, Cancelled, Get, Listen, Record, Reply, Say, Talk, remark, say
from voice_game.host.dialogue.setup import Setup
from voice_game.referee.choices import Meaning

OBJECTION_TIME = 2.5  # seconds
RIVAL_CLAIM_TIME = 0.7
YES, NO = Meaning("yes"), Meaning("no")
CANCEL = Meaning("cancel")
YES_OR_NO = Listen(("yes", "no", "cancel"), offers=lambda reply: reply != CANCEL)


def ask(question: Say, listen: Listen, again: Say | None = None) -> Talk[Reply | None]:
    """A question is asked twice."""
    first = question.but(then=listen)
    for asking in (first, again.but(then=listen) if again else first):
        yield asking
        reply: Reply | None = yield listen
        if reply:
            return reply
    return None


def insist(question: Say, listen: Listen) -> Talk[Reply]:
    """For a question that has no default."""
    return (yield from ask(question, listen)) or (yield from wait_for(listen))


def wait_for(listen: Listen) -> Talk[Reply]:
    """With the question still open. The evening ends if the table has gone home."""
    yield remark("nobody_there")
    reply: Reply = yield listen.but(seconds=None)
    return reply


def choose(question: Say, listen: Listen) -> Talk[Meaning | None]:
    reply = yield from ask(question, listen)
    return reply.meaning if reply else None


def confirm(question: Say) -> Talk[bool]:
    return (yield from choose(question, YES_OR_NO)) == YES


def ask_who(question: Say, among: Collection[str], *, contested: bool = False) -> Talk[str | None]:
    """A player, by name, by "me" or by key. When it is `contested`, two who claim it are as good as none."""

    def claimant(reply: Reply) -> str | None:
        return reply.player if reply.meaning.name == "me" else reply.meaning.detail or None

    listen = Listen(
        ("named", "me", "nobody"),
        by_key=Meaning("me"),
        accept=lambda reply: reply.meaning.name == "nobody" or claimant(reply) in among,
        offers=lambda meaning: meaning.name == "nobody" or meaning.detail in among,
    )
    reply = yield from ask(question, listen, say("say_your_name"))
    player = claimant(reply) if reply else None
    if player and contested:
        others = set(among) - {player}
        rival = listen.but(accept=lambda reply: claimant(reply) in others, offers=never)
        if (yield rival.but(seconds=RIVAL_CLAIM_TIME, exact=True, optional=True, at_once=True)):
            return None
    return player


def anyone_objects(proposal: Say, setup: Setup) -> Talk[bool]:
    """By voice, or by any key."""
    seconds = OBJECTION_TIME if len(setup.seats.taken) > 1 else 0
    listen = Listen(
        ("no", "object", "cancel", "hint"), seconds, by_key=KEY, offers=lambda meaning: meaning == NO, optional=True
    )
    yield proposal.but(then=listen)
    return bool((yield listen))


def leave_gap(seconds: float, setup: Setup) -> Talk[None]:
    """Time for a challenge, and for reading the screen when the host has no voice."""
    reading_time = 0 if setup.speaks else 1
    yield Listen((), seconds * max(1, setup.settings.patience) + reading_time, exact=True, optional=True)


def never(meaning: Meaning) -> bool:
    return False


class Vote(NamedTuple):
    ayes: int
    noes: int

    @property
    def carried(self) -> bool:
        return self.ayes > self.noes

    @property
    def defeated(self) -> bool:
        return self.noes > self.ayes

    @property
    def split(self) -> bool:
        return self.ayes == self.noes > 0

    @property
    def teaches(self) -> bool:
        return self.ayes >= 2 and not self.noes


def vote(motion: Say) -> Talk[Vote]:
    """One vote each, by roll call. The ballots are in the game's state, so after a break it goes on where it was."""
    game: GameState = yield Get.STATE
    if _yet_to_vote(game):
        yield motion
    while waiting := _yet_to_vote(game):
        yield from _take_ballot(game, motion, waiting[0])
        game = yield Get.STATE
    ballots = [ballot.aye for ballot in game.ballots]
    return Vote(ballots.count(True), ballots.count(False))


def _yet_to_vote(game: GameState) -> list[str]:
    voted = {ballot.player for ballot in game.ballots}
    return [player for player in game.players if player not in voted]


def _take_ballot(game: GameState, motion: Say, player: str) -> Talk[None]:
    """A vote out of turn counts for whoever surely cast it. A challenge can be withdrawn until somebody has voted."""
    listen = YES_OR_NO if game.pending and not game.ballots else Listen(("yes", "no"))
    listen = listen.but(accept=lambda reply: reply.player or player in reply.could_be)
    for phrase in ("your_vote", "your_vote_again"):
        yield say(phrase, player=player).but(in_full=(motion, say("your_vote", player=player)), then=listen)
        while reply := (yield listen):
            if reply.meaning == CANCEL:
                raise Cancelled
            voter = reply.player or player
            if voter in _yet_to_vote(game):
                game = yield Record(Voted(voter, reply.meaning == YES))
            if voter == player:
                return
    yield Record(Voted(player))
