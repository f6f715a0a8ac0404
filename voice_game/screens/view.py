"""What a screen should show now, built up from the events. It drops each Picto word as soon as that is cleared."""

from dataclasses import dataclass, replace

from voice_game import events
from voice_game.events import Asked, Called, CountIn, Enrolling, Heard, Line, ListWord, Menu, Notice, Standings, Won

CAPTIONS_KEPT = 6
NOBODY = Standings(())
NO_PROMPT, NO_OFFER, NO_FLOOR, NO_BAR = events.Prompted(0), events.Offered(), events.Floor(None), events.Barred()

Scene = Called | ListWord | Asked | Menu | Enrolling | Won | CountIn  # a terminal draws only the first three


@dataclass(frozen=True)
class View:
    scene: Scene | None = None
    vote: events.Voting | None = None  # shown in front of the scene
    game: events.Playing | None = None
    round: events.RoundBegun | None = None
    standings: Standings = NOBODY
    captions: tuple[Line | Heard | Notice, ...] = ()
    prompt: events.Prompted = NO_PROMPT
    offered: events.Offered = NO_OFFER
    obeyed: frozenset[str] = frozenset()
    floor: events.Floor = NO_FLOOR
    barred: events.Barred = NO_BAR
    seconds_left: int | None = None
    most_seconds: int = 0  # that the timer has shown for this prompt, while nobody had the floor
    most_floor_seconds: int = 0  # and for whoever has it

    @property
    def seconds_in_all(self) -> int:
        return self.most_floor_seconds if self.floor.key else self.most_seconds

    @property
    def is_a_turn(self) -> bool:
        """A race, a question of the quiz or a ballot. No text is carried into one, or out of it."""
        return bool(self.prompt.keys == "race" or self.floor.key or (self.vote and self.vote.asked))

    @property
    def may_press(self) -> list[int]:
        """The keys that could take the floor."""
        is_open = isinstance(self.scene, Called) or (isinstance(self.scene, Asked) and self.scene.bell)
        keys = [self.barred.head_start] if self.barred.head_start else [seat.key for seat in self.standings.seats]
        return [key for key in keys if is_open and self.prompt.keys == "race" and key not in self.barred.out]

    def name(self, key: int) -> str:
        return next((seat.called or seat.player for seat in self.standings.seats if seat.key == key), str(key))

    def after(self, event: events.Event) -> "View":
        if isinstance(event, Scene):
            captions = () if isinstance(event, CountIn) else self.captions  # nothing is to distract from a reading
            return replace(self, scene=event, vote=None, captions=captions)
        match event:
            case events.Cleared():
                captions = tuple(each for each in self.captions if not (isinstance(each, Line) and each.secret))
                return replace(self, scene=None, vote=None, floor=NO_FLOOR, barred=NO_BAR, captions=captions)
            case events.Voting():
                return replace(self, vote=event)
            case events.Playing():
                return replace(self, game=event, round=None)
            case events.RoundBegun():
                return replace(self, round=event)
            case Standings():
                return replace(self, standings=event)
            case Line() | Heard() | Notice():
                return replace(self, captions=(*self.captions, event)[-CAPTIONS_KEPT:])
            case events.Prompted():
                return replace(self, prompt=event, most_seconds=0)
            case events.Offered():
                return replace(self, offered=event)
            case events.Obeying(commands):
                return replace(self, obeyed=commands)
            case events.Floor(key):
                most = self.most_floor_seconds if key == self.floor.key else 0
                return replace(self, floor=event, most_floor_seconds=most)
            case events.Barred():
                return replace(self, barred=event)
            case events.TimeLeft(seconds) if self.floor.key:
                return replace(self, seconds_left=seconds, most_floor_seconds=max(self.seconds_in_all, seconds or 0))
            case events.TimeLeft(seconds):
                return replace(self, seconds_left=seconds, most_seconds=max(self.seconds_in_all, seconds or 0))
        return self
