"""What a screen may show just now, folded from the events. No secret outlives its moment here (H17)."""

from dataclasses import dataclass, replace

from voice_game.events import (
    Asked,
    Called,
    Cleared,
    CountIn,
    Event,
    Floor,
    Heard,
    Line,
    ListWord,
    Notice,
    Obeyed,
    Offered,
    Playing,
    RoundBegun,
    Scene,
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
    floor: int | None = None

    def after(self, event: Event) -> "View":
        match event:
            case Called() | ListWord() | Asked():
                return replace(self, stage=event)
            case Cleared():
                return replace(self, stage=None, floor=None, captions=self._open_captions())
            case Standings():
                return replace(self, standings=event)
            case Offered(replies):
                return replace(self, offered=replies)
            case TimeLeft(seconds):
                return replace(self, seconds_left=seconds)
            case Floor(key):
                return replace(self, floor=key)
            case Line() | Heard() | Notice():
                return replace(self, captions=(*self.captions, event)[-CAPTIONS_KEPT:])
        return self

    def _open_captions(self) -> tuple[Line | Heard | Notice, ...]:
        return tuple(caption for caption in self.captions if not (isinstance(caption, Line) and caption.secret))


@dataclass(frozen=True)
class BigView:
    """All that a terminal shows, and what only a page has room for."""

    view: View = View()
    scene: Scene | Called | ListWord | Asked | None = None
    game: str | None = None
    round: RoundBegun | None = None
    obeyed: frozenset[str] = frozenset()
    seconds_in_all: int = 0  # the most that the timer has shown for this scene

    def after(self, event: Event) -> "BigView":
        view = replace(self.view, captions=()) if isinstance(event, CountIn) else self.view  # nothing to distract
        return replace(self._extras_after(event), view=view.after(event))

    def _extras_after(self, event: Event) -> "BigView":
        if isinstance(event, Scene | Called | ListWord | Asked):
            return replace(self, scene=event, seconds_in_all=0)
        match event:
            case Cleared():
                return replace(self, scene=None)
            case Playing(game):
                return replace(self, game=game, round=None)
            case RoundBegun():
                return replace(self, round=event)
            case Obeyed(commands):
                return replace(self, obeyed=commands)
            case TimeLeft(seconds):
                return replace(self, seconds_in_all=max(self.seconds_in_all, seconds or 0))
        return self
