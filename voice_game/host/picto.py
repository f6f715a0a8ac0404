"""Hosting Picto Rush: the order of a round, and what each command does to it."""

from voice_game.events import Asked, Cleared, Line, RoundBegun
from voice_game.games.picto import (
    COLOURS,
    Arranged,
    Closed,
    Drawn,
    Picto,
    Question,
    Read,
    Rejudged,
    Reopened,
    Result,
    Tried,
    questions_each,
)
from voice_game.games.picto_deck import draw, spread_boxes
from voice_game.host.asking import anyone_objects, ask, ask_who, leave_gap, vote
from voice_game.host.game import GameHost, Unplayable
from voice_game.host.interruptions import Handlers, pause
from voice_game.host.picto_quiz import take_answer, take_ring
from voice_game.host.picto_reading import read_back, read_list, render_ahead
from voice_game.host.requests import Goodbye, Interrupted, Play, Say, Talk
from voice_game.host.table import Table
from voice_game.referee.choices import Meaning
from voice_game.referee.quiz import Quiz
from voice_game.speaking import chimes
from voice_game.storage.journal import Journal
from voice_game.words.entries import Level, parse_entry, read_entries

GAP = 0.5  # seconds after a question, for a challenge
MOST_DROPOUTS = 2  # lists replaced in a row; after that the table plays on with what it heard


