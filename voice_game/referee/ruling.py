"""What the referee tells the host to do."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from voice_game.audio.clock import frames
from voice_game.hearing.utterance import Utterance
from voice_game.words.entries import Entry

DEAD_HEAT = frames(0.03)  # answers that begin closer together than this are a tie


class Kind(StrEnum):
    WIN = "win"
    ASK_WHO = "ask_who"
    ASK_WORD = "ask_word"
    ASK_IF_ANSWER = "ask_if_answer"  # it fits, but may have been a call to the player of that name
    VOTE = "vote"
    TIE = "tie"
    REPEAT = "repeat"  # fits, but was used on an earlier turn


class Why(StrEnum):
    """Why speech was passed over. docs/referee.md explains each."""

    BACKGROUND = "background"
    NO_WORDS = "no_words"
    TALK = "talk"
    IN_A_SENTENCE = "in_a_sentence"
    LETTER_ALONE = "letter_alone"
    PLAYERS_NAME = "players_name"
    WRONG_LETTER = "wrong_letter"
    WRONG_CATEGORY = "wrong_category"
    UNCLEAR = "unclear"
    UNFINISHED = "unfinished"
    TWO_VOICES = "two_voices"
    LOCKED_OUT = "locked_out"


@dataclass(frozen=True)
class Refusal:
    attempt: Utterance
    why: Why


@dataclass(frozen=True)
class Ruling:
    kind: Kind
    player: str | None = None
    word: str | None = None  # as the host should say and show it
    entry: Entry | None = None
    onset: int = 0  # the frame where the answer word itself began
    could_be: frozenset[str] = frozenset()  # ASK_WHO: the enrolled players whose voice it could have been
    otherwise: "Ruling | None" = None  # the next fitting answer heard, should this one fall
    lead: int | None = None  # frames by which it beat another fitting answer
    attempt: Utterance | None = field(default=None, compare=False, repr=False)  # the speech that was ruled on

    def in_turn(self) -> list["Ruling"]:
        """This one, and those to fall back on."""
        return [self, *(self.otherwise.in_turn() if self.otherwise else ())]


def first_of(rulings: list[Ruling]) -> Ruling:
    """The first of these rulings, with the rest to fall back on. A REPEAT is kept only if there is nothing else."""
    first, *others = [ruling for ruling in rulings if ruling.kind != Kind.REPEAT] or rulings[:1]
    if not others:
        return first
    second = first_of(others)
    if first.player == second.player:
        said_again = first.kind == Kind.ASK_WORD and second.kind == Kind.WIN
        return second if said_again else replace(first, otherwise=second)
    lead = second.onset - first.onset
    if first.kind == second.kind == Kind.WIN and lead < DEAD_HEAT:
        return replace(first, kind=Kind.TIE, player=None, could_be=first.could_be | second.could_be)
    return replace(first, otherwise=second, lead=lead if lead > 0 else None)
