"""The demonstration's synthetic players. They watch the events as a screen does, and speak into the simulated room."""

from voice_game.audio.clock import frames
from voice_game.audio.twin import Twin
from voice_game.events import Asked, Called, Event, Line, ListWord, Typed
from voice_game.host.loop.room import Room
from voice_game.speaking.synthesiser import Synthesiser
from voice_game.words.folding import initial

ESPEAK_VARIANTS = ["f3", "m3", "f5", "m1"]  # one for each seat
SPEED = 0.85
LEVEL = 0.5
THINKING = 0.7  # seconds before a reply


class Puppets:
    def __init__(self, room: Room, twin: Twin, synthesiser: Synthesiser) -> None:
        self._room, self._twin, self._synthesiser, self._phrases = room, twin, synthesiser, room.phrases
        self._script = room.phrases.language.table("demo")
        self._players: list[str] = self._script["players"]
        self._turn = 0  # counts Texto cards, or Picto questions
        self._latest = (0, "")  # the seat that was first with the latest answer, and what it said
        self._drawings: dict[int, str] = {}
        self._rings = 0

    def _say(self, seat: int, text: str, after: float = THINKING) -> float:
        """Speaks `after` seconds after the host, and gives the second when it ends. Types if the host cannot hear."""
        if not self._room.ear:
            self._room.inbox.put(Typed(text, seat + 1, piped=True))
            return after
        clip = LEVEL * self._synthesiser.clip(text, SPEED, ESPEAK_VARIANTS[seat])
        self._twin.speak(clip, after=frames(after))
        return after + len(clip) / frames(1)

    def _wording(self, reply: str) -> str:
        return self._phrases.wordings(reply)[0]

    def show(self, event: Event) -> None:
        match event:
            case Line(phrase, text):
                self._answer_the_host(phrase, text)
            case Called(letter=letter):
                self._race(letter)
            case ListWord(box, word):
                self._drawings[box] = word
            case Asked(player, bell=True):
                self._ring(self._players.index(player))
            case Asked(player, box):
                self._recall(self._players.index(player), box)

    def _answer_the_host(self, phrase: str, text: str) -> None:
        players = self._players
        named = next((seat for seat, player in enumerate(players) if player in text), 0)
        if phrase in ("give_voice", "more_voice"):
            countdown = ", ".join(self._wording("counting").split())
            self._say(named, f"{countdown}, {self._wording('shout')}!", after=0.3)
        elif phrase in ("who_said", "say_your_name", "who_rang", "who_drew_last"):
            self._say(self._latest[0], players[self._latest[0]])
        elif phrase in ("you_were_first", "say_it_again"):
            self._say(named, self._latest[1])
        elif phrase in ("your_vote", "your_vote_again"):
            self._say(named, self._wording("no"))
        elif phrase in ("ready", "paused", "all_silent"):
            self._say(0, self._wording("ready" if phrase == "ready" else "continue"))

    def _race(self, letter: str) -> None:
        word = next(word for word in self._script["answers"] if initial(word) == letter)
        self._turn += 1
        self._latest = ({2: 1, 3: 2}.get(self._turn, 0), word)
        if self._turn == 2:  # a wrong answer, and then a right one
            self._say(1, word, after=self._say(0, self._script["wrong_answer"]) + THINKING)
        elif self._turn == 3:  # a close race
            self._say(2, word)
            self._say(1, word, after=THINKING + 0.3)
        elif self._turn != 4:  # nobody answers the fourth card, so the fifth is worth two
            self._say(0, word)

    def _recall(self, seat: int, box: int) -> None:
        """Every answer is right, but for the second, a pass, and the third, from the first player to ring."""
        self._turn += 1
        wrong = self._drawings[box % len(self._drawings) + 1]
        self._latest = (seat, {2: self._wording("pass"), 3: wrong}.get(self._turn, self._drawings[box]))
        self._say(*self._latest)

    def _ring(self, asked: int) -> None:
        """The two players after the one who was asked each ring once, by calling their own name."""
        self._rings += 1
        if self._rings <= 2:
            ringer = (asked + self._rings) % len(self._players)
            self._latest = (ringer, "")
            self._say(ringer, self._players[ringer])
