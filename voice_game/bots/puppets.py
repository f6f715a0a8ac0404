"""The demonstration's synthetic players. They follow the host as players do, and reach it only through the room."""

from voice_game.audio.clock import frames
from voice_game.audio.twin import Twin
from voice_game.events import Asked, Called, Event, Line, ListWord, Typed
from voice_game.host.loop.room import Room
from voice_game.speaking.synthesiser import Synthesiser
from voice_game.words.folding import initial

VOICES = ["f3", "m3", "f5", "m1"]  # espeak's variants
SPEED = 0.85
LEVEL = 0.5
THINKING = 0.7  # seconds


class Puppets:
    def __init__(self, room: Room, twin: Twin, synthesiser: Synthesiser) -> None:
        self._room, self._twin, self._synthesiser, self._phrases = room, twin, synthesiser, room.phrases
        self._script = room.phrases.language.table("demo")
        self._players: list[str] = self._script["players"]
        self._turn = 0
        self._latest = (0, "")  # who was first with the latest answer, and what it was
        self._drawings: dict[int, str] = {}
        self._rings = 0

    def _say(self, seat: int, text: str, after: float = THINKING) -> float:
        """Starts `after` the host has finished, and returns when it will end. If the host cannot hear, it is typed."""
        if not self._room.ear:
            self._room.inbox.put(Typed(text, seat + 1, piped=True))
            return after
        clip = LEVEL * self._synthesiser.clip(text, SPEED, VOICES[seat])
        self._twin.speak(clip, after=frames(after))
        return after + len(clip) / frames(1)

    def _reply(self, seat: int, reply: str) -> None:
        self._say(seat, self._phrases.wordings(reply)[0])

    def show(self, event: Event) -> None:
        match event:
            case Line(phrase, text):
                self._answer_the_host(phrase, text)
            case Called(letter=letter):
                self._race(letter)
            case ListWord(box, word):
                self._drawings[box] = word
            case Asked(player, box, bell):
                self._recall(self._players.index(player), box, bell=bell)

    def _answer_the_host(self, phrase: str, text: str) -> None:
        players = self._players
        named = next((seat for seat, player in enumerate(players) if player in text), 0)
        if phrase in ("give_voice", "more_voice"):
            countdown = ", ".join(self._phrases.wordings("counting")[0].split())
            self._say(named, f"{countdown}, {self._phrases.wordings('shout')[0]}!", after=0.3)
        elif phrase in ("who_said", "say_your_name", "who_rang", "who_drew_last"):
            self._say(self._latest[0], players[self._latest[0]])
        elif phrase in ("you_were_first", "say_it_again"):
            self._say(named, self._latest[1])
        elif phrase in ("your_vote", "your_vote_again"):
            self._reply(named, "no")
        elif phrase in ("ready", "paused", "all_silent"):
            self._reply(0, "ready" if phrase == "ready" else "continue")

    def _race(self, letter: str) -> None:
        """A right answer; a wrong one and then a right one; a close race; silence; and a right answer for two cards."""
        word = next(word for word in self._script["answers"] if initial(word) == letter)
        self._turn += 1
        self._latest = ({1: 0, 2: 1, 3: 2}.get(self._turn, 0), word)
        if self._turn == 2:
            self._say(1, word, after=self._say(0, self._script["wrong_answer"]) + THINKING)
        elif self._turn != 4:
            self._say(self._latest[0], word)
        if self._turn == 3:
            self._say(1, word, after=THINKING + 0.3)

    def _recall(self, seat: int, box: int, *, bell: bool) -> None:
        """The second question is passed, and goes to a wrong ring and then a right one."""
        players = self._players
        if bell:
            self._rings += 1
            if self._rings <= 2:
                ringer = (seat + self._rings) % len(players)
                self._latest = (ringer, "")
                self._say(ringer, players[ringer])
            return
        self._turn += 1
        wrong = self._drawings[box % len(self._drawings) + 1]
        self._latest = (seat, {2: self._phrases.wordings("pass")[0], 3: wrong}.get(self._turn, self._drawings[box]))
        self._say(*self._latest)
