"""The call and the race for one card, and the questions that the host asks when it is unsure of an answer."""

from collections.abc import Sequence

from msgspec.structs import replace

from voice_game.events import Called, Cleared, Heard
from voice_game.games.texto import (
    Call,
    Claim,
    Claimed,
    Doubt,
    LockedOut,
    Opened,
    Reason,
    Ruled,
    Stage,
    Texto,
    VotedDown,
)
from voice_game.host.dialogue.questions import YES, YES_OR_NO, ask_who
from voice_game.host.dialogue.requests import (
    Answered,
    Get,
    HearAgain,
    Race,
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
from voice_game.host.texto.floor import Contest
from voice_game.host.texto.stuck import give_hint, give_up
from voice_game.words.folding import find_name
from voice_game.words.verdict import Fit, judge_written

RACE_TIME = 30  # seconds


def head_start(setup: Setup) -> str | None:
    """Whose it is, if they are at the table."""
    return find_name(setup.settings.head_start, setup.seats.players)


def race_for(game: Texto, setup: Setup) -> Race:
    used = frozenset(game.used if setup.settings.repeats == "refused" else ())
    seconds = RACE_TIME * setup.settings.patience or None
    return Race(game.call, seconds, used, game.top.locked_out, game.top.voted_down, head_start(setup))


def run_race(game: Texto, setup: Setup) -> Talk[tuple[Ruled, bool]]:
    """The ruling, and whether the table was silent all through."""
    needs_call, contest = True, Contest(setup)
    while set(game.players) - game.top.locked_out:
        if needs_call:
            yield from _make_call(game, setup)
        needs_call = False
        match (yield from contest.next_outcome(race_for(game, setup))):
            case TimeUp(silent):
                return Ruled(Reason.TIMEOUT), silent
            case Refused(phrase):  # the race stays open under the remark
                yield remark(phrase, wait=False, player=head_start(setup))
            case Stuck("hint"):
                yield from give_hint((yield Get.STATE), setup)
            case Stuck("no_idea", player):
                if (yield from give_up(game, player, setup)):
                    return Ruled(Reason.SKIPPED), False
                needs_call = (yield Get.STATE).everyone_gave_up  # and somebody objected
            case Answered(claims):
                yield Record(Claimed(tuple(claims)))
                if ruled := (yield from settle(claims, setup)):
                    return ruled, False
                needs_call = True
        game = yield Get.STATE
    return Ruled(Reason.TIMEOUT), False


def words_of_call(call: Call, setup: Setup) -> str:
    """They end on the letter. A letter that is easily misheard gets a cue in front, which must not be an answer."""
    phrases, young = setup.phrases, setup.settings.young
    cues = phrases.cues(call.letter, young=young) if setup.speaks or young else []
    cue = next((cue for cue in cues if judge_written(setup.lexicon, *call, cue).fit != Fit.FITS), None)
    phrase = "call" if not cue else "call_with_sound" if young else "call_with_cue"
    return phrases.text(phrase, category=phrases.category(call.category, young=young), cue=cue, letter=call.letter)


def _make_call(game: Texto, setup: Setup) -> Talk[None]:
    phrases, young, (category, letter) = setup.phrases, setup.settings.young, game.call
    parts = []
    if game.top.stage != Stage.FRESH:
        yield Cleared()  # no key counts until the letter
        parts.append(phrases.text("go_on"))
    else:
        if len(game.deck) == 2 and game.turns:
            parts.append(phrases.text("last_card"))
        if game.stake > 1:
            parts.append(phrases.text("stake", cards=phrases.counted("cards", game.stake)))
    parts.append(words_of_call(game.call, setup))
    label = phrases.category(category, young=young)
    letters = "" if game.top.own_call else game.deck[0].letters
    card = Called(category, label, letter, game.deck[1].colour, letters, game.stake, game.cards_left)
    yield Record(Opened())
    yield say("calling", call=" ".join(parts)).but(reveal=card, then=race_for(game, setup))


def settle(claims: Sequence[Claim], setup: Setup) -> Talk[Ruled | None]:
    """The ruling on the first claim that does not fall. The card's clock stands still meanwhile."""
    for claim in claims:
        if ruled := (yield from _ask_about(claim, setup)):
            return ruled
    return None


def _ask_about(claim: Claim, setup: Setup) -> Talk[Ruled | None]:
    if claim.doubt == Doubt.TIE:
        return Ruled(Reason.TIE, None, claim.word or None, claim.answer or None)
    if claim.doubt == Doubt.WORD and claim.player:
        yield say("you_were_first", player=claim.player)
        if said_again := (yield HearAgain(claim)):
            return (yield from _award(said_again, setup))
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
    player = claim.player
    if not player:
        if setup.phrases.decent(claim.word) == claim.word:
            yield Heard(claim.word)
        among = [each for each in setup.seats.players if each in claim.could_be]
        if not (player := (yield from ask_who(say("who_said", word=claim.word), among, contested=True))):
            return Ruled(Reason.TIE, None, claim.word, claim.answer)
    game: Texto = yield Get.STATE
    is_out = player in game.top.locked_out and not game.pending  # in a challenge, the claim is on the card before
    if is_out or (claim.early and head_start(setup) not in (None, player)):
        yield remark("still_out" if is_out else "not_your_time", player=head_start(setup))
        return None
    return Ruled(Reason.WON, player, claim.word, claim.answer, claim.seconds)
