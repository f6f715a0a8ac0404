"""The questions that both games ask: a choice, who it was, an objection, a vote. Silence changes least (H21)."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import NamedTuple

from voice_game.audio.clock import frames
from voice_game.events import Offered, Press, Typed
from voice_game.hearing.utterance import Utterance
from voice_game.host.commands import meaning_of
from voice_game.host.requests import Input, Listen, Say, T, Talk
from voice_game.host.seating import Speaker
from voice_game.host.table import Table
from voice_game.referee.choices import Choices, Meaning

REPLY_TIME = 6.0  # seconds
OBJECTION_TIME = 2.5
RIVAL_CLAIM_TIME = frames(0.7)
MOST_OFFERED = 12


def ask_for(
    table: Table,
    question: Say,
    choices: Choices,
    understand: Callable[[Input], T | None],
    again: Say | None = None,
    offered: Collection[Meaning] = (),
) -> Talk[T | None]:
    """A question is asked twice. The screens offer every choice, unless `offered` picks some."""
    replies = tuple(texts[0] for meaning, texts in choices.wordings.items() if not offered or meaning in offered)
    try:
        for asking in (question, again or question):
            table.room.show(Offered(replies[:MOST_OFFERED]))
            yield asking
            reply: T | None = yield Listen(table.vocabulary(choices), understand, table.after(REPLY_TIME))
            if reply is not None:
                return reply
        return None
    finally:
        table.room.show(Offered())


def ask(table: Table, question: Say, choices: Choices, *, by_key: Meaning | None = None) -> Talk[Meaning | None]:
    def understand(said: Input) -> Meaning | None:
        return by_key if isinstance(said, Press) else meaning_of(said, choices)

    return (yield from ask_for(table, question, choices, understand))


def confirm(table: Table, question: Say) -> Talk[bool]:
    return (yield from ask(table, question, table.phrases.choices("yes", "no"))) == Meaning("yes")


def speaker_of(table: Table, said: Input) -> Speaker:
    if isinstance(said, Utterance):
        return table.seating.whose(said)
    player = table.seating.with_key(said.key) if isinstance(said, Press | Typed) else None
    return Speaker(player, frozenset([player] if player else table.seating.players))


def ask_who(table: Table, question: Say, among: Collection[str], *, contested: bool = False) -> Talk[str | None]:
    """A player, by name, by "me" or by key. When the claim is `contested`, two claims are as good as none (H7)."""
    choices = table.phrases.choices_of("named", table.names()) | table.phrases.choices("me", "nobody")

    def claim(said: Input) -> str | None:
        meaning = meaning_of(said, choices)
        if meaning == Meaning("nobody"):
            return ""
        player = meaning and meaning.detail
        if isinstance(said, Press) or meaning == Meaning("me"):
            player = speaker_of(table, said).player
        return player if player in among else None

    offered = [*(Meaning("named", player) for player in among), Meaning("nobody")]
    player = yield from ask_for(table, question, choices, claim, table.say("say_your_name"), offered)
    if player and contested:
        until = table.now + RIVAL_CLAIM_TIME

        def rival(said: Input) -> bool | None:
            return (not (isinstance(said, Typed) and said.piped) and claim(said) not in (None, "", player)) or None

        if (yield Listen(table.vocabulary(choices), rival, until, optional=True)):
            return None
    return player or None


def anyone_objects(table: Table, proposal: Say) -> Talk[bool]:
    """By voice, or by any key."""
    choices = table.phrases.choices("no", "object")

    def objection(said: Input) -> bool | None:
        return isinstance(said, Press) or meaning_of(said, choices) is not None or None

    table.room.show(Offered((table.phrases.wordings("no")[0],)))
    try:
        yield proposal
        wait = table.now if len(table.seating.seats) == 1 else table.after(OBJECTION_TIME)
        return bool((yield Listen(table.vocabulary(choices), objection, wait, optional=True)))
    finally:
        table.room.show(Offered())


def leave_gap(table: Table, seconds: float) -> Talk[None]:
    """Time for a challenge (H8), and for reading the screen when the host has no voice."""
    length = frames(seconds * max(1, table.settings.patience) + (0 if table.room.synthesiser else 1))
    yield Listen(table.vocabulary(), lambda _: None, table.now + length, optional=True)


class Vote(NamedTuple):
    ayes: int
    noes: int

    @property
    def carried(self) -> bool:
        return self.ayes > self.noes

    @property
    def split(self) -> bool:
        return self.ayes == self.noes > 0

    @property
    def teaches(self) -> bool:
        return self.ayes >= 2 and not self.noes


def vote(table: Table, motion: Say) -> Talk[Vote]:
    """One vote each, by roll call (H9). A vote out of turn counts for whoever surely cast it."""
    choices = table.phrases.choices("yes", "no")
    cast: dict[str, bool] = {}

    def ballot_of(player: str) -> Callable[[Input], bool | None]:
        def understand(said: Input) -> bool | None:
            if not (meaning := meaning_of(said, choices)):
                return None
            voter, could_be = speaker_of(table, said)
            if voter := voter or (player if player in could_be else None):
                cast.setdefault(voter, meaning == Meaning("yes"))
            return cast.get(player)

        return understand

    yield motion
    for player in table.seating.players:
        if player not in cast:
            name = table.seating.name(player)
            calls = table.say("your_vote", player=name), table.say("your_vote_again", player=name)
            in_full = replace(motion.line, text=f"{motion.line.text} {calls[0].line.text}")
            first, again = (replace(call, in_full=in_full) for call in calls)
            yield from ask_for(table, first, choices, ballot_of(player), again)
    ayes = sum(cast.values())
    return Vote(ayes, len(cast) - ayes)
