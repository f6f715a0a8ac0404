"""Holding a conversation with a list of replies, and no audio, file or thread."""

from random import Random

from voice_game.games.settings import Settings
from voice_game.games.standings import standings
from voice_game.games.state import Joined
from voice_game.host.dialogue.commands import Commands
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.dialogue.requests import Get, HearAgain, Listen, Race, Record, Reply, Say
from voice_game.host.dialogue.setup import Setup
from voice_game.host.players.seats import Seats
from voice_game.referee.choices import Meaning


def reply(meaning, player=None, detail=""):
    """A string is the name of a set reply."""
    meant = Meaning(meaning, detail) if type(meaning) is str else meaning
    return Reply(meant, player, frozenset([player] if player else ()))


class Conversation:
    def __init__(self, game, lexicon, *acts, players=("Ana", "Ben"), **settings):
        self.state, self.said, seats = game.start, [], Seats()
        for player in players:
            seats = seats.adding(player)
        for act in (*map(Joined, players), *acts):
            self.state = self.state.after(act)
        phrases, kit = Phrases(lexicon.language), game.make_kit(lexicon, bool)
        commands = Commands(phrases, {})
        self.setup = Setup(
            phrases, lexicon, commands, seats, Settings(**settings), kit=kit, standings=standings(self.state)
        )

    def hold(self, conversation, *replies):
        """One reply for each time that it listens, where None is silence. Gives the phrases that were said."""
        talk, replies, result = conversation(self.state, self.setup), list(replies), None
        while True:
            try:
                request = talk.send(result)
            except StopIteration:
                assert not replies, f"it did not listen for {replies}"
                return self.said
            result = self._perform(request, replies)

    def _perform(self, request, replies):
        match request:
            case Say(phrase):
                self.said.append(phrase)
            case Listen():
                given = replies.pop(0)
                assert not given or request.accept(given), f"{given} is not accepted after {self.said[-1]}"
                return given
            case Race() | HearAgain():
                return replies.pop(0)
            case Record(act):
                self.state = self.state.after(act)
                return self.state
            case Get():
                return {
                    Get.STATE: self.state,
                    Get.SETUP: self.setup,
                    Get.DICE: Random(0),
                    Get.TIME: 0,
                    Get.MISSES: [],
                    Get.EARLIER: [],
                    Get.LAST_HEARD: 0,
                }[request]
        return None
