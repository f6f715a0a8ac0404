"""The race for one card, and the questions that the host asks when it is unsure of an answer."""

from collections.abc import Sequence

from msgspec.structs import replace

from voice_game.events import Heard
from voice_game.games.texto import Claim, Claimed, Doubt, LockedOut, OpenedToAll, Reason, Ruled, Texto, VotedDown
from voice_game.host.dialogue.questions import YES, YES_OR_NO, ask_who
from voice_game.host.dialogue.requests import (
    Answered,
    Get,
    HearAgain,
    Lull,
    Record,
    Refused,
    Stuck,
    Talk,
    TimeUp,
    remark,
    say,
)
from voice_game.host.dialogue.setup import Setup
from voice_game.host.dialogue.voting import vote
from voice_game.host.texto.calling import make_call, race_for
from voice_game.host.texto.floor import Contest, refusal
from voice_game.host.texto.rival import Rival
from voice_game.host.texto.stuck import give_hint, give_up, has_a_hint, nudge
from voice_game.host.texto.turns import can_open_to_all

NOBODY_THERE = 75  # seconds without a sound, while the rival takes card after card


def run_race(game: Texto, setup: Setup, *, is_called: bool = False) -> Talk[tuple[Ruled, bool]]:
    """The ruling, and whether the table was silent all through. A card that `is_called` needs no call from the host."""
    needs_call, contest, lulls = not is_called, Contest(setup), 0
    rival = yield from Rival.of(game, setup)
    while set(game.people) - game.top.locked_out or rival.has_a_word:
        if needs_call:
            yield from make_call(game, setup)
        owner, needs_call = game.alone_on_the_card, False
        race = race_for(game, setup).but(from_the_tables_call=is_called)
        began, is_rivals_too = (yield Get.TIME), rival.may_answer(game)
        race = rival.joining(race) if is_rivals_too else race
        is_over = owner in game.top.locked_out or (owner and owner == game.rival and not is_rivals_too)
        outcome = TimeUp(silent=False) if is_over else (yield from contest.next_outcome(race))
        rival.think((yield Get.TIME) - began if is_rivals_too else 0)
        match outcome:
            case Lull() | Stuck("no_idea") if is_rivals_too and (outcome == Lull() or _is_left_to(rival, game)):
                if ruled := (yield from rival.speak(game, at_once=outcome != Lull())):
                    return ruled, (yield Get.TIME) - (yield Get.LAST_HEARD) > NOBODY_THERE
            case Stuck("no_idea", player) if owner and player not in (None, owner):
                pass
            case Stuck("hint"):
                yield from give_hint((yield Get.STATE), setup)
            case Stuck("no_idea") if owner and (yield from has_a_hint(game, setup)):
                yield from give_hint(game, setup)
            case TimeUp() | Stuck("no_idea") if owner and can_open_to_all(setup):
                yield Record(OpenedToAll())
                yield remark("open_to_all", wait=False)
            case TimeUp(silent):
                return Ruled(Reason.TIMEOUT), silent
            case Stuck("no_idea", player):
                if owner or (yield from give_up(game, player, setup)):
                    return Ruled(Reason.SKIPPED), False
                needs_call = (yield Get.STATE).everyone_gave_up  # and somebody objected
            case Lull():
                lulls += 1
                yield from nudge(game, setup, with_a_hint=lulls > 1)
            case Refused(phrase):
                yield refusal(phrase, race)
            case Answered(claims):
                yield Record(Claimed(tuple(claims)))
                if ruled := (yield from settle(claims, setup)):
                    return ruled, False
                needs_call = True
        game = yield Get.STATE
    return Ruled(Reason.TIMEOUT), False


def _is_left_to(rival: Rival, game: Texto) -> bool:
    """When its only opponent has given up."""
    return rival.has_a_word and len(game.people) == 1


def settle(claims: Sequence[Claim], setup: Setup) -> Talk[Ruled | None]:
    """The ruling on the first claim that does not fall. The card's clock stands still meanwhile."""
    for claim in claims:
        if ruled := (yield from _ask_about(claim, setup)):
            return ruled
    return None


def _ask_about(claim: Claim, setup: Setup) -> Talk[Ruled | None]:
    if claim.doubt == Doubt.TIE and claim.word and len(setup.seats.people) == 1:  # two of one team
        return (yield from _award(claim, setup))
    if claim.doubt == Doubt.TIE:
        return Ruled(Reason.TIE, None, claim.word or None, claim.answer or None)
    if claim.doubt == Doubt.WORD and claim.player:
        is_alone = len(setup.seats.people) == 1  # so there is nobody whose word they could steal
        yield say("say_it_again" if is_alone else "you_were_first", player=claim.player)
        if said_again := (yield HearAgain(claim)):
            return (yield from _award(said_again, setup))
        if not is_alone:
            yield Record(LockedOut(claim.player))
            yield remark("not_that_word", player=claim.player)
        return None
    if claim.doubt == Doubt.NAME:
        yield say("is_that_an_answer", word=claim.word).but(then=YES_OR_NO)
        reply = yield YES_OR_NO
        return (yield from _award(claim, setup)) if reply and reply.meaning == YES else None
    if claim.doubt != Doubt.UNKNOWN:
        return (yield from _award(claim, setup))
    yield Heard(claim.word)
    result = yield from vote(say("unknown_word", word=claim.word))
    if result.split:
        return Ruled(Reason.OVERTURNED, None, claim.word)
    if not result.carried:
        yield Record(VotedDown(claim.answer))
        yield remark("does_not_count")
        return None
    ruled = yield from _award(claim, setup)
    return ruled and replace(ruled, taught=result.teaches)


def _award(claim: Claim, setup: Setup) -> Talk[Ruled | None]:
    game: Texto = yield Get.STATE
    owner = game.alone_on_the_card if claim.early and not game.pending else None
    player = claim.player or (owner if owner in claim.could_be else None)  # on their own card, they get any doubt
    if not player:
        if setup.phrases.decent(claim.word) == claim.word:
            yield Heard(claim.word)
        among = [each for each in setup.seats.players if each in claim.could_be]
        if not (player := (yield from ask_who(say("who_said", word=claim.word), among, contested=True))):
            return Ruled(Reason.TIE, None, claim.word, claim.answer)
    race = race_for(game, setup)
    is_out = player in game.top.locked_out and not game.pending  # in a challenge, the claim is on the card before
    if is_out or (claim.early and race.head_start not in (None, player)):
        yield refusal("still_out" if is_out else "not_your_time", race).but(wait=True)
        return None
    return Ruled(Reason.WON, player, claim.word, claim.answer, claim.seconds)
