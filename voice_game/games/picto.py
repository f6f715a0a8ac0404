"""The rules of Picto Rush.

Scores are worked out from the tries made, so an amended try leaves them as if it had been judged right at once.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from voice_game.games.state import MOST_SEATS, Act, GameState, Joined, Left, Resumed, Step, Told
from voice_game.words.entries import parse_entry
from voice_game.words.picto_cards import COLOURS

SCORES_TOLD = Told("scores")  # after the latest round


class Result(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    PASS = "pass"  # after a ring: the host could not make it out, which costs nothing


# Scores are worked out again at each replay, so a change here would also change saved games.
ASKED_POINTS = {Result.RIGHT: 2, Result.WRONG: 0, Result.PASS: 0}
BELL_POINTS = {Result.RIGHT: 1, Result.WRONG: -1, Result.PASS: 0}


class Arranged(Act, frozen=True):
    player: str  # the first reader
    classic: bool = False  # the reader sits out
    rounds: int | None = None  # otherwise, until everyone has been reader


class Drawn(Act, frozen=True):
    """A round's list. If the one before was never read to its end, this replaces it."""

    words: tuple[str, ...]  # as lines of a word file, so that a new deck cannot change an old game
    boxes: tuple[int, ...]  # from 1, in the order that they are asked
    printed: bool = False  # the reader reads from the table's own cards, and `words` only numbers the boxes


class Read(Act, frozen=True):
    pass


class Tried(Act, frozen=True):
    player: str
    result: Result
    word: str = ""  # if it was typed, for a vote on it


class Closed(Act, frozen=True):
    """Nobody rang, or the question was skipped."""


class Rejudged(Act, frozen=True):
    """A player's try at a closed question should have had this result."""

    player: str
    result: Result
    box: int | None = None  # otherwise, the last one's


class Reopened(Act, frozen=True):
    """The last question that anyone tried is taken back."""


class Rang(Step, frozen=True):
    """This player owes an answer, whatever command comes between."""

    player: str
    is_sure: bool = True  # otherwise it may have been talk, or was not the first, and a pass costs nothing
    by_key: bool = False


class Revealed(Step, frozen=True):
    """The host has said these words of the latest list, so undo must not ask for them again."""

    boxes: tuple[int, ...]


class Question(NamedTuple):
    player: str
    box: int
    tries: tuple[Tried, ...] = ()
    closed: bool = False
    rang: Rang | None = None


class Round(NamedTuple):
    reader: str
    colour: str
    drawers: tuple[str, ...]
    words: tuple[str, ...]
    questions: tuple[Question, ...]
    printed: bool = False
    read: bool = False

    @property
    def known_words(self) -> tuple[str, ...]:
        return () if self.printed else self.words


