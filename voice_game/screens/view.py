"""What a screen may show just now, folded from the events. No secret outlives its moment here (H17)."""

from dataclasses import dataclass, replace

from voice_game.host.events import (
    Asked,
    Called,
    Cleared,
    Event,
    Heard,
    Line,
    ListWord,
    Notice,
    Offered,
    Standings,
    TimeLeft,
)

CAPTIONS_KEPT = 6
NOBODY = Standings(())


@dataclass(frozen=True)
class View:
    stage: Called | ListWord | Asked | None = None
    standings: Standings = NOBODY
    captions: tuple[Line | Heard | Notice, ...] = ()
    offered: tuple[str, ...] = ()
    seconds_left: int | None = None

    def after(self, event: Event) -> "View":
        match event:
            case Called() | ListWord() | Asked():
                return replace(self, stage=event)
            case Cleared():
                return replace(self, stage=None, captions=self._open_captions())
            case Standings():
                return replace(self, standings=event)
            case Offered(replies):
                return replace(self, offered=replies)
            case TimeLeft(seconds):
                return replace(self, seconds_left=seconds)
        return replace(self, captions=(*self.captions, event)[-CAPTIONS_KEPT:])

    def _open_captions(self) -> tuple[Line | Heard | Notice, ...]:
        return tuple(caption for caption in self.captions if not (isinstance(caption, Line) and caption.secret))
