"""One Picto Rush question: the asked player's answer, and the bell (P4 to P7, H14, H16).

What players say here is never captioned, because a right answer is a list word (H17).
"""

from typing import NamedTuple

from voice_game.audio.clock import frames
from voice_game.events import Press, Typed
from voice_game.games.picto import Result
from voice_game.hearing.utterance import Utterance
from voice_game.host.asking import ask_who, speaker_of
from voice_game.host.commands import meaning_of
from voice_game.host.requests import Input, Listen, Rang, Talk
from voice_game.host.table import Table
from voice_game.referee.quiz import Judgement, Quiz

ANSWER_TIME = 10  # seconds
BELL_TIME = 4
RUNG_TIME = 3
REPEATS = 2  # asked for, of an answer that is not clear
LONGEST_RING = 3  # words
LATE_RINGS = frames(0.3)  # a real bell is known only after this long, and may have been earlier


class Answer(NamedTuple):
    result: Result
    why: str  # the phrase that the host says


class Ring(NamedTuple):
    frame: int
    player: str | None  # None for a real bell


def take_answer(table: Table, quiz: Quiz, player: str, box: int, *, rang: bool) -> Talk[Answer]:
    passing = table.phrases.choices("pass")
    first_heard: set[tuple[str, ...]] = set()

    def understand(said: Input) -> Judgement | Result | None:
        if isinstance(said, Typed):
            judgement = quiz.judge_written(box, said.text)
        elif isinstance(said, Utterance):
            judgement = quiz.judge_heard(box, said)
        else:
            return None
        speaker, could_be = speaker_of(table, said)
        if speaker not in (None, player) and player not in could_be:
            return None
        if speaker not in (None, player) and isinstance(said, Utterance):  # more likely another's shout
            return Judgement.UNSURE if judgement in (Judgement.RIGHT, Judgement.WRONG) else None
        if judgement != Judgement.RIGHT:
            if meaning_of(said, passing):
                return Result.PASS
            if judgement == Judgement.TALK or table.commands.given(said):
                return None
        if judgement == Judgement.UNSURE and isinstance(said, Utterance):
            if said.tokens in first_heard and quiz.is_surely_other(box, said):
                return Judgement.WRONG
            first_heard.add(said.tokens)
        return judgement

    for attempt in range(REPEATS + 1):
        if attempt:
            yield table.remark("say_it_again", player=table.seating.name(player))
        time = table.timer(RUNG_TIME if rang and not attempt else ANSWER_TIME)
        until = time and table.now + time
        judgement = yield Listen(quiz.vocabulary, understand, until, countdown=True)
        if judgement == Judgement.RIGHT:
            return Answer(Result.RIGHT, "correct")
        if judgement == Judgement.WRONG:
            return Answer(Result.WRONG, "incorrect")
        if judgement != Judgement.UNSURE and not (rang and attempt):
            silent = judgement is None
            return Answer(Result.WRONG if rang else Result.PASS, "no_answer" if silent else "passed")
        if judgement != Judgement.UNSURE:
            break
    return Answer(Result.PASS, "could_not_hear")  # a mishearing must not cost a point


def take_ring(table: Table, may_ring: tuple[str, ...]) -> Talk[str | None]:
    """The earliest ring on the clock, whether it is a name, a key or a real bell."""
    opened = table.now
    names = table.phrases.choices_of("named", table.names())
    vocabulary = table.vocabulary(names)

    def understand(said: Input) -> Ring | None:
        if isinstance(said, Utterance) and 1 < len(said.tokens) <= LONGEST_RING and not meaning_of(said, names):
            said = said.part(said.origin, said.guesses[0].words[0].end)  # a rival's name or the answer may follow
        if isinstance(said, Rang):
            ring = Ring(said.frame, None)
        elif isinstance(said, Press):
            ring = Ring(said.frame, table.seating.with_key(said.key) or "")
        elif (named := meaning_of(said, names)) and named.detail in speaker_of(table, said).could_be:
            ring = Ring(said.start if isinstance(said, Utterance) else said.frame, named.detail)
        else:
            return None
        return ring if ring.frame >= opened and ring.player in (None, *may_ring) else None

    first: Ring | None = yield Listen(vocabulary, understand, table.after(BELL_TIME), racing=True, bell=True)
    if not first:
        return None

    def earlier(said: Input) -> Ring | None:
        ring = None if isinstance(said, Typed) else understand(said)
        return ring if ring and first and ring.frame < first.frame else None

    while rival := (yield Listen(vocabulary, earlier, first.frame + LATE_RINGS, racing=True, bell=True, optional=True)):
        first = rival
    return first.player or (yield from ask_who(table, table.say("who_rang"), may_ring, contested=True))
