"""What a screen should show now, built up from the events. It drops each Picto word as soon as that is cleared."""

from dataclasses import dataclass, replace

from voice_game import events
from voice_game.events import Asked, Called, CountIn, Enrolling, Heard, Line, ListWord, Menu, Notice, Standings, Won

CAPTIONS_KEPT = 6
NOBODY = Standings(())

Scene = Called | ListWord | Asked | Menu | Enrolling | Won | CountIn  # a terminal draws only the first three


@dataclass(frozen=True)
class View:
    scene: Scene | None = None
    game: events.Playing | None = None
    round: events.RoundBegun | None = None
    standings: Standings = NOBODY
    captions: tuple[Line | Heard | Notice, ...] = ()
    offered: tuple[str, ...] = ()
    obeyed: frozenset[str] = frozenset()
    floor: int | None = None  # the key of the player whose answer is awaited
    seconds_left: int | None = None
    seconds_in_all: int = 0  # the most that the timer has shown for this scene

    def after(self, event: events.Event) -> "View":
        if isinstance(event, Scene):
            captions = () if isinstance(event, CountIn) else self.captions  # nothing is to distract from a reading
            return replace(self, scene=event, captions=captions, seconds_in_all=0)
        match event:
            case events.Cleared():
                open_captions = (each for each in self.captions if not (isinstance(each, Line) and each.secret))
                return replace(self, scene=None, floor=None, captions=tuple(open_captions))
            case events.Playing():
                return replace(self, game=event, round=None)
            case events.RoundBegun():
                return replace(self, round=event)
            case Standings():
                return replace(self, standings=event)
            case Line() | Heard() | Notice():
                return replace(self, captions=(*self.captions, event)[-CAPTIONS_KEPT:])
            case events.Offered(replies):
                return replace(self, offered=replies)
            case events.Obeying(commands):
                return replace(self, obeyed=commands)
            case events.Floor(key):
                return replace(self, floor=key)
            case events.TimeLeft(seconds):
                return replace(self, seconds_left=seconds, seconds_in_all=max(self.seconds_in_all, seconds or 0))
        return self
