"""The small questions that every game asks: a choice, who it was, an objection. Silence changes least."""

from collections.abc import Collection

from voice_game.host.dialogue.requests import KEY, Get, Listen, Reply, Say, Talk, remark, say
from voice_game.host.dialogue.setup import Setup
from voice_game.referee.choices import Meaning

OBJECTION_TIME = 2.5  # seconds
SECOND_CLAIM_TIME = 0.7
OFFER_TIME = 5.0
READING_TIME = 3.0
YES, NO = Meaning("yes"), Meaning("no")
CANCEL = Meaning("cancel")
YES_OR_NO = Listen(("yes", "no", "cancel"), offers=lambda reply: reply != CANCEL)


def ask(question: Say, listen: Listen, again: Say | None = None) -> Talk[Reply | None]:
    """A question is asked twice."""
    for asking in (question, (again or question).but(same_prompt=True)):
        yield asking.but(then=listen)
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
        second_claim = listen.but(accept=lambda reply: claimant(reply) in others, offers=never)
        if (yield second_claim.but(seconds=SECOND_CLAIM_TIME, exact=True, optional=True, at_once=True)):
            return None
    return player


def anyone_objects(proposal: Say, setup: Setup) -> Talk[bool]:
    """By voice, or by any key."""
    seconds, unless = (OBJECTION_TIME, setup.phrases.label("unless")) if len(setup.seats.people) > 1 else (0, "")
    listen = Listen(("no", "object", "cancel", "hint"), seconds, by_key=KEY, optional=True, countdown=True)
    listen = listen.but(offers=lambda meaning: meaning == NO)
    yield proposal.but(fields=proposal.fields | {"unless": unless}, then=listen)
    return bool((yield listen))


def offer(question: Say, setup: Setup, listen: Listen = YES_OR_NO) -> Talk[Reply | None]:
    """It is asked once, and needs no reply. A script has none for it, and so is not asked."""
    if (yield Get.WRITTEN_AHEAD):
        return None
    listen = listen.but(seconds=OFFER_TIME * max(1, setup.settings.patience), exact=True, optional=True)
    yield question.but(then=listen)
    reply: Reply | None = yield listen
    return reply


def accepts(question: Say, setup: Setup) -> Talk[bool]:
    reply = yield from offer(question, setup)
    return bool(reply and reply.meaning == YES)


def leave_gap(seconds: float, setup: Setup) -> Talk[None]:
    """Time for a challenge, and for reading the screen when the host has no voice."""
    reading_time = 0 if setup.speaks else 1
    yield Listen((), seconds * max(1, setup.settings.patience) + reading_time, exact=True, optional=True)


def leave_time_to_read(setup: Setup) -> Talk[None]:
    """For a line that teaches something, when the host has no voice."""
    if not setup.speaks:
        yield from leave_gap(READING_TIME, setup)


def never(meaning: Meaning) -> bool:
    return False
