"""All that passes between the host and a screen. Screens are told what to show, never the state of the game."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol


@dataclass(frozen=True)
class Line:
    """Something that the host says."""

    phrase: str  # its name among the language's phrases
    text: str
    secret: bool = False  # it holds a Picto list word: show it while it is current, and keep it nowhere (H17)


@dataclass(frozen=True)
class Notice:
    """For the eye only, such as a command to type."""

    text: str


@dataclass(frozen=True)
class Heard:
    text: str
    player: str | None = None


@dataclass(frozen=True)
class Offered:
    """The replies that the host is waiting for. Each can be said or typed as it stands."""

    replies: tuple[str, ...] = ()


class Option(NamedTuple):
    name: str
    detail: str  # a number, a letter, a player or a category
    text: str  # as it is said or typed
    in_force: bool = False


@dataclass(frozen=True)
class Menu:
    """Every reply to a question that has too many to offer in a row. It stays until Cleared, or the next card."""

    options: tuple[Option, ...]


@dataclass(frozen=True)
class Obeyed:
    """The interrupting commands that make sense just now."""

    commands: frozenset[str]


@dataclass(frozen=True)
class Enrolling:
    """A player is giving their voice."""

    player: str
    done: float  # from 0 to 1


class Standing(NamedTuple):
    player: str
    called: str  # the short name that they go by, if any
    key: int
    score: int
    has_voice: bool = False


@dataclass(frozen=True)
class Standings:
    seats: tuple[Standing, ...]
    final: bool = False


@dataclass(frozen=True)
class Playing:
    game: str


@dataclass(frozen=True)
class Called:
    """A Texto race is open."""

    category: str
    label: str
    letter: str
    colour: str
    letters: str  # the flipped card's three
    stake: int
    turns_left: int


@dataclass(frozen=True)
class Floor:
    """Whose key came first in the race, for as long as their answer is awaited."""

    key: int | None


@dataclass(frozen=True)
class Won:
    player: str
    word: str
    cards: int
    lead_ms: int | None = None  # over another fitting answer


@dataclass(frozen=True)
class RoundBegun:
    """The Picto Rush round that is being played, or is about to be."""

    number: int
    colour: str
    track: tuple[str, ...]  # the colours of the spaces from zero, which repeat both ways


@dataclass(frozen=True)
class CountIn:
    seconds: int  # until the first word


@dataclass(frozen=True)
class ListWord:
    """A word of the reading. It is secret: shown until the next one or Cleared, and kept nowhere."""

    box: int
    word: str


@dataclass(frozen=True)
class Asked:
    """A Picto Rush question is open."""

    player: str
    box: int
    bell: bool = False  # open to the others
    rang: bool = False  # the player rang for it


@dataclass(frozen=True)
class Cleared:
    """The card, word or question is gone."""


@dataclass(frozen=True)
class TimeLeft:
    seconds: int | None


@dataclass(frozen=True)
class Loudness:
    """Of the room, without the host's own sound."""

    tenths: int


Scene = Menu | Enrolling | Won | CountIn  # only a page has room for these: the host's lines say as much
Extra = Scene | Obeyed | Playing | Floor | RoundBegun | Loudness
Event = Line | Notice | Heard | Offered | Standings | Called | ListWord | Asked | Cleared | TimeLeft | Extra


class Screen(Protocol):
    def show(self, event: Event) -> None:
        """Must not wait."""


@dataclass(frozen=True)
class Press:
    key: int  # a seat's, from 1
    frame: int = 0  # set as the loop takes it


@dataclass(frozen=True)
class Typed:
    text: str
    key: int | None = None
    piped: bool = False  # from a file or a pipe, and so to be kept until the host listens
    frame: int = 0


@dataclass(frozen=True)
class Typing:
    """A line is under way, so a deadline waits for it as it does for speech."""


@dataclass(frozen=True)
class KeysEnded:
    """Nothing more can ever be typed."""


FromScreen = Press | Typed | Typing | KeysEnded
