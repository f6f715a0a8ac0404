"""Hearing a player call a printed card. The race opens as the call ends, so what is said after it is kept."""

from functools import lru_cache

from voice_game.audio.clock import frames
from voice_game.events import Typed
from voice_game.hearing.utterance import Utterance, Vocabulary
from voice_game.host.dialogue.commands import THINKING_ALOUD
from voice_game.host.dialogue.judges import Judge
from voice_game.host.dialogue.questions import never
from voice_game.host.dialogue.requests import REPLY_TIME, Announced, Listen, Reply
from voice_game.host.dialogue.understanding import Understanding
from voice_game.host.loop.keeper import Keeper
from voice_game.host.loop.listener import Listener
from voice_game.referee.calls import CallReader, HeardCall

OTHER_HALF = frames(2.5)  # how long one half of a call waits for the other
RUNS_ON = frames(0.2)  # a pause after a whole call that makes the rest an answer
FIRST_ANSWER = 1.5  # seconds that a doubt about the letter waits, so that the quickest player is not talked over
# "Hang on" is said to whoever shuffles, so it is a reply here, and is ignored.
FOR_A_CALL = Listen(tuple(THINKING_ALOUD), None, keys="text", offers=never, expects="a_call", racing=True)


class _HalfACall(Exception):
    """The category was heard, and no letter has followed."""


class CallJudge(Judge):
    needs_speaker = False

    def __init__(self, reader: CallReader, vocabulary: Vocabulary | None, category: str | None) -> None:
        """With the `category`, a letter alone will do."""
        self._reader, self.vocabulary, self._category = reader, vocabulary, category
        self.half: HeardCall | None = None
        self.ended = 0  # the latest speech that was a call, or half of one
        self.ran_on: list[Utterance] = []

    def part_that_counts(self, said: Utterance) -> Utterance:
        """A quick answer may have come before the call's speech was seen to end."""
        self.ran_on, words = [], said.words
        for at in range(2, len(words)):
            parts = self._reader.parts(tuple(word.text for word in words[:at]))
            is_whole = parts and parts.category and parts.letter and not self._reader.parts(said.tokens)
            if is_whole and words[at].start - words[at - 1].end >= RUNS_ON:
                cut = (words[at - 1].end + words[at].start) // 2
                self.ran_on = [said.part(cut, said.end)]
                return said.part(said.origin, cut)
        return said

    def heard(self, said: Utterance) -> Announced | HeardCall | None:
        if not (call := self._reader.heard(said.guesses)):
            return None
        earlier = self.half if said.start - self.ended < OTHER_HALF else None
        self.ended = said.end
        return self._put_together(call, earlier, aloud=True)

    def written(self, said: Typed) -> Announced | HeardCall | None:
        if not (parts := self._reader.parts(self._reader.language.tokens(said.text))):
            return None
        call = HeardCall(parts.category, tuple(parts.letter or ""), is_sure=True)
        if call.category and not call.letters:
            return Announced(call.category, (), aloud=False)
        return self._put_together(call, self.half, aloud=False)

    def _put_together(self, call: HeardCall, earlier: HeardCall | None, *, aloud: bool) -> Announced | HeardCall:
        category = call.category or (earlier and earlier.category) or self._category
        lettered = call if call.letters or not earlier or earlier.category else earlier
        is_sure = lettered.is_sure and bool(call.category and call.letters)  # halves may be strays of talk
        self.half = None if category and lettered.letters else call
        return Announced(category, lettered.letters, is_sure, aloud) if category and lettered.letters else call

    def fits(self, judged: object) -> bool:
        return isinstance(judged, Announced)

    def accepted(self, reply: Reply) -> Reply | None:
        return reply if isinstance(reply.meaning, Announced) else None


class _Overhearing(Judge):
    """Takes any speech, to be ruled on once the letter is known."""

    needs_speaker = False

    def __init__(self, vocabulary: Vocabulary | None) -> None:
        self.vocabulary = vocabulary

    def heard(self, said: Utterance) -> Utterance:
        return said

    def fits(self, judged: object) -> bool:
        return judged is not None


class TableCalls:
    def __init__(self, keeper: Keeper, listener: Listener) -> None:
        self._keeper, self._room, self._listener = keeper, keeper.room, listener
        self._for_these_seats = lru_cache(1)(self._make_reader)
        self._ended: int | None = None  # the latest call, until its race has been told
        self._said_since: list[Utterance] = []

    @property
    def vocabulary(self) -> Vocabulary | None:
        return self._for_these_seats(self._keeper.understanding)[1]

    def hear(self, of_the_race: Vocabulary | None) -> Announced:
        room, judge = self._room, CallJudge(*self._for_these_seats(self._keeper.understanding), None)

        def miss_the_letter() -> None:
            is_quiet = room.ear and room.ear.speaking_since is None
            if judge.half and judge.half.category and is_quiet and room.now - judge.ended > OTHER_HALF:
                raise _HalfACall

        try:  # speech that is no call is talk, but a typed line was meant for the host
            reply = self._listener.listen(FOR_A_CALL.but(racing=bool(room.ear)), judge, miss_the_letter)
        except _HalfACall:
            assert judge.half and judge.half.category
            self._ended, self._said_since = judge.ended, []
            return Announced(judge.half.category, ())
        assert reply
        announced: Announced = reply.meaning
        self._ended, self._said_since = judge.ended, judge.ran_on
        if len(announced.letters) > 1 and not self._said_since:
            waiting = Listen((), FIRST_ANSWER, exact=True, optional=True, at_once=True, racing=True)
            overheard = self._listener.listen(waiting, _Overhearing(of_the_race))
            self._said_since = [overheard.meaning] if overheard else []
        return announced

    def hear_letter(self, category: str) -> Announced | None:
        judge = CallJudge(*self._for_these_seats(self._keeper.understanding), category)
        reply = self._listener.listen(FOR_A_CALL.but(seconds=REPLY_TIME), judge)
        self._said_since += judge.ran_on
        return reply.meaning if reply and reply.meaning.letters else None

    def hand_over(self, of_the_race: Vocabulary | None) -> int | None:
        """To the race, once: it gets what was said since the call, and is given the frame at which that ended."""
        ear, ended, since = self._room.ear, self._ended, self._said_since
        self._ended, self._said_since = None, []
        self._listener.hear_first([ear.hear_again(said, of_the_race) or said for said in since if ear])
        return ended

    def _make_reader(self, understanding: Understanding) -> tuple[CallReader, Vocabulary | None]:
        phrases, lexicon = self._room.phrases, self._keeper.lexicon
        categories = {category: phrases.category_names(category) for category in lexicon.entries}
        reader = CallReader(lexicon, categories, phrases.letters, phrases.call_words, phrases.alike_letters)
        return reader, reader.vocabulary(understanding.commands.keywords) if self._room.ear else None
