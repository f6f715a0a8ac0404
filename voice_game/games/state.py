"""What every game keeps: who is playing, and what the host is in the middle of. A state and an act give the next."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from msgspec import Struct

MOST_SEATS = 8


class Act(Struct, frozen=True, tag=True, tag_field="act", omit_defaults=True):
    """Something that happened. Acts are stored, so their names and fields are a format.

    A name goes in a field called `player` or `could_be`, where `forget` finds it.
    """


class Step(Act, frozen=True):
    """An act that deals nothing and scores nothing. It lets the host pick up where it left off."""


class Joined(Act, frozen=True):
    player: str
    called: str = ""  # a short name to go by, where the host cannot hear or tell apart their own
    is_rival: bool = False  # the computer


class Left(Act, frozen=True):
    player: str


class Finished(Act, frozen=True):
    """The result was given."""


class Continued(Act, frozen=True):
    """A finished game goes on, for a correction or for the rest of its cards."""


class Commanded(Step, frozen=True):
    """A skip, an undo, a challenge or a correction. It is pending until it is Handled, or an act carries it out."""

    name: str
    player: str | None = None  # whom it names, or else who asked
    about: str = ""  # how far it has got, such as which word a challenge turned out to be about
    word: str | None = None
    box: int | None = None


class Handled(Step, frozen=True):
    """The pending command changed nothing."""


class Voted(Step, frozen=True):
    player: str
    aye: bool | None = None  # None for a player who said nothing


class Told(Step, frozen=True):
    """The host has said something that it should not say twice. It replaces earlier news of the same name."""

    news: str
    player: str | None = None


class Resumed(Step, frozen=True):
    """The game was stopped, and has been opened again."""


VOICES_DELETED = Told("voices_deleted")  # the table declined it or began another, so its players must enrol again

SharedAct = Joined | Left | Commanded | Handled | Voted | Told | Resumed


@dataclass(frozen=True, kw_only=True)
class GameState(ABC):
    ACTS: ClassVar[Any]  # the union of the game's own acts, for the journal

    players: tuple[str, ...] = ()  # in joining order
    rival: str | None = None  # the one of them that is the computer
    pending: Commanded | None = None
    ballots: tuple[Voted, ...] = ()  # of the vote that is open
    told: frozenset[Told] = frozenset()

    @property
    @abstractmethod
    def over(self) -> bool: ...

    @property
    @abstractmethod
    def scores(self) -> dict[str, int]:
        """Also of those who have left, in case they come back. See `standings` for who is winning."""

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(player for player in self.players if player != self.rival)

    @property
    def taught(self) -> set[tuple[str, str]]:
        """The categories and words that this game's votes have made house words."""
        return set()

    @property
    def cards_left(self) -> int:
        """In a game that is played with cards."""
        return 0

    @property
    @abstractmethod
    def length(self) -> int:
        """In cards or questions, once that is known. Scores compare only between games of one length."""

    @property
    def settled(self) -> set[str]:
        """The fields of Settings that it is too late to change for this game."""
        return set()

    @abstractmethod
    def _played(self, act: Act) -> Self:
        """The game's own rules. They are shown Joined, Left and Resumed too."""

    def after(self, act: Act) -> Self:
        """Raises ValueError for an act that the rules do not allow now."""
        match act:
            case Joined(player):
                rival = player if act.is_rival else self.rival
                return replace(self, players=(*self._others(player), player), rival=rival)._played(act)
            case Left(player):
                pending = None if self.pending and self.pending.player == player else self.pending
                rival = None if player == self.rival else self.rival
                ballots = tuple(ballot for ballot in self.ballots if ballot.player != player)
                return replace(
                    self, players=self._others(player), rival=rival, pending=pending, ballots=ballots
                )._played(act)
            case Resumed():
                return self._played(act)
            case Voted():
                return replace(self, ballots=(*self.ballots, act))
            case Told(news):
                return replace(self, told=self._without(news) | {act})
            case Commanded():
                return replace(self, pending=act, ballots=())
            case Handled():
                return replace(self, pending=None, ballots=())
        return replace(self, ballots=())._played(act)

    def _others(self, player: str) -> tuple[str, ...]:
        return tuple(other for other in self.players if other != player)

    def _without(self, news: str) -> frozenset[Told]:
        return frozenset(told for told in self.told if told.news != news)
