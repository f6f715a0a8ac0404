"""The floor in a Texto race: whoever pressed first answers first, and the others wait in order."""

from voice_game.events import Floor
from voice_game.games.texto import Doubt, LockedOut
from voice_game.host.dialogue.requests import (
    Answered,
    Buzzed,
    Get,
    Lull,
    Race,
    Record,
    Refused,
    Say,
    Stuck,
    Talk,
    TimeUp,
    remark,
)
from voice_game.host.dialogue.setup import Setup
from voice_game.host.texto.stuck import give_hint

Outcome = Answered | Refused | Stuck | Lull | TimeUp


class Contest:
    """For one card."""

    def __init__(self, setup: Setup, *, counts: bool = True) -> None:
        """On a practice card, which never `counts`, nobody is locked out."""
        self._setup, self._counts = setup, counts
        self._waiting: list[Buzzed | Answered] = []  # the keys and answers that came while another had the floor
        self._forgiven: set[str] = set()  # with children, a first miss costs nothing

    def next_outcome(self, race: Race) -> Talk[Outcome | None]:
        """None when a player has had the floor, and nothing came of it."""
        self._waiting = [each for each in self._waiting if _player_of(each) not in race.locked_out]
        was_waiting = bool(self._waiting)
        first: Buzzed | Outcome = self._waiting.pop(0) if was_waiting else (yield race)
        if not isinstance(first, Buzzed):
            return first
        yield self._floor(first)
        if was_waiting:
            yield remark("your_turn", wait=False, player=first.player)
        since = (yield Get.TIME) if was_waiting else first.at
        outcome = yield from self._hear_out(race.but(floor=first, floor_since=since), first)
        if isinstance(outcome, Answered | Stuck):
            yield Floor(None)
            return outcome
        yield from self._take_floor_from(first.player, had_time_out=isinstance(outcome, TimeUp))
        return None

    def _hear_out(self, race: Race, key: Buzzed) -> Talk[Outcome]:
        while True:
            doubts = [each.claims[0].doubt for each in self._waiting if isinstance(each, Answered)]
            outcome = yield race.but(answer_waits=any(doubt != Doubt.UNKNOWN for doubt in doubts))
            match outcome:
                case Buzzed() | Answered(waits_for_key=True):
                    self._queue(outcome)
                    yield self._floor(key)
                case Refused("wrong_letter" | "no_word") if self._forgive(key.player):
                    kind_word = "wrong_letter" if outcome.phrase == "wrong_letter" else "try_another"
                    yield remark(kind_word, wait=False, player=key.player)
                    race = race.but(floor_since=(yield Get.TIME))
                case Refused(phrase) if phrase not in ("wrong_letter", "no_word"):
                    yield refusal(phrase, race)
                case Stuck(wish, player) if player != key.player:
                    if wish == "hint" and self._counts:
                        yield from give_hint((yield Get.STATE), self._setup)
                case _:
                    ending: Outcome = outcome
                    return ending

    def _queue(self, later: Buzzed | Answered) -> None:
        """Each player has one place, and an answer takes that of their key."""
        players = list(map(_player_of, self._waiting))
        if not (player := _player_of(later)) or player not in players:
            self._waiting.append(later)
        elif isinstance(later, Answered) and isinstance(self._waiting[players.index(player)], Buzzed):
            self._waiting[players.index(player)] = later

    def _take_floor_from(self, player: str, *, had_time_out: bool) -> Talk[None]:
        line: Say = remark("no_rush", wait=False, player=player)
        if not self._forgive(player):
            yield Record(LockedOut(player))
            line = line.but(phrase="locked_out" if had_time_out else "does_not_fit")
        following = self._waiting[0] if self._waiting else None
        # Before the line, which takes a moment to make: the next player may already be typing.
        yield self._floor(following) if isinstance(following, Buzzed) else Floor(None)
        if not isinstance(following, Answered):
            yield line

    def _forgive(self, player: str) -> bool:
        is_first_miss = self._setup.settings.young and player not in self._forgiven
        self._forgiven.add(player)
        return is_first_miss or self._setup.settings.together or not self._counts

    def _floor(self, key: Buzzed) -> Floor:
        seats = self._setup.seats
        in_line = [each.player for each in self._waiting if isinstance(each, Buzzed) and each != key]
        return Floor(seats[key.player].key, seats.keys_of(in_line))


def refusal(phrase: str, race: Race) -> Say:
    """The race stays open under it."""
    return remark(
        "not_your_turn" if race.is_own and phrase == "not_your_time" else phrase, wait=False, player=race.head_start
    )


def _player_of(waiting: Buzzed | Answered) -> str | None:
    return waiting.player if isinstance(waiting, Buzzed) else waiting.claims[0].player
