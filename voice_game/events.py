"""All that passes between the host and a screen. Screens are told what to show, never the state of the game."""

from typing import Literal, NamedTuple, Protocol

from msgspec import Struct


class Event(Struct, frozen=True):
    """Something for the screens to show."""


class Line(Event, frozen=True):
    """Something that the host says."""

    phrase: str  # its name among the language's phrases
    text: str
    secret: bool = False  # it holds a Picto list word: show it while it is current, and keep it nowhere


class Notice(Event, frozen=True):
    """For the eye only, such as a command to type."""

    text: str


class Heard(Event, frozen=True):
    text: str
    player: str | None = None


# What a seat's key does: it contends for the floor, it gives or signs a reply, or it is only a digit of the text.
KeyUse = Literal["race", "reply", "text"]


class Prompted(Event, frozen=True):
    """The host has moved on, and what was meant for an earlier prompt will be dropped."""

    number: int
    keys: KeyUse = "reply"


class Offered(Event, frozen=True):
    """The replies that the host is waiting for. Each can be said or typed as it stands."""

    replies: tuple[str, ...] = ()
    question: str = ""  # one that cannot be asked aloud just now
    takes_text: bool = False  # something else can be replied, such as a name or the call of a card


class Option(NamedTuple):
    name: str
    detail: str  # a number, a letter, a player or a category
    text: str  # as it is said or typed
    in_force: bool = False


class Menu(Event, frozen=True):
    """Every reply to a question that has too many to offer in a row. It stays until Cleared, or the next card."""

    options: tuple[Option, ...]


class Obeying(Event, frozen=True):
    """The commands that interrupt from now on. The loop follows it too."""

    commands: frozenset[str]


class Enrolling(Event, frozen=True):
    """A player is giving their voice."""

    player: str
    done: float  # from 0 to 1


class Standing(NamedTuple):
    player: str
    called: str  # the short name that they go by, if any
    key: int
    score: int
    has_voice: bool = False


class Standings(Event, frozen=True):
    seats: tuple[Standing, ...]
    final: bool = False


class Playing(Event, frozen=True):
    name: str
    counts: str  # what its score is in


class Called(Event, frozen=True):
    """A Texto race is open."""

    category: str
    label: str
    letter: str
    colour: str
    letters: str  # the flipped card's three
    stake: int  # 0 for a practice card
    turns_left: int


class Floor(Event, frozen=True):
    """Whose answer is awaited: only their text is taken. The loop follows it too."""

    key: int | None
    waiting: tuple[int, ...] = ()  # the keys that were pressed after theirs, in order
    asked: bool = False  # they pressed no key for it, so a command that is typed may be anyone's


class Barred(Event, frozen=True):
    """The keys that cannot take the floor on this card or question."""

    out: tuple[int, ...] = ()
    head_start: int | None = None  # while it lasts, every key but this one
    seconds: int = 0  # that are left of it, or 0 if the card is that seat's own


class Voting(Event, frozen=True):
    """It stays until Cleared, or the next scene. In Picto Rush its word is secret."""

    motion: str
    word: str  # or the player that the vote is about
    ballots: dict[str, bool | None]  # None for a player who said nothing
    asked: str | None  # None once everyone has voted


class Won(Event, frozen=True):
    player: str
    word: str
    cards: int
    lead_ms: int | None = None  # over another fitting answer


class RoundBegun(Event, frozen=True):
    """The Picto Rush round that is being played, or is about to be."""

    number: int
    colour: str
    track: tuple[str, ...]  # the colours of the spaces from zero, which repeat both ways
    pencils: bool = True  # its words are to be drawn


class CountIn(Event, frozen=True):
    seconds: int  # until the first word
    pencils: bool = True  # the words are to be drawn


class ListWord(Event, frozen=True):
    """A word of the reading. It is secret: shown until the next one or Cleared, and kept nowhere."""

    box: int
    word: str


class Asked(Event, frozen=True):
    """A Picto Rush question is open."""

    player: str
    box: int
    bell: bool = False  # open to the others
    rang: bool = False  # the player rang for it


class Cleared(Event, frozen=True):
    """The card, word, question or vote is gone, and nobody has the floor."""


class TimeLeft(Event, frozen=True):
    seconds: int | None


class Loudness(Event, frozen=True):
    """Of the room, without the host's own sound."""

    tenths: int


class Screen(Protocol):
    def show(self, event: Event) -> None:
        """Must not wait."""


class Press(Struct, frozen=True):
    key: int  # a seat's, from 1
    frame: int = 0  # set by the inbox
    prompt: int | None = None  # the one that was showing, if the sender knows


class Typed(Struct, frozen=True):
    text: str
    key: int | None = None
    piped: bool = False  # from a file or a pipe, and so to be kept until the host listens
    frame: int = 0
    prompt: int | None = None
    doubtful: str = ""  # the characters in it that may have been rivals' keys


class Typing(Struct, frozen=True):
    """A line is under way, so a deadline waits for it as it does for speech."""

    text: str = ""  # so far
    key: int | None = None
    frame: int = 0
    prompt: int | None = None
    doubtful: str = ""


class KeysEnded(Struct, frozen=True):
    """Nothing more can ever be typed."""


FromScreen = Press | Typed | Typing | KeysEnded
