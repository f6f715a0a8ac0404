"""Four players mash keys and buttons through whole games, and the link repeats their old messages."""

from random import Random

import pytest
from hands import ENTER, PageHands
from party import NAMES
from test_buttons import click_twice

from voice_game.events import Asked, Called, Typing
from voice_game.games.picto import Result, Tried
from voice_game.games.state import Commanded
from voice_game.games.texto import Ruled

SEATS = range(4)
MOST_MOVES = 400


class Mashers:
    """They go only by what is on show, and check each move against the journal."""

    def __init__(self, hands, seed):
        self.hands, self.party, self.dice = hands, hands.party, Random(seed)
        self.has_mouse = isinstance(hands, PageHands)
        self.sent, self.right_answers, self.commands = [], [], 0
        put = self.party.room.inbox._put
        self.party.room.inbox._put = lambda sent: (self.sent.append(sent), put(sent))

    @property
    def view(self):
        return self.hands.table.view

    def play(self):
        for _ in range(MOST_MOVES):
            if self.view.standings.final:
                return
            self._repeat_old_messages()
            if self.view.vote and self.view.vote.asked:
                self._vote()
            elif self.view.floor.key:
                self._answer(self.view.floor.key - 1)
            elif self.view.may_press:
                self._race()
            elif self.view.offered.replies:
                self._reply(self.view.offered.replies[0])
            else:
                self.hands.wait(0.5)
        raise AssertionError("the game does not end")

    def _repeat_old_messages(self):
        old = [each for each in self.sent if each.prompt != self.view.prompt.number and not isinstance(each, Typing)]
        if old and (self.view.floor.key or self.view.may_press or self.view.vote):
            before = len(self.party.journal.acts), self.view.floor
            for sent in old[-2:] + self.dice.sample(old, 1):
                self.party.room.inbox.queue.append(sent)
            self.hands.wait(0.15)
            assert (len(self.party.journal.acts), self.view.floor) == before

    def _race(self):
        if self.dice.random() < 0.15 and isinstance(self.view.scene, Called):
            self._command(self.dice.choice(["Skip", "Challenge"]))
            return
        self.hands.type(self.dice.choice(["", "q", "jk"]))
        self.hands.wait(2.1 if self.hands.azerty and self.hands.box else 0.1)  # until then an é would be their next
        may_press, seats = self.view.may_press, self.dice.sample(SEATS, len(SEATS))
        first = next(seat for seat in seats if seat + 1 in may_press)
        for seat in seats + self.dice.choices(SEATS, k=3):
            self.hands.press(seat, gap=self.dice.choice([0, 0.04]))
        self.hands.wait(0.5)
        assert self.view.floor.key == first + 1

    def _answer(self, seat):
        is_quiz, is_right = isinstance(self.view.scene, Asked), self.dice.random() < 0.55
        if is_quiz and self.dice.random() < 0.1:
            self._command("Challenge")
            return
        right = self.party.drawings[self.view.scene.box] if is_quiz else self.party.answer()
        word = right if is_right else "xylophone" if is_quiz else self.dice.choice(["zebra", f"{right[0]}ozzlebeast"])
        for character in word:
            self.hands.type(character)
            while self.dice.random() < 0.3:
                self.hands.press(self.dice.choice(SEATS), gap=0)
            if self.has_mouse and self.dice.random() < 0.08:
                click_twice(self.hands, self.dice.choice(["Repeat", "Skip", "Challenge", "Options", "Pause"]))
        assert self.view.floor.key == seat + 1
        self.hands.type(ENTER * self.dice.choice([1, 2]))
        if is_right:
            self.right_answers.append(NAMES[seat])
        elif self.view.vote and self.view.vote.asked and not is_quiz:
            self._vote(aye=False)
        assert self._winners() == self.right_answers

    def _winners(self):
        acts = self.party.journal.acts
        won = (act for act in acts if isinstance(act, Ruled) or (isinstance(act, Tried) and act.result == Result.RIGHT))
        return [act.player for act in won if act.player]

    def _vote(self, aye=None):
        """A made-up word is voted down, so that only right answers win."""
        aye = bool(self.party.state.pending) and self.dice.random() < 0.5 if aye is None else aye
        before, asked = dict(self.view.vote.ballots), self.view.vote.asked
        voter = self.dice.choice([asked, *(name for name in NAMES if name not in before)])
        if voter != asked:
            self.hands.press(NAMES.index(voter))
        seen = len(self.party.events)
        self._reply("yes" if aye else "no")
        shown = [event.ballots for event in self.party.events[seen:] if hasattr(event, "ballots")]
        assert shown == [before | {voter: aye}]

    def _command(self, name):
        self._reply(name.lower())
        self.commands += 1

    def _reply(self, text):
        if self.has_mouse:
            click_twice(self.hands, text[0].upper() + text[1:])
        else:
            self.hands.type(text + ENTER + ENTER)

    def check_commands(self):
        asked_for = [act for act in self.party.journal.acts if isinstance(act, Commanded) and not act.about]
        assert len(asked_for) <= self.commands


def mash(hands, game, seed):
    mashers = Mashers(hands, seed)
    hands.azerty = seed % 3 == 2
    hands.start(game, 4, seed=seed, cards=6, categories=("animal", "food", "city"), rounds=1, list_length=4)
    if hands.azerty:
        hands.type("&")
    mashers.play()
    mashers.check_commands()
    assert mashers.right_answers


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("game", ["texto", "picto"])
def test_at_the_terminal_no_right_answer_is_lost_and_no_act_lands_on_another_prompt(sit_down, game, seed):
    mash(sit_down("terminal"), game, seed)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "seed"), [("texto", 2), ("picto", 0)])
def test_on_the_page_no_right_answer_is_lost_and_no_act_lands_on_another_prompt(mouse, game, seed):
    mash(mouse, game, seed)