class PictoHost(GameHost[Picto]):
    counts = "points"

    def __init__(self, table: Table, journal: Journal[Picto]) -> None:
        super().__init__(table, journal)
        deck = {colour: read_entries(table.language.folder / "picto" / f"{colour}.txt")[0] for colour in COLOURS}
        self._entries = [entry for entries in deck.values() for entry in entries]
        self._deck = {colour: list(map(str, entries)) for colour, entries in deck.items()}
        self._easy = {str(entry) for entry in self._entries if entry.level == Level.EASY}
        self._quizzes: dict[object, Quiz] = {}
        self._dropouts = 0
        self._ringer: str | None = None  # still owes an answer, whatever command comes between
        self._revealed: set[str] = set()  # words of the list, which undo must not ask for again
        self._reviewed = len(self.state.played)  # rounds whose scores have been given

    def handlers(self) -> Handlers:
        return {"skip": self._skip, "undo": self._undo, "challenge": self._challenge}

    def turn(self) -> Talk[None]:
        if question := self.state.question:
            self.table.room.show(RoundBegun(len(self.state.played), self.state.played[-1].colour, COLOURS))
            yield from self._ask(question)
            return
        yield from self._arrange()
        if not self.state.over:
            yield from self._get_ready()
            yield from self._read()

    def _arrange(self) -> Talk[None]:
        table, settings, players = self.table, self.table.settings, self.state.players
        if not table.room.synthesiser and not table.room.shows_lists:
            yield table.remark("no_way_to_read")
            raise Goodbye
        if settings.classic and len(players) == 1 and not self.state.rounds:
            yield table.remark("classic_needs_two")
            raise Unplayable
        if self.state.arranged:
            first = self.state.arranged.player
        else:
            asks = len(players) > 1 and (settings.classic or not settings.own_list)
            first = (asks and (yield from ask_who(table, table.say("who_drew_last"), players))) or players[0]
        arranged = Arranged(first, settings.classic, 1 if settings.own_list else settings.rounds)
        if arranged != self.state.arranged:
            self.record(arranged)

    def _list(self, colour: str) -> tuple[str, ...]:
        settings, earlier = self.table.settings, self.state.lists
        if own := settings.own_list:
            return tuple(self.dice().sample(own, len(own))) if earlier else own  # there is no other list to read
        easy = self._easy if settings.difficulty == "easy" else ()
        return draw(self._deck, self.journal.heading.seed, earlier, colour, settings.list_length, easy)

    def _get_ready(self) -> Talk[None]:
        table, state, phrases = self.table, self.state, self.table.phrases
        render_ahead(table, [self._list(state.next_colour)])
        table.room.show(RoundBegun(len(state.played) + 1, state.next_colour, COLOURS))
        if len(state.played) > self._reviewed:
            self._reviewed = len(state.played)
            yield table.remark("scores", scores=table.score_line())
        sits_out = state.next_reader not in state.next_drawers
        fields = {"number": len(state.played) + 1, "colour": phrases.label(state.next_colour)}
        yield table.remark(
            "round_sitting_out" if sits_out else "round",
            wait=True,
            player=table.seating.name(state.next_reader),
            **fields,
        )
        if state.rounds and not state.rounds[-1].read:
            yield table.remark("new_words")
        elif not state.rounds:
            count = len(self._list(state.next_colour))
            yield table.remark("picto_begins_numbered" if table.settings.numbered else "picto_begins", words=count)
        choices = phrases.choices("ready", "not_ready", *["read_back"] * bool(state.played))
        while (reply := (yield from ask(table, table.say("ready"), choices, by_key=Meaning("ready")))) != Meaning(
            "ready"
        ):
            if reply == Meaning("read_back"):
                self._revealed.update(state.played[-1].words)
                yield from read_back(table, state.played[-1].words)
            else:
                yield from pause(table, table.say("paused"))

    def _read(self) -> Talk[None]:
        table, state = self.table, self.state
        words, drawers = self._list(state.next_colour), len(state.next_drawers)
        if len(words) < drawers:
            yield table.remark("list_too_short", words=len(words), players=drawers)
            raise Unplayable
        each = questions_each(len(state.players), drawers, len(words))
        self.record(Drawn(words, spread_boxes(len(words), drawers, each, self.dice())))
        whole = yield from read_list(table, words)
        self._dropouts = 0 if whole else self._dropouts + 1
        if 0 < self._dropouts <= MOST_DROPOUTS:
            yield table.remark("dropout")
            return
        self.record(Read())
        if not table.settings.own_list:
            render_ahead(table, map(self._list, COLOURS))  # the scores will decide which

    def _quiz(self) -> Quiz:
        table, words = self.table, self.state.played[-1].words
        if (words, table.commands) not in self._quizzes:
            also = [*table.commands.phrases, *table.phrases.choices("pass").phrases]
            quiz = Quiz(table.language, list(map(parse_entry, words)), self._entries, also)
            self._quizzes = {(words, table.commands): quiz}
            table.prepare(quiz.vocabulary)
        return self._quizzes[words, table.commands]

    def _ask(self, question: Question) -> Talk[None]:
        table, phrases = self.table, self.table.phrases
        player: str | None = question.player
        if (rang := bool(question.tries)) and self._ringer in self.state.may_ring:
            player = self._ringer
        elif rang:
            yield Say(
                phrases.line(
                    "bell_again" if self.state.may_ring[1:] else "bell_for",
                    box=question.box,
                    player=table.seating.name(self.state.may_ring[0]),
                )
            )
            yield Play(chimes.BELL_OPEN, wait=True)
            table.room.show(Asked(question.player, question.box, bell=True))
            player = self._ringer = yield from take_ring(table, self.state.may_ring)
        if player:
            line = phrases.line("you_rang" if rang else "question", player=table.seating.name(player), box=question.box)
            in_full = phrases.line("question_in_full", player=table.seating.name(player), box=question.box)
            yield Say(line, reveal=Asked(player, question.box, rang=rang), in_full=in_full, meanwhile=self._quiz)
            answer = yield from take_answer(table, self._quiz(), player, question.box, rang=rang)
            self.record(Tried(player, answer.result))
            self._ringer = None
            self.note_silence(answer.why == "no_answer" and not rang)
            table.room.show(Cleared())
            if answer.result == Result.RIGHT:
                yield Play(chimes.WIN)
            yield table.say("incorrect_kindly" if answer.why == "incorrect" and table.settings.young else answer.why)
            if rang and answer.result == Result.WRONG:
                yield table.remark("point_off")
        else:
            self.record(Closed())
            table.room.show(Cleared())
            yield table.remark("nobody_rang")
        if player and (self.state.question or question).box != question.box:
            yield from leave_gap(table, GAP)

    def _skip(self, _: Interrupted) -> Talk[None]:
        if not self.state.question:
            yield self.table.remark("not_now")
        elif not (yield from anyone_objects(self.table, self.table.say("skipping"))):
            self._ringer = None
            self.record(Closed())

    def _undo(self, _: Interrupted) -> Talk[None]:
        table, question = self.table, self.state.question
        latest = question if question and question.tries else self.state.last_question
        if not latest:
            yield table.remark("nothing_to_undo")
        elif self.state.played[-1].words[latest.box - 1] in self._revealed:
            yield table.remark("already_revealed")
        elif not (yield from anyone_objects(table, table.say("undoing"))):
            self._ringer = None
            self.record(Reopened())
            yield table.remark("undone")

    def _challenge(self, interruption: Interrupted) -> Talk[None]:
        """The word is revealed for the vote only once its question is closed (H14)."""
        table = self.table
        if (question := self.state.question) and question.tries:
            yield table.remark("challenge_waits")
            while (still := self.state.question) and still.box == question.box:
                yield from self._ask(still)
        if not (last := self.state.last_question):
            yield table.remark("nothing_to_challenge")
            return
        results = {attempt.player: attempt.result for attempt in last.tries}
        player = last.tries[0].player if len(results) == 1 else interruption.by
        if player not in results or (results[player] == Result.RIGHT and len(results) > 1):
            player = yield from ask_who(table, table.say("whose_answer"), results)
        if not player:
            return
        self._revealed.add(listed := self.state.played[-1].words[last.box - 1])
        word = parse_entry(listed).name
        text = table.phrases.text("was_it_right", box=last.box, word=word, player=table.seating.name(player))
        result = yield from vote(table, Say(Line("was_it_right", text, secret=True)))
        table.room.show(Cleared())
        was_right = results[player] == Result.RIGHT
        if result.ayes == result.noes or result.carried == was_right:
            yield table.remark("it_stands")
        else:
            self.record(Rejudged(player, Result.WRONG if was_right else Result.RIGHT))
            yield table.remark("now_wrong" if was_right else "now_right", player=table.seating.name(player))
            if len(results) > 1:  # the bell's points may have changed too
                yield table.remark("scores", scores=table.score_line())