def questions_each(players: int, drawers: int, words: int) -> int:
    """Three, or two when eight play, but no more than the list allows. A lone player is asked every box."""
    return words if players == 1 else min(2 if players == MOST_SEATS else 3, words // drawers)


@dataclass(frozen=True)
class Picto(GameState):
    ACTS = Arranged | Drawn | Read | Tried | Closed | Rejudged | Reopened | Rang | Revealed

    arranged: Arranged | None = None
    rounds: tuple[Round, ...] = ()  # only the last can be unread or unfinished
    lists: tuple[tuple[str, ...], ...] = ()  # every one drawn, read to its end or not
    revealed: frozenset[int] = frozenset()

    @property
    def played(self) -> tuple[Round, ...]:
        return tuple(each for each in self.rounds if each.read)

    @property
    def question(self) -> Question | None:
        """The one being asked, or next to be."""
        return next((q for each in self.played[-1:] for q in each.questions if not q.closed), None)

    @property
    def answered(self) -> list[Question]:
        """Those of this round that are closed, and that somebody tried."""
        return [q for each in self.played[-1:] for q in each.questions if q.closed and q.tries]

    @property
    def last_question(self) -> Question | None:
        return next(reversed(self.answered), None)

    @property
    def last_tried(self) -> Question | None:
        """What undo takes back."""
        return self.question if self.question and self.question.tries else self.last_question

    @property
    def may_ring(self) -> tuple[str, ...]:
        """Empty while the bell is shut."""
        if not (question := self.question) or not question.tries:
            return ()
        tried = {attempt.player for attempt in question.tries}
        return tuple(player for player in self.rounds[-1].drawers if player in self.players and player not in tried)

    @property
    def owed(self) -> Rang | None:
        """The ring that has yet to be followed by its answer."""
        rang = self.question and self.question.rang
        return rang if rang and rang.player in self.may_ring else None

    @property
    def over(self) -> bool:
        if not self.arranged or self.question:
            return False
        if self.arranged.rounds:
            return len(self.played) >= self.arranged.rounds
        return set(self.players) <= {each.reader for each in self.played}

    @property
    def length(self) -> int:
        rounds = (self.arranged and self.arranged.rounds) or len(self.players)
        return rounds * len(self.rounds[-1].questions) if self.rounds else 0

    @property
    def next_reader(self) -> str:
        """Round the table from the first reader: whoever has read least."""
        first_reader = self.arranged and self.arranged.player
        first = self.players.index(first_reader) if first_reader in self.players else 0
        readers = [each.reader for each in self.played]
        return min(self.players[first:] + self.players[:first], key=readers.count)

    @property
    def next_colour(self) -> str:
        return COLOURS[self.scores[self.next_reader] % len(COLOURS)]

    @property
    def next_drawers(self) -> tuple[str, ...]:
        """Clockwise from the reader."""
        reader = self.players.index(self.next_reader)
        others = self.players[reader + 1 :] + self.players[:reader]
        return others if others and self.arranged and self.arranged.classic else (*others, self.next_reader)

    @property
    def scores(self) -> dict[str, int]:
        scores = dict.fromkeys(self.players, 0)
        for question in (question for each in self.rounds for question in each.questions):
            for attempt in question.tries:
                points = ASKED_POINTS if attempt.player == question.player else BELL_POINTS
                scores[attempt.player] = scores.get(attempt.player, 0) + points[attempt.result]
        return scores

    def _played(self, act: Act) -> "Picto":
        question = self.question
        match act:
            case Joined() | Left():
                return self._moved_on()
            case Resumed():  # the host gives the scores as it resumes
                return self if question else self.after(SCORES_TOLD)
            case Rang() if question:
                return self._with(question._replace(rang=act))
            case Revealed(boxes):
                return replace(self, revealed=self.revealed | set(boxes))
            case Arranged():
                return replace(self, arranged=act)
            case Drawn() if self.arranged and self.players and not question:
                return self._drawn(act)
            case Read() if self.rounds and not self.rounds[-1].read:
                rounds = (*self.played, self.rounds[-1]._replace(read=True))
                return replace(self, rounds=rounds, revealed=frozenset(), told=self.told - {SCORES_TOLD})._moved_on()
            case Tried(player, result) if question and player in (self.may_ring or [question.player]):
                tries = (*question.tries, act)
                return self._with(Question(question.player, question.box, tries, closed=result == Result.RIGHT))
            case Closed() if question:
                is_waiting = self.pending and self.pending.name == "challenge"  # it is voted on after the question
                return replace(self, pending=self.pending if is_waiting else None)._with(question._replace(closed=True))
            case Rejudged(box=box) if about := [each for each in self.answered if box in (None, each.box)]:
                return self._rejudged(about[-1], Tried(act.player, act.result))
            case Reopened() if latest := self.last_tried:
                return replace(self, pending=None)._with(Question(latest.player, latest.box))
        raise ValueError(f"Picto Rush does not allow {act} now")

    def _rejudged(self, question: Question, attempt: Tried) -> "Picto":
        place = [each.player for each in question.tries].index(attempt.player)  # a ValueError if they had no try
        later = () if attempt.result == Result.RIGHT else question.tries[place + 1 :]  # the bell would not have opened
        return replace(self, pending=None)._with(question._replace(tries=(*question.tries[:place], attempt, *later)))

    def _drawn(self, drawn: Drawn) -> "Picto":
        words, boxes = drawn.words, drawn.boxes
        if len(set(boxes)) < len(boxes) or not all(0 < box <= len(words) for box in boxes):
            raise ValueError("each question asks for another box of the list")
        for word in words:
            parse_entry(word)  # a ValueError, for a line that has been spoilt
        drawers = self.next_drawers
        questions = tuple(Question(drawers[index % len(drawers)], box) for index, box in enumerate(boxes))
        new = Round(self.next_reader, self.next_colour, drawers, words, questions, drawn.printed)
        return replace(self, rounds=(*self.played, new), lists=(*self.lists, words))

    def _with(self, changed: Question) -> "Picto":
        *earlier, current = self.played
        questions = tuple(changed if question.box == changed.box else question for question in current.questions)
        return replace(self, rounds=(*earlier, current._replace(questions=questions)))._moved_on()

    def _moved_on(self) -> "Picto":
        """Close a question that nobody at the table can answer any more."""
        question = self.question
        if question and not (self.may_ring if question.tries else question.player in self.players):
            return self._with(question._replace(closed=True))
        return self
