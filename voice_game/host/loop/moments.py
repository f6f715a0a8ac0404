"""What the host makes of one line or recording at a given moment, by the same listener as in a game."""

from voice_game.audio.clock import RATE, Samples
from voice_game.audio.twin import Twin
from voice_game.events import Typed
from voice_game.games.texto import Call, Claim
from voice_game.hearing.levels import Levels
from voice_game.hearing.recogniser import Recogniser
from voice_game.host.catalogue import GAMES
from voice_game.host.choosing import MENU, after_a_game
from voice_game.host.dialogue.commands import PUZZLING, THINKING_ALOUD
from voice_game.host.dialogue.interruptions import PAUSED
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.dialogue.questions import YES_OR_NO
from voice_game.host.dialogue.requests import Answered, Listen, Race, Reply, Stuck
from voice_game.host.loop.announcer import Announcer
from voice_game.host.loop.holding import Holding
from voice_game.host.loop.inputs import Inputs
from voice_game.host.loop.keeper import Keeper
from voice_game.host.loop.listener import Listener
from voice_game.host.loop.obeying import Obeyer
from voice_game.host.loop.open_card import OpenCard
from voice_game.host.loop.racing import IN_A_RACE, vocabulary_of_a_race
from voice_game.host.loop.room import Room
from voice_game.host.picto.bell import listening_for_rings
from voice_game.host.picto.quiz import listening_for_the_word
from voice_game.host.players.joining import JOINING
from voice_game.host.players.seats import Seats
from voice_game.host.texto import TEXTO
from voice_game.referee.choices import Meaning
from voice_game.referee.quiz import Judgement
from voice_game.words.lexicon import Lexicon

MOMENTS = ("menu", "joining", "question", "race", "quiz", "bell", "paused", "over")
PLAYERS = ("Ana", "Ben")
RACE = Race(Call("animal", "Q"), None)
AFTER_SPEECH = 1.0  # seconds, for the last of it to be heard


class NotHolding(Holding):
    def sift(self, reply: Reply, listen: Listen) -> Reply | None:
        return None if reply.meaning == PUZZLING else reply


class Reporting(Obeyer):
    """A command ends the wait, instead of being obeyed."""

    def obey(self, command: Reply, listen: Listen) -> Reply:
        return command


class Moments:
    def __init__(self, lexicon: Lexicon, recogniser: Recogniser | None) -> None:
        self._phrases, seats = Phrases(lexicon.language), Seats()
        for player in PLAYERS:
            seats = seats.adding(player)
        room = Room(Twin(), self._phrases, None, recogniser)
        self.keeper = Keeper(room, lambda: (lexicon, []), seats=seats, stores=False)
        self._vocabulary = vocabulary_of_a_race(self.keeper) if recogniser else None

    def understand(self, moment: str, said: str | Samples) -> Reply | None:
        """Its meaning is a Meaning."""
        keeper, twin, voices = self.keeper, Twin(), self.keeper.room.voices
        voices.levels = Levels()  # each line is heard on its own
        room = keeper.room = Room(twin, self._phrases, None, keeper.room.recogniser, voices)
        if isinstance(said, str):
            room.inbox.put(Typed(said))
        else:
            twin.make(said)
        seconds = 0.1 if isinstance(said, str) else len(said) / RATE + AFTER_SPEECH
        inputs = Inputs(keeper)
        card = OpenCard(RACE, keeper, inputs.typists, None) if moment == "race" else None
        if card:
            card.vocabulary = self._vocabulary
        announcer = Announcer(keeper, inputs)
        listener = Listener(keeper, inputs, NotHolding(room, inputs, announcer), Reporting(keeper, inputs, announcer))
        reply = listener.listen(self._listen(moment).but(seconds=seconds, exact=True), card)
        meaning = reply and _named(reply, moment)
        return reply._replace(meaning=meaning) if reply and meaning else None

    def _listen(self, moment: str) -> Listen:
        words = tuple(self._phrases.practice_words)
        return {
            "menu": MENU,
            "joining": JOINING,
            "question": YES_OR_NO,
            "race": IN_A_RACE,
            "quiz": listening_for_the_word(words, 1),
            "bell": listening_for_rings(words, 1),
            "paused": PAUSED,
            "over": after_a_game(TEXTO),
        }[moment]


def _named(reply: Reply, moment: str) -> Meaning | None:
    """By what the host would do."""
    match reply.meaning:
        case Answered([Claim(word=word), *_]):
            return Meaning("answer", word)
        case Judgement.RIGHT | Judgement.WRONG:
            return Meaning("answer")
        case Stuck(name) | Meaning(name, _) if name in THINKING_ALOUD:
            return None if name == "no_idea" and moment != "race" else Meaning(THINKING_ALOUD[name])
        case Stuck(name):
            return Meaning(name)
        case Meaning("named", player):
            return Meaning("ring", player)
        case Meaning(name, _) if name in GAMES and moment in ("race", "over"):
            return Meaning("again" if name == TEXTO.name else "switch")
        case Meaning(name, detail) if name != "name" or detail:
            return Meaning(name, detail)
    return None
