"""All that a conversation can ask of the loop. It yields one of these, or an event for the screens."""

from collections.abc import Callable, Generator, Sequence
from enum import Enum, auto
from typing import Any, Literal, NamedTuple, Self, TypeVar

from msgspec import Struct, structs

from voice_game.events import Event, KeyUse
from voice_game.games.settings import Settings
from voice_game.games.state import Act
from voice_game.games.texto import Call, Claim
from voice_game.host.players.seats import Seats
from voice_game.referee.choices import Choices, Meaning

REPLY_TIME = 6.0  # seconds
FLOOR_TIME = 15.0  # for one who has pressed their key, and may have to type
KEY = Meaning("key")  # a player's key, where it stands for no other reply
BELL = Meaning("bell")


class Reply(NamedTuple):
    """What speech, a typed line, a key or the bell meant."""

    meaning: Any  # a Meaning, or the Judgement on a Picto word
    player: str | None = None  # who it was, if the host is sure
    could_be: frozenset[str] = frozenset()
    at: float = 0  # when it began, in seconds on the clock
    words: tuple[str, ...] = ()
    device: Literal["microphone", "key", "keyboard"] | None = None  # for the loop: a conversation never asks
    is_command: bool = False  # it is none of the prompt's replies, so the loop deals with it
    is_sure: bool = True  # otherwise its words were only like a wording


class Request(Struct, frozen=True):
    def but(self, **changes: Any) -> Self:
        return structs.replace(self, **changes)


T = TypeVar("T")
Talk = Generator["Request | Get | Event", Any, T]


class Interrupted(Exception):
    """Thrown into a conversation for a command that it cannot go on after."""

    def __init__(self, command: Meaning, by: str | None = None) -> None:
        self.command, self.by = command, by


class Goodbye(Exception):
    """The evening is over. Whatever was played is already in the journal."""


class Cancelled(Exception):
    """The table has backed out of what it asked for."""


class Unplayable(Exception):
    """The settings cannot work. The host has said why."""


# Speaking


class Say(Request, frozen=True):
    phrase: str
    fields: dict[str, object] = {}  # a `player` is said by the name that they go by
    aside: bool = False  # not what "repeat" should say again
    wait: bool = True  # until the line's end is heard
    secret: bool = False  # it holds a Picto list word
    reveal: Event | None = None  # shown as the line ends, with its caption, so that those who read gain no time
    in_full: tuple["Say", ...] = ()  # what "repeat" says, where the line alone would not help
    then: "Request | Get | None" = None  # what comes next: the loop gets ready for it while the line plays
    same_prompt: bool = False  # it adds to the question before, so what is typed for that still counts
    by_the_rival: bool = False
    unsaid: bool = False  # the table has said it itself, so it is only shown, and kept for "repeat"


def say(phrase: str, **fields: object) -> Say:
    return Say(phrase, fields)


def remark(phrase: str, *, wait: bool = True, **fields: object) -> Say:
    return Say(phrase, fields, aside=True, wait=wait)


class Play(Request, frozen=True):
    """A chime, or a player's own voice."""

    sound: "Literal['opening', 'win', 'tie', 'time_up', 'bell_open', 'finale'] | Miss"
    wait: bool = False


class ReadList(Request, frozen=True):
    """Gives back "whole", "broken", "unreadable", or "doubted" if a request to skip it is still unanswered."""

    words: tuple[str, ...]
    pace: float
    numbered: bool
    counts: bool = False  # it is a round's list, not a practice or a reading back
    own: bool = False  # they are the table's own words, which are said as its list says
    beat: bool = False  # only a tick for each, since a player reads them
    cued: tuple[int, ...] = ()  # the boxes whose words get a chime


class Rehearse(Request, frozen=True):
    """Make the sound in the background, since it may well come next. Nothing is said."""

    speech: Say | ReadList


# Listening


class Recall(NamedTuple):
    """The Picto word in one box of a list. It is understood as a Judgement. With no words, nothing is right."""

    words: tuple[str, ...]
    box: int
    bell: bool = False  # it is open, so a ring is understood too


class Listen(Request, frozen=True):
    """Gives back the first Reply that it accepts, or None when the time is up. The loop deals with commands."""

    replies: tuple[str, ...] | Choices = ()  # by their names in replies.toml
    seconds: float | None = REPLY_TIME
    also: Literal["name", "letters", "words"] | Recall | None = None  # what is understood beyond the replies
    keys: KeyUse = "reply"
    by_key: Meaning | None = None  # what a player's key means
    accept: Callable[[Reply], object] = lambda reply: True
    offers: Callable[[Meaning], object] = lambda meaning: True  # which replies the screens offer
    expects: str = ""  # the label that tells a puzzled player what to say, where the replies on offer would not
    exact: bool = False  # otherwise the time is stretched for a patient table, or for one that types
    since: float | None = None  # when the time began to run, if not now
    goes_on: bool = False  # with the time that was left of the wait before
    countdown: bool = False
    racing: bool = False  # speech ends at its first pause, and "score" or "help" buys no thinking time
    # Lines from a pipe were written ahead of time, and wait their turn. These two say when it has not come.
    optional: bool = False  # nobody need reply, so a piped line that is no reply or command goes on waiting
    at_once: bool = False  # only what happens in this same moment counts, so every piped line goes on waiting
    paused: bool = False  # the table is talking among itself, and a plain request ends the wait
    for_devices: bool = False  # it also ends, with Meaning("mended"), when the devices work again


