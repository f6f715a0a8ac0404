"""Hosting Texto: the order of a turn, and what each command does to it."""

from voice_game.events import Cleared
from voice_game.games.seats import winners
from voice_game.games.texto import Amended, Card, Dealt, Flipped, Reason, Ruled, Texto, Undone
from voice_game.games.texto_calls import Calls
from voice_game.games.texto_deck import Supply, deal, stack
from voice_game.hearing.utterance import Utterance
from voice_game.host.asking import anyone_objects, ask, leave_gap
from voice_game.host.game import GameHost, Unplayable
from voice_game.host.interruptions import Handlers
from voice_game.host.requests import Interrupted, Play, Say, Talk
from voice_game.host.table import Table
from voice_game.host.texto_calling import announce_fastest, announce_no_win, announce_win, ask_for_call, make_call
from voice_game.host.texto_disputes import correct_player, dispute_accepted, find_missed, stand_up_for
from voice_game.host.texto_race import OpenCard
from voice_game.referee.ruling import Kind
from voice_game.speaking import chimes
from voice_game.storage.journal import Journal
from voice_game.words.folding import fold
from voice_game.words.lexicon import CATEGORIES

GAP = 0.3  # seconds after a ruling, for a challenge to begin; one that begins later is heard over the call
LEAD_IS_NEWS = 4  # cards


