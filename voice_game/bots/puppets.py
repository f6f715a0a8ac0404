"""The demonstration's synthetic players. They follow the host as players do, and reach it only through the room."""

from voice_game.audio.clock import frames
from voice_game.audio.twin import Twin
from voice_game.events import Asked, Called, Event, Line, ListWord, Typed
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.loop.room import Room
from voice_game.speaking.synthesiser import Synthesiser
from voice_game.words.folding import fold

VOICES = ["f3", "m3", "f5", "m1"]  # espeak's variants
SPEED = 0.85
LEVEL = 0.5
THINKING = 0.7  # seconds


class Mouths:
    """Speaks or types for each player."""

    def __init__(self, room: Room, twin: Twin, synthesiser: Synthesiser | None, players: list[str]) -> None:
        self.players, self._room, self._twin = players, room, twin
        self._synthesiser = synthesiser if room.ear else None

    def say(self, seat: int, text: str, after: float = THINKING) -> float:
        """Starts `after` the host has finished. Returns when it will end, on the same count."""
        if not self._synthesiser:
            self._room.inbox.put(Typed(text, seat + 1, piped=True))
            return after
        clip = LEVEL * self._synthesiser.clip(text, SPEED, VOICES[seat])
        self._twin.speak(clip, after=frames(after))
        return after + len(clip) / frames(1)


class Puppets:
    def __init__(self, mouths: Mouths, phrases: Phrases) -> None:
        self._mouths, self._phrases = mouths, phrases
        self._script = phrases.language.table("demo")
        self._turn = 0
        self._latest = (0, "")  # who was first with the latest answer, and what it was
        self._drawings: dict[int, str] = {}
        self._rings = 0

    def _reply(self, seat: int, reply: str) -> None:
        self._mouths.say(seat, self._phrases.wordings(reply)[0])

    def show(self, event: Event) -> None:
        match event:
            case Line(phrase, text):
                self._answer_the_host(phrase, text)
            case Called(letter=letter):
                self._race(letter)
            case ListWord(box, word):
                self._drawings[box] = word
            case Asked(player, box, bell):
                self._recall(self._mouths.players.index(player), box, bell=bell)

    def _answer_the_host(self, phrase: str, text: str) -> None:
        players = self._mouths.players
        named = next((seat for seat, player in enumerate(players) if player in text), 0)
        if phrase in ("give_voice", "more_voice"):
            countdown = ", ".join(self._phrases.wordings("counting")[0].split())
            self._mouths.say(named, f"{countdown}, {self._phrases.wordings('shout')[0]}!", after=0.3)
        elif phrase in ("who_said", "say_your_name", "who_rang", "who_drew_last"):
            self._mouths.say(self._latest[0], players[self._latest[0]])
        elif phrase in ("you_were_first", "say_it_again"):
            self._mouths.say(named, self._latest[1])
        elif phrase in ("your_vote", "your_vote_again"):
            self._reply(named, "no")
        elif phrase in ("ready", "paused", "all_silent"):
            self._reply(0, "ready" if phrase == "ready" else "continue")

    def _race(self, letter: str) -> None:
        """A right answer; a wrong one and then a right one; a close race; silence; and a right answer for two cards."""
        word = next(word for word in self._script["answers"] if fold(word)[0] == letter.lower())
        self._turn += 1
        self._latest = ({1: 0, 2: 1, 3: 2}.get(self._turn, 0), word)
        if self._turn == 2:
            self._mouths.say(1, word, after=self._mouths.say(0, self._script["wrong_answer"]) + THINKING)
        elif self._turn != 4:
            self._mouths.say(self._latest[0], word)
        if self._turn == 3:
            self._mouths.say(1, word, after=THINKING + 0.3)

    def _recall(self, seat: int, box: int, *, bell: bool) -> None:
        """The second question is passed, and goes to a wrong ring and then a right one."""
        players = self._mouths.players
        if bell:
            self._rings += 1
            if self._rings <= 2:
                ringer = (seat + self._rings) % len(players)
                self._latest = (ringer, "")
                self._mouths.say(ringer, players[ringer])
            return
        self._turn += 1
        wrong = self._drawings[box % len(self._drawings) + 1]
        self._latest = (seat, {2: self._phrases.wordings("pass")[0], 3: wrong}.get(self._turn, self._drawings[box]))
        self._mouths.say(*self._latest)
