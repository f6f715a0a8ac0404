"""What a page may send, and how fast."""

import time
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from voice_game.events import FromScreen, Press, Typed, Typing
from voice_game.games.state import MOST_SEATS
from voice_game.screens.editor import LONGEST_LINE
from voice_game.screens.wording import printable

LARGEST_MESSAGE = 1024  # bytes
MESSAGES_A_SECOND = 20  # fewer than the loop takes from its inbox, so that one page cannot fill it
LONGEST_BURST = 40  # messages

Key = Annotated[int, Meta(ge=1, le=MOST_SEATS)]
Text = Annotated[str, Meta(max_length=LONGEST_LINE)]


class _Message(Struct, tag_field="type", forbid_unknown_fields=True, kw_only=True):
    prompt: int | None = None


class _Press(_Message, tag="press"):
    key: Key


class _Typed(_Message, tag="typed"):
    text: Text
    key: Key | None = None
    doubtful: Text = ""


class _Typing(_Message, tag="typing"):
    text: Text = ""
    key: Key | None = None
    doubtful: Text = ""


_DECODER = msgspec.json.Decoder(_Press | _Typed | _Typing)


def decode(text: str) -> FromScreen | None:
    """None for anything that is not a message."""
    try:
        message = _DECODER.decode(text)
    except msgspec.DecodeError:
        return None
    if isinstance(message, _Press):
        return Press(message.key, prompt=message.prompt)
    kind = Typed if isinstance(message, _Typed) else Typing
    return kind(printable(message.text).strip(), message.key, prompt=message.prompt, doubtful=message.doubtful)


class Allowance:
    """Limits how fast one page may send, as a token bucket."""

    def __init__(self) -> None:
        self._left, self._counted_at = float(LONGEST_BURST), time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left = min(LONGEST_BURST, self._left + (now - self._counted_at) * MESSAGES_A_SECOND) - 1
        self._counted_at = now
        return self._left >= 0
