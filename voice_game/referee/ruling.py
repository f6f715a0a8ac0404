"""What the referee tells the host to do (H7)."""

from dataclasses import dataclass, field
from enum import StrEnum

from voice_game.hearing.utterance import Utterance
from voice_game.words.entries import Entry


class Kind(StrEnum):
    WIN = "win"
    ASK_WHO = "ask_who"
    ASK_WORD = "ask_word"
    VOTE = "vote"
    TIE = "tie"
    REPEAT = "repeat"  # fits, but was used on an earlier turn (H6)


@dataclass(frozen=True)
class Ruling:
    kind: Kind
    player: str | None = None
    word: str | None = None  # as the host should say and show it
    entry: Entry | None = None
    onset: int = 0  # the frame where the answer word itself began (H3)
    could_be: frozenset[str] = frozenset()  # ASK_WHO: the enrolled players whose voice it could have been
    otherwise: "Ruling | None" = None  # the next fitting answer heard, should this one fall
    lead: int | None = None  # frames by which it beat another fitting answer
    attempt: Utterance | None = field(default=None, compare=False, repr=False)  # the speech that was ruled on
