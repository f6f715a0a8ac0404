"""Commands, at any prompt: answered in place, passed on to the conversation, or refused with a reason."""

from voice_game.audio.clock import frames
from voice_game.events import Notice
from voice_game.host.dialogue.commands import IN_PLACE, PUZZLING
from voice_game.host.dialogue.requests import Interrupted, Listen, Reply, remark
from voice_game.host.loop.announcer import Announcer
from voice_game.host.loop.inputs import Inputs
from voice_game.host.loop.keeper import Keeper
from voice_game.referee.choices import Meaning

STEPS = {"slower": {"speed": -0.15}, "faster": {"speed": 0.15}, "louder": {"volume": 0.3}, "quieter": {"volume": -0.3}}
KEEP_A_PAUSE = ("repeat", "help")  # "What?" is said in any talk, and the answer to both is how to go on
MOST_NAMED = 3  # replies, when the host says what can be said
MOST_PUZZLED = 2  # times a question, by speech: after that it is probably talk
REPLY_SLOT = frames(3)  # speech that begins this soon after a question is taken for a try at a reply
LONGEST_REPLY = 8  # words


class Obeyer:
    def __init__(self, keeper: Keeper, inputs: Inputs, announcer: Announcer) -> None:
        self._keeper, self._room, self._inputs, self._announcer = keeper, keeper.room, inputs, announcer
        self._puzzled: list[int] = []  # the latest times that it said so

    def obey(self, command: Reply, listen: Listen) -> Reply | None:
        """Gives back a reply if the command ends the wait, as it does a pause."""
        name = "pause" if command.meaning.name == "hang_on" else command.meaning.name
        if command.meaning == PUZZLING or name == "no_idea":
            self._puzzle(command, listen)
        elif name == "repeat" or (name == "continue" and not listen.racing and not listen.optional):
            self._announcer.repeat(wait=not listen.racing)
        elif name in IN_PLACE:
            self._say(self._answer_in_place(name), listen)
            return Reply(Meaning("continue")) if listen.paused and name not in KEEP_A_PAUSE else None
        elif name == "pause" and listen.paused:
            self._say("still_paused", listen)
        elif name in self._inputs.obeyed:
            interruption = Interrupted(command.meaning._replace(name=name), command.player)
            is_put_off = self._inputs.interrupt(interruption, racing=listen.racing)
            self._say("after_this_answer" if is_put_off else "is_answering", listen)
        elif name == "hint" and listen.paused:
            return Reply(Meaning("continue"))
        elif name != "continue":
            reason = "not_in_this_game" if self._keeper.is_playing else "no_game_now"
            self._say("no_hint_now" if name == "hint" else reason, listen)
        return None

    def _say(self, phrase: str, listen: Listen) -> None:
        """A race stays open under the host's answer."""
        scores, state = self._keeper.setup.score_line, self._keeper.state
        if state and state.cards_left:
            cards = self._room.phrases.counted("cards", state.cards_left)
            scores += " " + self._room.phrases.text("cards_left", cards=cards)
        fields = {"scores": scores, "replies": self._can_say(listen)}
        fields["player"] = self._keeper.seats.with_key(self._inputs.typists.floor) or ""
        self._announcer.say(remark(phrase, wait=not listen.racing, **fields))

    def _answer_in_place(self, command: str) -> str:
        """Gives back the phrase to say."""
        if command == "score":
            return "scores" if self._keeper.journal else "no_score"
        if command == "help":
            return "help_in_game" if self._keeper.journal else "help"
        if command == "unfair":
            return "tip_together"
        self._room.delivery.change(**STEPS[command])
        with self._keeper.storing():
            if self._keeper.stores:
                self._room.delivery.save(*STEPS[command])
        return "like_this"

    def _puzzle(self, said: Reply, listen: Listen) -> None:
        is_typed = said.device == "keyboard"
        if listen.optional:  # the host is waiting for nothing, and would only hold the game up
            if is_typed:
                self._room.show(Notice(self._room.phrases.label("not_understood")))
        elif is_typed or self._was_for_the_host(said, listen):
            self._puzzled = [*self._puzzled, self._room.now][-MOST_PUZZLED:]
            self._say("puzzled", listen)

    def _was_for_the_host(self, said: Reply, listen: Listen) -> bool:
        if sum(time >= self._inputs.asked_at for time in self._puzzled) == MOST_PUZZLED:
            return False
        if said.meaning == PUZZLING and said.is_sure:
            return True
        is_prompt = frames(said.at) < self._announcer.ended_at + REPLY_SLOT and len(said.words) <= LONGEST_REPLY
        return is_prompt and not listen.paused and not listen.countdown

    def _can_say(self, listen: Listen) -> str:
        phrases = self._room.phrases
        if listen.expects:
            return phrases.label(listen.expects)
        wordings = self._keeper.understanding.choices(listen).wordings
        offered = [texts[0] for meaning, texts in wordings.items() if listen.offers(meaning)][:MOST_NAMED]
        spare = (phrases.wordings(command)[0] for command in ("repeat", "stop")[len(offered) :])
        return phrases.one_of([*offered, *spare])