class Buzzed(NamedTuple):
    """A player pressed their key in a race."""

    player: str
    at: float


class Answered(NamedTuple):
    claims: list[Claim]
    waits_for_key: bool = False  # it came after another player's key, so it counts only if they fail


class Refused(NamedTuple):
    phrase: Literal[
        "already_used",
        "wrong_letter",
        "no_word",
        "too_early",
        "key_too_early",
        "still_out",
        "not_your_time",
        "own_name",
        "card_still_open",
    ]


class Stuck(NamedTuple):
    """A player asked for a hint, or does not know, or used the floor for a command."""

    wish: str
    player: str | None


class TimeUp(NamedTuple):
    silent: bool  # nobody said or typed anything on this card


class Lull(NamedTuple):
    """The race's `lull` has passed with no answer, and nobody is speaking."""


class Race(Request, frozen=True):
    """Texto's way to listen. Gives back Buzzed, Answered, Refused, Stuck, Lull or TimeUp.

    The card's clock runs only while this waits. With the `floor`, that player's time runs instead.
    """

    call: Call
    seconds: float | None
    used: frozenset[str] = frozenset()
    locked_out: frozenset[str] = frozenset()
    voted_down: frozenset[str] = frozenset()
    head_start: str | None = None
    is_own: bool = False  # the head start has no end
    lull: float | None = None  # seconds
    from_the_tables_call: bool = False  # it opened as that ended, and what was said since then counts
    floor: Buzzed | None = None
    floor_since: float = 0
    answer_waits: bool = False  # another player has answered since


class Announced(NamedTuple):
    """What the host made of a call from the table's printed cards."""

    category: str
    letters: tuple[str, ...]  # the likeliest first, or none if it was missed
    is_sure: bool = True
    aloud: bool = True  # so the whole table has heard it


class HearCall(Request, frozen=True):
    """Gives back what was Announced. With the `category`, only a letter is wanted, and silence gives None."""

    category: str | None = None


class HearAgain(Request, frozen=True):
    """Gives back the claim with its word, if that is one that the player's first try could have been."""

    claim: Claim


class Miss(NamedTuple):
    """Something said in a race that did not count."""

    on_open_card: bool
    could_be: frozenset[str]
    had_the_letter: bool
    word: str | None  # if the host is sure of it
    number: int  # to play it back by


class TakeVoice(Request, frozen=True):
    """Gives back a voice print, one of the `replies` (a key counts as the last of them), or None after silence."""

    name: str
    question: Say
    replies: tuple[str, ...]


# Looking things up


class Get(Enum):
    SETUP = auto()
    STATE = auto()  # of the latest game
    TIME = auto()  # in seconds
    LAST_HEARD = auto()  # when anyone last spoke, typed or pressed a key, whether or not it was understood
    WRITTEN_AHEAD = auto()  # whether lines from a pipe are already waiting for their questions
    DICE = auto()  # the same seed and the same moves give the same dice, whoever is at the table
    MISSES = auto()  # on the open card and the last one, latest first
    EARLIER = auto()  # the states of the latest finished games of this kind, oldest first


class GetVoice(Request, frozen=True):
    """A player's prints from an earlier evening, or None."""

    player: str


class IsAnother(Request, frozen=True):
    """Whether the latest reply was spoken, and plainly not in the voice of these prints."""

    prints: Sequence[Any]


# Keeping


class Begin(Request, frozen=True):
    """A new game, unless one is under way."""

    game: str


class SetAside(Request, frozen=True):
    """Leave the game that is under way. It stays saved."""


class Reopen(Request, frozen=True):
    """The game that has just finished goes on."""


class Resume(Request, frozen=True):
    """Take up the unfinished game, with its seats and settings, or let it go."""

    wanted: bool = True


class Record(Request, frozen=True):
    """Gives back the game's state after the act."""

    act: Act


class Configure(Request, frozen=True):
    settings: Settings


class AddWord(Request, frozen=True):
    """To the house words. A category that does not exist is made."""

    category: str
    word: str


class Reseat(Request, frozen=True):
    """Gives back any other player who sounds like the newest."""

    seats: Seats
    prints: Sequence[Any] = ()  # the newest seat's
    recalled: bool = False  # they are from an earlier evening


class Remember(Request, frozen=True):
    """Keep a voice for later evenings, if its owner has `agreed` now or before. Or gives back the question to ask."""

    player: str
    agreed: bool = False