class TextoHost(GameHost[Texto]):
    counts = "cards"

    def __init__(self, table: Table, journal: Journal[Texto]) -> None:
        super().__init__(table, journal)
        self._calls = Calls(table.words(), table.can_hear)
        self._stale = True  # the top card may have been heard, so it is dealt again (H10)
        self._open: OpenCard | None = None
        self._last: OpenCard | None = None
        self._leader: str | None = None
        self._head_start: str | None = None  # as last announced
        self._doubted_microphone = False
        self._undisputed: OpenCard | None = None

    def handlers(self) -> Handlers:
        return {
            "skip": self._skip,
            "undo": self._undo,
            "challenge": self._challenge,
            "that_was": self._that_was,
            "wrong_card": self._wrong_card,
        }

    @property
    def _used(self) -> set[str]:
        return self.state.used if self.table.settings.repeats == "refused" else set()

    def _supply(self, categories: tuple[str, ...]) -> Supply:
        settings = self.table.settings
        known = [category for category in categories if category in self.table.words().entries]
        return self._calls.supply(known, settings.difficulty, repeats=settings.repeats == "allowed")

    def _deal(self, cards: int) -> tuple[Card, ...]:
        """A saved game goes on with the shipped categories if its own are gone."""
        if self.table.stacked:
            return stack(self.table.stacked[1 - cards :], self.dice())
        supply = self._supply(self.table.settings.categories) or self._supply(CATEGORIES)
        made = [turn.call for turn in self.state.turns]
        if len(self.state.deck) > 1:
            made.append(self.state.call)
        return deal(supply, cards, self.dice(), made)

    def _deal_afresh(self) -> Talk[None]:
        table, first_deal = self.table, not self.state.deck
        cards = len(self.state.deck)
        if not self.state.turns:
            supply = self._supply(table.settings.categories or CATEGORIES)
            if not supply:
                yield table.remark("no_calls")
                raise Unplayable
            cards = min(table.settings.cards, sum(supply.values()) + 1)
        self.record(Dealt(self._deal(cards)))
        replaced, self._stale, self._open = self._open, False, None
        if first_deal:
            phrase = "texto_begins" if table.room.ear else "texto_begins_typed"
            line = table.phrases.line(phrase, turns=table.phrases.counted("cards", cards - 1))
            yield Say(line, meanwhile=table.race_vocabulary)
        elif replaced:
            yield table.remark("new_card")
        if table.settings.head_start != self._head_start:
            self._head_start = table.settings.head_start
            if self._head_start:
                yield table.remark(
                    "head_start",
                    player=table.seating.name(self._head_start),
                    seconds=round(table.settings.head_start_seconds),
                )

    def turn(self) -> Talk[None]:
        if self._open and self._open.unsettled and (ruled := (yield from self._open.settle(self._open.unsettled))):
            yield from self._rule(ruled)  # a pause in the middle of "Who said that?" costs nobody their card
            return
        if self._stale:
            yield from self._deal_afresh()
        self._stale = True
        if self.table.settings.own_cards and not self.state.own_call:
            self.record(Flipped((yield from ask_for_call(self.table))))
        yield from make_call(self.table, self.state, opening=self._open is None)
        self._open = self._open or OpenCard(self.table, self.state.call, self._used)
        ruled = yield from self._open.race(lambda: make_call(self.table, self.state, opening=False))
        self.note_silence(self._open.silent)
        yield from self._rule(ruled)

    def _rule(self, ruled: Ruled) -> Talk[None]:
        call, stake = self.state.call, self.state.stake
        self.record(ruled)
        undisputed, self._undisputed = self._undisputed, self._open
        self._last, self._open, self._stale = self._open, None, False
        yield Play(chimes.WIN if ruled.player else chimes.TIE if ruled.word else chimes.TIME_UP)
        self._learn_from(undisputed)
        self.table.room.show(Cleared())
        if ruled.player:
            ruling = self._last.winning.ruling if self._last and self._last.winning else None
            yield from announce_win(self.table, ruled, stake, ruling.lead if ruling else None)
        else:
            avoid = self.state.used | set(map(fold, self.table.seating.players))
            yield from announce_no_win(self.table, ruled.reason, self._calls.example(call, avoid, self.dice()))
        if (
            ruled.reason == Reason.TIMEOUT
            and self._last
            and self._last.silent
            and self.table.room.ear
            and not self._doubted_microphone
        ):
            self._doubted_microphone = True
            yield self.table.remark("heard_nothing")
        yield from self._tell_the_news()
        if not self.state.over:
            yield from leave_gap(self.table, GAP)

    def _tell_the_news(self) -> Talk[None]:
        scores = {player: self.state.scores[player] for player in self.state.players}
        leader, *level = winners(scores)
        if (
            len(scores) > 1
            and not level
            and leader != self._leader
            and scores[leader] >= LEAD_IS_NEWS
            and not self.state.over
        ):
            self._leader = leader
            yield self.table.remark(
                "new_leader",
                player=self.table.seating.name(leader),
                cards=self.table.phrases.counted("cards", scores[leader]),
            )

    def _learn_from(self, card: OpenCard | None) -> None:
        """Only from a win by voice alone that had no rival."""
        ruling, said = card.winning if card and card.winning else (None, None)
        if (
            ruling
            and ruling.kind == Kind.WIN
            and ruling.player
            and isinstance(said, Utterance)
            and not ruling.otherwise
        ):
            self.table.seating.voices.learn([ruling.player], ruling.attempt or said)

    def _keep_card(self, phrase: str) -> Talk[None]:
        """A command that changes nothing must not be a way to be rid of a hard call."""
        self._stale = self._stale and not self._open
        yield self.table.remark(phrase)

    def _skip(self, _: Interrupted) -> Talk[None]:
        table, began = self.table, self.table.now
        if not self._open:
            yield table.remark("not_now")
        elif (yield from anyone_objects(table, table.say("skipping"))):
            self._stale = False
            self._open.spend(table.now - began)
        else:
            yield from self._rule(Ruled(Reason.SKIPPED))

    def _undo(self, _: Interrupted) -> Talk[None]:
        table = self.table
        if not self.state.turns:
            yield from self._keep_card("nothing_to_undo")
        elif not (yield from anyone_objects(table, table.say("undoing"))):
            self.record(Undone(self._deal(len(self.state.deck) + 1)))
            self._stale, self._open, self._last, self._undisputed = False, None, None, None
            yield table.remark("undone")

    def _wrong_card(self, _: Interrupted) -> Talk[None]:
        if not self.table.settings.own_cards:
            yield from self._keep_card("not_now")

    def _challenge(self, interruption: Interrupted) -> Talk[None]:
        table, last = self.table, self.state.turns[-1].ruled if self.state.turns else None
        self._undisputed = None
        cards = [card for card in (self._open, self._last) if card and card.passed_over]
        accepted = last.word if last and last.player else None
        if accepted and cards:
            choices = table.phrases.choices("missed_word") | table.phrases.choices_of("accepted_word", {"": [accepted]})
            reply = yield from ask(table, table.say("challenge_which", word=accepted), choices)
            if not reply:
                return
            accepted = None if reply.name == "missed_word" else accepted
        if accepted:
            yield from self._amend((yield from dispute_accepted(table, self.state, self._last)))
        elif not cards or not (missed := (yield from find_missed(table, cards, interruption.by))):
            yield from self._keep_card("nothing_to_challenge")
        elif missed.card is not self._open:
            yield from self._amend((yield from stand_up_for(table, missed, self._used - {last and last.answer})))
        elif ruled := (yield from stand_up_for(table, missed, self._used)):
            yield from self._rule(ruled)

    def _that_was(self, interruption: Interrupted) -> Talk[None]:
        last, player = self.state.turns[-1].ruled if self.state.turns else None, interruption.command.detail
        if not last or last.reason not in (Reason.WON, Reason.TIE) or last.player == player:
            yield from self._keep_card("nothing_to_correct")
        elif player in self.state.players:
            self._undisputed = None
            yield from self._amend((yield from correct_player(self.table, last, player)))

    def _amend(self, ruled: Ruled | None) -> Talk[None]:
        if ruled:
            self.record(Amended(ruled))
            if self._last:
                self._last.passed_over = []
            name = self.table.seating.name(ruled.player or "")
            yield self.table.remark("goes_to" if ruled.player else "nobody_takes_it", player=name)

    def afterword(self) -> Talk[None]:
        yield from announce_fastest(self.table, self.state)
