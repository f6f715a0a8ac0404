"""A vote of the table, by roll call. The ballots are in the game's state, so after a break it goes on where it was."""

from typing import NamedTuple

from voice_game.events import Heard, Voting
from voice_game.games.state import GameState, Voted
from voice_game.host.dialogue.questions import CANCEL, YES, YES_OR_NO
from voice_game.host.dialogue.requests import Cancelled, Get, Listen, Record, Say, Talk, say
from voice_game.host.dialogue.setup import Setup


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
    game: GameState = yield Get.STATE
    setup: Setup = yield Get.SETUP
    if _yet_to_vote(game):
        yield _shown(motion, game, setup)
        yield motion
    while _yet_to_vote(game):
        yield from _take_ballot(motion, game, setup)
        game = yield Get.STATE
    ballots = [ballot.aye for ballot in game.ballots]
    return Vote(ballots.count(True), ballots.count(False))


def _yet_to_vote(game: GameState) -> list[str]:
    voted = {ballot.player for ballot in game.ballots}
    return [player for player in game.people if player not in voted]


def _take_ballot(motion: Say, game: GameState, setup: Setup) -> Talk[None]:
    """A vote out of turn counts for whoever surely cast it. A challenge can be withdrawn until somebody has voted."""
    player = _yet_to_vote(game)[0]
    listen = YES_OR_NO if game.pending and not game.ballots else Listen(("yes", "no"))
    listen = listen.but(accept=lambda reply: reply.player or player in reply.could_be)
    in_full = (motion, say("your_vote", player=player))
    for phrase in ("your_vote", "your_vote_again"):
        # Those who read may vote as soon as the motion is shown, so the whole vote is one prompt until a ballot.
        is_same = phrase == "your_vote_again" or not game.ballots
        yield say(phrase, player=player).but(in_full=in_full, then=listen, same_prompt=is_same)
        while reply := (yield listen):
            if reply.meaning == CANCEL:
                if not game.ballots:
                    raise Cancelled
                continue
            voter = reply.player or player
            if voter in _yet_to_vote(game):
                game = yield Record(Voted(voter, reply.meaning == YES))
                yield Heard(setup.phrases.wordings(reply.meaning.name)[0], voter)
                yield _shown(motion, game, setup)
            if voter == player:
                return
    yield _shown(motion, (yield Record(Voted(player))), setup)


def _shown(motion: Say, game: GameState, setup: Setup) -> Voting:
    fields = setup.seats.as_called(motion.fields)
    return Voting(
        motion=setup.phrases.text(motion.phrase, **fields),
        word=str(fields.get("word") or fields["player"]),
        ballots={ballot.player: ballot.aye for ballot in game.ballots},
        asked=next(iter(_yet_to_vote(game)), None),
    )
