"""A question from the table's own printed cards. The host does not know the word, so the reader judges."""

from voice_game.events import Floor
from voice_game.games.picto import Picto, Rang, Result, Tried
from voice_game.host.dialogue.questions import NO, YES, insist
from voice_game.host.dialogue.requests import Listen, Recall, Reply, Say, Talk, say
from voice_game.host.dialogue.setup import Setup
from voice_game.referee.choices import Meaning

VERDICTS = ("correct", "incorrect", "pass")
VERDICT_TIME = 12  # seconds, for the answer and then the reader's word on it


def take_verdict(game: Picto, asking: Say, player: str, rang: Rang | None, setup: Setup) -> Talk[tuple[Tried, str]]:
    """The try, and the phrase that gives its result."""
    reader = game.played[-1].reader if game.played[-1].reader in game.players else None

    def may_be_the_readers(reply: Reply) -> bool:
        return not reader or reply.player == reader or (not reply.player and reader in reply.could_be)

    def counts(reply: Reply) -> bool:
        if not isinstance(reply.meaning, Meaning) or reply.meaning.name == "hang_on":  # the answer, or thinking aloud
            return False
        if reply.meaning.name == "pass":
            return reply.player in (None, player, reader)
        if reply.meaning in (YES, NO):  # an answer is easily misheard as one of these
            return reply.player == reader != player
        return reply.is_sure and may_be_the_readers(reply)

    def counts_when_asked(reply: Reply) -> bool:
        return may_be_the_readers(reply) if reply.meaning in (YES, NO) else counts(reply)

    listen = Listen((*VERDICTS, "yes", "no", "hang_on"), VERDICT_TIME, also=Recall((), 0), expects="a_verdict")
    listen = listen.but(accept=counts, offers=lambda reply: reply.name in VERDICTS)
    yield Floor(None)
    yield asking.but(then=listen)
    if not (reply := (yield listen)):
        question = say("was_it_correct", player=player).but(
            in_full=(*asking.in_full, say("was_it_correct", player=player))
        )
        reply = yield from insist(question, listen.but(accept=counts_when_asked))
    if reply.meaning.name in ("correct", "yes"):
        return Tried(player, Result.RIGHT), "correct"
    if reply.meaning.name == "pass":
        return Tried(player, Result.WRONG if rang and rang.is_sure else Result.PASS), "passed"
    return Tried(player, Result.WRONG), "incorrect"
