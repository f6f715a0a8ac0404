"""What a conversation asks of the driver. A conversation is a generator that yields these."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from voice_game.audio.clock import Samples
from voice_game.events import Event, Line, Press, Typed
from voice_game.hearing.utterance import Utterance, Vocabulary
from voice_game.referee.choices import Meaning


@dataclass(frozen=True)
class Rang:
    """A real bell."""

    frame: int


Input = Utterance | Typed | Press | Rang


@dataclass(frozen=True)
class Say:
    """Ends at the frame where the line's end is heard."""

    line: Line
    reveal: Event | None = None  # shown as the line ends, and the caption with it, so that readers gain nothing (H2)
    aside: bool = False  # not what "repeat" should say again
    wait: bool = True
    in_full: Line | None = None  # what "repeat" says, where the line alone would not help
    meanwhile: Callable[[], object] | None = None  # slow work to do while the line plays


@dataclass(frozen=True)
class Play:
    """Gives back whether the sound went out whole."""

    sound: Samples
    wait: bool = False
    shows: Sequence[tuple[int, Event]] = ()  # each at its frame of the sound
    words: str = ""  # what the sound says, which must not be taken for an interruption


@dataclass(frozen=True)
class Listen:
    """Gives back the first thing that `understand` makes of an input, or None at `until`. The rest may be commands."""

    vocabulary: Vocabulary
    understand: Callable[[Input], Any]
    until: int | None
    racing: bool = False  # an utterance ends at the first pause, and "score" or "help" buys no thinking time (H10)
    countdown: bool = False
    bell: bool = False
    optional: bool = False  # nobody need reply, so piped lines are kept for the next question
    each_block: Callable[[], object] | None = None  # for a screen that follows the wait
    paused: bool = False  # only "stop", and the commands that change nothing, are obeyed


T = TypeVar("T")
Talk = Generator[Say | Play | Listen, Any, T]


class Interrupted(Exception):
    """Thrown into a conversation for a command that it cannot go on after."""

    def __init__(self, command: Meaning, by: str | None = None) -> None:
        self.command, self.by = command, by


class Goodbye(Exception):
    """The evening is over. Whatever was played is already in the journal."""
