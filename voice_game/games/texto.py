"""The rules of Texto.

Scores and the stake are worked out from the turns played, so an amended turn leaves them as if it had been right at
once. Won cards, the pile of unclaimed ones, those put away and the deck add up to the deck as first dealt.
"""

from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct

from voice_game.games.state import Act, GameState, Joined, Left, Resumed, Step
from voice_game.words.folding import fold

COLOURS = ("orange", "blue", "green")


class Card(NamedTuple):
    category: str
    colour: Annotated[str, Meta(pattern=f"^({'|'.join(COLOURS)})$")]
    letters: Annotated[str, Meta(pattern="^[A-Z]{3}$")]  # on its back, in the order of COLOURS


class Call(NamedTuple):
    category: str
    letter: Annotated[str, Meta(pattern="^[A-Z]$")]


class Reason(StrEnum):
    WON = "won"
    TIMEOUT = "timeout"
    SKIPPED = "skipped"
    TIE = "tie"
    OVERTURNED = "overturned"


class Dealt(Act, frozen=True):
    deck: tuple[Card, ...]


class Extended(Act, frozen=True):
    """The first cards have all been played, and the table goes on with the rest."""

    deck: tuple[Card, ...]


class Flipped(Act, frozen=True):
    """The table made this call from its own printed cards."""

    call: Call


class Ended(Act, frozen=True):
    """The table's printed cards have run out. One that has been flipped is still played."""


class Shortened(Act, frozen=True):
    """The table wants to finish after so many more cards."""

    cards: Annotated[int, Meta(ge=1)]


class Ruled(Act, frozen=True):
    reason: Reason
    player: str | None = None
    word: str | None = None  # as it was said
    answer: str | None = None  # folded, and the same for all of its aliases and plurals
    seconds: float | None = None  # from the letter to the start of the word
    taught: bool = False  # a unanimous vote made the word a house word


class Amended(Act, frozen=True):
    """The last turn should have been ruled so."""

    ruled: Ruled


class Undone(Act, frozen=True):
    """The last turn is taken back, and the cards are dealt again."""

    deck: tuple[Card, ...]


class Doubt(StrEnum):
    NONE = "none"
    WORD = "word"  # the host knows who began first, but not what they said
    UNKNOWN = "unknown"  # no lexicon has the word
    NAME = "name"  # it may have been a call to the player of that name
    TIE = "tie"


class Claim(Struct, frozen=True, omit_defaults=True):
    """An answer that may take the card, once the host has asked about whatever is in doubt."""

    doubt: Doubt
    player: str | None  # None when the host has to ask who said it
    could_be: tuple[str, ...]
    word: str = ""
    answer: str = ""
    seconds: float | None = None
    lead_ms: int | None = None  # over the next answer
    early: bool = False  # it began during a head start


class Opened(Step, frozen=True):
    """The host is making the call, or making it again."""


class KeptOpen(Step, frozen=True):
    """The race was broken off by a command that changed nothing, so the same call is made again."""


class Owned(Step, frozen=True):
    """The top card is first this seat's alone. If nobody wins it, it is put away, and raises no stake."""

    player: str
    call: Call | None = None  # at their own level


class OpenedToAll(Step, frozen=True):
    """Its owner has had their time."""


class Claimed(Step, frozen=True):
    claims: tuple[Claim, ...]  # in the order said


class LockedOut(Step, frozen=True):
    player: str


class VotedDown(Step, frozen=True):
    answer: str


class Hinted(Step, frozen=True):
    """The host has given one more hint."""


class GaveUp(Step, frozen=True):
    player: str | None = None  # None when the host could not tell who does not know


class Stage(Enum):
    """Of the top card. One that was heard is dealt again after a break, so that nobody gains thinking time."""

    FRESH = auto()
    OPEN = auto()
    KEPT = auto()
    STALE = auto()  # it may have been heard before the game was stopped


class TopCard(NamedTuple):
    stage: Stage = Stage.FRESH
    own_call: Call | None = None  # the table's or an owner's, in place of the deck's
    owner: str | None = None
    is_open_to_all: bool = False
    claims: tuple[Claim, ...] = ()
    locked_out: frozenset[str] = frozenset()
    voted_down: frozenset[str] = frozenset()
    hints: int = 0
    gave_up: tuple[str | None, ...] = ()


class Turn(NamedTuple):
    call: Call
    ruled: Ruled
    owner: str | None = None


