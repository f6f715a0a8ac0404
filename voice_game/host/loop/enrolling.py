"""Taking a new player's voice print, from a calm countdown and a shout."""

from functools import lru_cache

from voice_game.audio.clock import RATE, frames
from voice_game.events import Cleared, Enrolling, Typed
from voice_game.hearing.prints import VoicePrint, voice_print
from voice_game.hearing.utterance import Utterance, Vocabulary
from voice_game.host.dialogue.judges import Judge
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.dialogue.requests import Listen, Reply, TakeVoice, say
from voice_game.host.loop.announcer import Announcer
from voice_game.host.loop.listener import Listener
from voice_game.host.loop.room import Room
from voice_game.referee.choices import Meaning, reply_vocabulary

FULL_VOICE = frames(3)  # about what the warm-up gives
ENOUGH_VOICE = frames(1.5)  # with less, the host asks once more
LEAST_VOICE = frames(1.0)
LONGEST_ENROLMENT = frames(15)
BEFORE_SHOUT, AFTER_SHOUT = 2.0, 0.4  # the seconds of silence that end the warm-up
WARM_UP = ("counting", "shout")


@lru_cache(2)
def _vocabulary(phrases: Phrases, replies: tuple[str, ...]) -> Vocabulary:
    """Without the commands' thousands of wordings, which would crowd out a quiet countdown."""
    return reply_vocabulary(phrases.choices(*WARM_UP), phrases.choices(*replies, "urgent"))


class Enrolment(Judge):
    needs_speaker = False

    def __init__(self, request: TakeVoice, room: Room) -> None:
        self._request, self._room = request, room
        self._warm_up = room.phrases.choices(*WARM_UP)
        self.vocabulary = _vocabulary(room.phrases, request.replies)
        self._expected = {word for words in self._warm_up.phrases for word in words}
        self._spoken: list[Utterance] = []
        self._shown = 0.0  # of the voice that is wanted

    def take(self, announcer: Announcer, listener: Listener) -> VoicePrint | Meaning | None:
        room, replies = self._room, self._request.replies
        last_word = room.phrases.language.tokens(room.phrases.wordings("shout")[0])[-1]
        first = Listen((*replies, *WARM_UP), by_key=Meaning(replies[-1]), offers=lambda reply: reply.name in replies)
        first = first.but(expects="a_countdown")
        room.show(Enrolling(self._request.name, 0))
        for asking in (self._request.question, say("more_voice")):
            listener.offer(first)
            announcer.say(asking, lambda: listener.get_ready(first, self))
            listen, end = first, room.now + LONGEST_ENROLMENT
            while room.now < end and (reply := listener.listen(listen, self, self._show_progress)):
                if isinstance(reply.meaning, Meaning):
                    room.show(Cleared())
                    return reply.meaning
                self._spoken.append(said := reply.meaning)
                seconds = AFTER_SHOUT if last_word in said.tokens else BEFORE_SHOUT
                listen = first.but(seconds=seconds, since=said.end / RATE, exact=True)
            if self._length >= ENOUGH_VOICE:
                break
        room.show(Cleared())
        return voice_print(room.voices.model, self._spoken) if self._length >= LEAST_VOICE else None

    def heard(self, said: Utterance) -> Utterance | None:
        """Faint speech is the room's talk, unless it is a quiet player's countdown."""
        return said if said.peak >= self._room.voices.levels.faint or self._expected & set(said.tokens) else None

    def written(self, said: Typed) -> Meaning:
        return Meaning(self._request.replies[-1])

    def fits(self, judged: object) -> bool:
        """Once the warm-up has begun, all that the player says is part of it."""
        if not isinstance(judged, Utterance):
            return False
        return bool(self._spoken or self._warm_up.heard(judged))

    def is_likely(self, judged: object) -> bool:
        return isinstance(judged, Utterance) and bool(self._expected & set(judged.tokens))

    def accepted(self, reply: Reply) -> Reply | None:
        """The warm-up's words are listed as replies only so that the recogniser expects them."""
        return None if reply.meaning in map(Meaning, WARM_UP) else reply

    @property
    def _length(self) -> int:
        return sum(said.end - said.start for said in self._spoken)

    def _show_progress(self) -> None:
        since = self._room.ear and self._room.ear.speaking_since
        done = round(min(1, (self._length + (self._room.now - since if since else 0)) / FULL_VOICE), 1)
        if done > self._shown:
            self._shown = done
            self._room.show(Enrolling(self._request.name, done))
