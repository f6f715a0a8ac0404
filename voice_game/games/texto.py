"""The rules of Texto (T1 to T7). A state and an act give the next state.

Scores and the stake are worked out from the turns played, so an amended turn leaves them as if it had been right at
once. Won cards, the pile of unclaimed ones and the deck always add up to the deck as first dealt.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from voice_game.games.seats import Act, Joined, Left, seat

COLOURS = ("orange", "blue", "green")


class Card(NamedTuple):
    category: str
    colour: str
    letters: str  # on its back, in the order of COLOURS


class Call(NamedTuple):
    category: str
    letter: str


class Reason(StrEnum):
    WON = "won"
    TIMEOUT = "timeout"
    SKIPPED = "skipped"
    TIE = "tie"
    OVERTURNED = "overturned"


class Dealt(Act, frozen=True):
    deck: tuple[Card, ...]


class Flipped(Act, frozen=True):
    """The table made this call from its own printed cards (H11)."""

    call: Call


class Ruled(Act, frozen=True):
    reason: Reason
    player: str | None = None
    word: str | None = None  # as it was said
    answer: str | None = None  # folded, and the same for all of its aliases and plurals (H6)
    seconds: float | None = None  # from the letter to the start of the word


class Amended(Act, frozen=True):
    """The last turn should have been ruled so (H8)."""

    ruled: Ruled


class Undone(Act, frozen=True):
    """The last turn is taken back, and the cards are dealt again (H10)."""

    deck: tuple[Card, ...]


class Turn(NamedTuple):
    call: Call
    ruled: Ruled


TextoAct = Joined | Left | Dealt | Flipped | Ruled | Amended | Undone


@dataclass(frozen=True)
class Texto:
    players: tuple[str, ...] = ()
    deck: tuple[Card, ...] = ()  # top card first
    turns: tuple[Turn, ...] = ()
    own_call: Call | None = None

    @property
    def over(self) -> bool:
        return len(self.deck) == 1

    @property
    def call(self) -> Call:
        """The category now showing on the deck, and the flipped card's letter of that colour (T2)."""
        flipped, showing = self.deck[:2]
        return self.own_call or Call(showing.category, flipped.letters[COLOURS.index(showing.colour)])

    @property
    def stake(self) -> int:
        return self._tally()[1] + 1

    @property
    def scores(self) -> dict[str, int]:
        return self._tally()[0]

    @property
    def used(self) -> set[str]:
        return {ruled.answer for _, ruled in self.turns if ruled.player and ruled.answer}

    def _tally(self) -> tuple[dict[str, int], int]:
        scores, unclaimed = dict.fromkeys(self.players, 0), 0
        for _, ruled in self.turns:
            unclaimed += 1
            if ruled.player:
                scores[ruled.player] = scores.get(ruled.player, 0) + unclaimed
                unclaimed = 0
        return scores, unclaimed

    def after(self, act: Act) -> "Texto":
        """Raises ValueError for an act that the rules do not allow now."""
        match act:
            case Joined() | Left():
                return replace(self, players=seat(self.players, act))
            case Dealt(deck) if len(deck) > 1 and (not self.turns or len(deck) == len(self.deck)):
                return replace(self, deck=deck, own_call=None)
            case Flipped(call) if len(self.deck) > 1:
                return replace(self, own_call=call)
            case Ruled() if len(self.deck) > 1 and act.player in (None, *self.players):
                return Texto(self.players, self.deck[1:], (*self.turns, Turn(self.call, act)))
            case Amended(ruled) if self.turns:
                return replace(self, turns=(*self.turns[:-1], Turn(self.turns[-1].call, ruled)))
            case Undone(deck) if self.turns and len(deck) == len(self.deck) + 1:
                return Texto(self.players, deck, self.turns[:-1])
        raise ValueError(f"Texto does not allow {act} now")