@dataclass(frozen=True)
class Texto(GameState):
    STEPS = Opened | KeptOpen | Claimed | LockedOut | VotedDown | Hinted | GaveUp | Owned | OpenedToAll
    ACTS = Dealt | Extended | Flipped | Ended | Shortened | Ruled | Amended | Undone | STEPS

    deck: tuple[Card, ...] = ()  # top card first
    turns: tuple[Turn, ...] = ()
    top: TopCard = field(default_factory=TopCard)
    last_claims: tuple[Claim, ...] = ()  # those after the last card's winner, in case that word is overturned
    is_shortened: bool = False

    @property
    def over(self) -> bool:
        return len(self.deck) == 1

    @property
    def call(self) -> Call:
        """The category now showing on the deck, and the flipped card's letter of that colour."""
        flipped, showing = self.deck[:2]
        return self.top.own_call or Call(showing.category, flipped.letters[COLOURS.index(showing.colour)])

    @property
    def stake(self) -> int:
        return self._tally()[1] + 1

    @property
    def scores(self) -> dict[str, int]:
        return self._tally()[0]

    @property
    def used(self) -> set[str]:
        return {ruled.answer for _, ruled, _ in self.turns if ruled.player and ruled.answer}

    @property
    def not_to_offer(self) -> set[str]:
        """As an example, a hint or the rival's answer."""
        return self.used | set(map(fold, self.players))

    @property
    def taught(self) -> set[tuple[str, str]]:
        return {(call.category, ruled.word) for call, ruled, _ in self.turns if ruled.taught and ruled.word}

    @property
    def settled(self) -> set[str]:
        return {"cards"} if self.turns and not self.over else set()

    @property
    def cards_left(self) -> int:
        return max(0, len(self.deck) - 1)

    @property
    def size(self) -> int:
        """How many cards have been dealt."""
        return len(self.turns) + len(self.deck)

    @property
    def length(self) -> int:
        return max(0, self.size - 1)

    @property
    def alone_on_the_card(self) -> str | None:
        """The top card's owner, for as long as nobody else may answer."""
        return self.top.owner if self.top.owner in self.players and not self.top.is_open_to_all else None

    @property
    def next_owner(self) -> str:
        """Round the table."""
        last = self.turns[-1].owner if self.turns else None
        return self.players[
            (self.players.index(last) + 1 if last in self.players else len(self.turns)) % len(self.players)
        ]

    @property
    def everyone_gave_up(self) -> bool:
        still_trying = set(self.people) - self.top.locked_out - set(self.top.gave_up)
        return len(still_trying) <= self.top.gave_up.count(None)

    def timed_answers(self) -> list[tuple[float, str, str]]:
        """The seconds, the player and the word, of those who are still at the table."""
        won = (ruled for _, ruled, _ in self.turns if ruled.player in self.players)
        return [(r.seconds, r.player, r.word or "") for r in won if r.player and r.seconds]

    @property
    def claims(self) -> list[Claim]:
        """Those on the top card that have not fallen."""
        return [claim for claim in self._standing(self.top.claims) if claim.player not in self.top.locked_out]

    @property
    def runners_up(self) -> list[Claim]:
        """Who else claimed the last card, with another word."""
        return [claim for claim in self._standing(self.last_claims) if claim.answer != self.turns[-1].ruled.answer]

    def _standing(self, claims: tuple[Claim, ...]) -> list[Claim]:
        seated = (None, *self.players)
        return [claim for claim in claims if claim.player in seated and claim.answer not in self.top.voted_down]

    def _tally(self) -> tuple[dict[str, int], int]:
        scores, unclaimed = dict.fromkeys(self.players, 0), 0
        for _, ruled, owner in self.turns:
            unclaimed += bool(ruled.player or not owner)
            if ruled.player:
                scores[ruled.player] = scores.get(ruled.player, 0) + unclaimed
                unclaimed = 0
        return scores, unclaimed

    def _played(self, act: Act) -> "Texto":
        match act:
            case Joined() | Left():
                return self
            case Resumed():  # the sound of a first try is gone, so a word in doubt cannot be asked for
                claims = tuple(claim for claim in self.claims if claim.doubt != Doubt.WORD)
                return replace(self._on_top(stage=Stage.STALE, claims=claims), told=self._without("head_start"))
            case Dealt(deck) if len(deck) > 1 and (not self.turns or len(deck) == len(self.deck)):
                return replace(self, deck=deck, top=TopCard())
            case Extended(deck) if self.over and len(deck) > 1:
                return replace(self, deck=deck, top=TopCard(), pending=None)
            case Flipped(call) if len(self.deck) > 1:
                return self._on_top(own_call=call)
            case Ended() if len(self.deck) > 1:
                is_flipped = self.top.stage != Stage.FRESH and self.top.own_call
                return replace(self, deck=self.deck[: 2 if is_flipped else 1], pending=None)
            case Shortened(cards):
                return replace(self, deck=self.deck[: cards + 1], pending=None, is_shortened=True)
            case Owned(player, call):
                return self._on_top(owner=player, own_call=call or self.top.own_call)
            case OpenedToAll():
                return self._on_top(is_open_to_all=True)
            case Opened():
                return self._on_top(stage=Stage.OPEN, claims=())
            case KeptOpen():
                return self._on_top(stage=Stage.KEPT) if self.top.stage == Stage.OPEN else self
            case Claimed(claims):
                return self._on_top(claims=claims)
            case LockedOut(player):
                return self._on_top(locked_out=self.top.locked_out | {player})
            case VotedDown(answer):
                return self._on_top(voted_down=self.top.voted_down | {answer})
            case Hinted():
                return self._on_top(hints=self.top.hints + 1)
            case GaveUp(player):
                return self._on_top(gave_up=(*self.top.gave_up, player))
            case Ruled() if len(self.deck) > 1 and act.player in (None, *self.players):
                turns = (*self.turns, Turn(self.call, act, self.top.owner))
                return self._next_card(self.deck[1:], turns, tuple(self.claims[1:]))
            case Amended(ruled) if self.turns:
                turns = (*self.turns[:-1], self.turns[-1]._replace(ruled=ruled))
                is_same_word = ruled.answer == self.turns[-1].ruled.answer
                # Asking the runners-up may have added to these.
                top = self.top if is_same_word else self.top._replace(locked_out=frozenset(), voted_down=frozenset())
                last_claims = self.last_claims if is_same_word else ()  # the runners-up get one chance
                return replace(self, turns=turns, top=top, last_claims=last_claims, pending=None)
            case Undone(deck) if self.turns and len(deck) == len(self.deck) + 1:
                return self._next_card(deck, self.turns[:-1], ())
        raise ValueError(f"Texto does not allow {act} now")

    def _on_top(self, **changes: Any) -> "Texto":
        return replace(self, top=self.top._replace(**changes))

    def _next_card(self, deck: tuple[Card, ...], turns: tuple[Turn, ...], claims: tuple[Claim, ...]) -> "Texto":
        return replace(self, deck=deck, turns=turns, top=TopCard(), last_claims=claims, pending=None, ballots=())
