"""The judge of one Texto race. It has the card's referee, times and sounds, none of which is ever journalled."""

from collections import deque
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from voice_game.audio.clock import BLOCK, RATE, frames
from voice_game.events import Heard, Typed
from voice_game.games.texto import Claim, Doubt
from voice_game.hearing.utterance import UNKNOWN_WORD, Utterance
from voice_game.host.dialogue.judges import Judge
from voice_game.host.dialogue.requests import KEY, Answered, Buzzed, Race, Refused, Reply, Stuck
from voice_game.host.loop.keeper import Keeper
from voice_game.host.loop.typists import Typists
from voice_game.referee.choices import Meaning
from voice_game.referee.finding import is_own_name
from voice_game.referee.race import Referee
from voice_game.referee.recorder import Recorder
from voice_game.referee.ruling import Kind, Ruling, Why
from voice_game.words.folding import Tokens, fold
from voice_game.words.verdict import Fit, judge_heard, judge_written

EAGER = frames(0.4)  # an answer may begin this long before the letter has quite ended
TIME_TO_START = 2.0  # seconds, after a key or after being asked again
MOST_PASSED_OVER = 10
LONGEST_LETTER = 3  # words, as in "P for Peter"
DOUBTS = {Kind.ASK_WORD: Doubt.WORD, Kind.ASK_IF_ANSWER: Doubt.NAME, Kind.VOTE: Doubt.UNKNOWN, Kind.TIE: Doubt.TIE}


class RuledOn(NamedTuple):
    """What a player said or typed, and what the referee made of it."""

    said: Utterance | Typed
    ruling: Ruling | None
    refused: Refused | None = None  # why an answer that fits does not count


class OpenCard(Judge):
    needs_speaker = False  # the referee says whose each answer is

    def __init__(self, race: Race, keeper: Keeper, typists: Typists, recorder: Recorder | None) -> None:
        self._typists = typists
        self.race, self._keeper, self._room, self._recorder = race, keeper, keeper.room, recorder
        room, names, young = keeper.room, set(map(fold, keeper.seats.every_name)), keeper.settings.young
        self.referee = Referee(
            keeper.lexicon, room.recogniser, room.voices, *race.call, race.used, names, by_sound=young
        )
        self.time_left = None if race.seconds is None else frames(race.seconds)
        self.first_opened = self.opened = room.now
        self._head_start_ends = room.now + frames(keeper.settings.head_start_seconds)
        self.passed_over: deque[Utterance | Typed] = deque(maxlen=MOST_PASSED_OVER)  # for a challenge
        self.sources: dict[Claim, RuledOn] = {}
        self._explained: set[Refused] = set()

    @property
    def head_start_left(self) -> float:
        """In seconds. It goes below zero."""
        return (self._head_start_ends - self._room.now) / RATE

    @property
    def floor_may_speak(self) -> bool:
        """Whether the answer of whoever has the floor may still come by voice."""
        floor = self.race.floor
        uses_key = floor and self._keeper.seats[floor.player].uses_key
        return bool(self._room.ear and not uses_key and not self._typists.has_typed)

    def heard(self, said: Utterance) -> RuledOn | None:
        self.referee.locked_out = self._keeper.seats.voices_of(self._barred(said.start))
        ruling, reasons = self.referee.hear(said), {refusal.why for refusal in self.referee.refusals}
        if said.start < self.opened - EAGER:
            return RuledOn(said, None, Refused("too_early")) if ruling and ruling.kind != Kind.VOTE else None
        if not ruling and Why.LOCKED_OUT in reasons:
            return RuledOn(said, None, self._why_barred(said.start))
        if not ruling and reasons == {Why.PLAYERS_NAME}:
            return RuledOn(said, None, Refused("own_name"))
        return self._ruled_on(said, ruling)

    def written(self, said: Typed) -> RuledOn:
        player = self._keeper.seats.with_key(said.key)
        if player in self._barred(self._room.now):
            return RuledOn(said, None, self._why_barred(self._room.now))
        is_too_early = player in self._barred(said.frame) or (said.key and said.frame < self.opened - EAGER)
        if is_too_early and not (self.race.floor and self.race.floor.player == player):
            return RuledOn(said, None, Refused("key_too_early"))
        if ruling := self.referee.read(said.text, player, said.frame):
            return self._ruled_on(said, ruling)
        fit, sense = judge_written(self._keeper.lexicon, *self.race.call, said.text)
        is_a_player = fit == Fit.FITS and sense and is_own_name(sense, self.referee.names)
        return RuledOn(said, None, Refused("own_name") if is_a_player else None)

    def fits(self, judged: Any) -> bool:
        return bool(judged and judged.ruling and judged.ruling.kind != Kind.VOTE)

    def was_a_request(self, said: Utterance) -> None:
        if said in self.passed_over:
            self.passed_over.remove(said)

    def accepted(self, reply: Reply) -> Reply | None:
        outcome: Buzzed | Answered | Refused | Stuck | None
        if reply.meaning == KEY:
            outcome = self._after_key_press(reply)
        elif isinstance(reply.meaning, Meaning):
            outcome = Stuck(reply.meaning.name, reply.player)
        else:
            outcome = self._after_answer(reply)
        return reply._replace(meaning=outcome) if outcome else None

    def obeyed(self, command: Reply) -> Reply | None:
        """One who took the floor only to type "score" gives it back, and is not locked out."""
        floor = self.race.floor
        if floor and command.device == "keyboard" and command.player == floor.player and not self._typists.draft:
            return command._replace(meaning=Stuck(command.meaning.name, command.player))
        return None

    def spend(self, time: int) -> None:
        self.time_left = self.time_left and max(1, self.time_left - time)

    def record(self, ruling: Ruling | None) -> None:
        """For `--record`."""
        room = self._room
        if self._recorder and room.tape and room.now > self.opened:
            opened = min(self.opened, ruling.onset - EAGER) if ruling else self.opened  # an eager answer, whole
            blocks = list(room.tape)[-((room.now - opened) // BLOCK) :]
            with self._keeper.storing():
                self._recorder.keep(np.concatenate(blocks), self.referee, room.phrases.language.code, ruling)

    def claim(self, said: Utterance | Typed, ruling: Ruling) -> Claim:
        seats = self._keeper.seats
        player, could_be = seats.speaker(ruling.player, ruling.could_be)
        if isinstance(said, Typed):
            player, could_be = seats.typist(said.key)
        claim = Claim(
            DOUBTS.get(ruling.kind, Doubt.NONE),
            seats.owner(ruling.player) if ruling.kind == Kind.ASK_WORD else player,
            tuple(sorted(could_be)),
            ruling.word or "",
            fold(ruling.entry.name if ruling.entry else ruling.word or ""),
            self._seconds_to(ruling.onset),
            ruling.lead and round(1000 * ruling.lead / RATE),
            self._is_early(ruling.onset),
        )
        self.sources[claim] = RuledOn(said, ruling)
        return claim

    def _after_key_press(self, reply: Reply) -> Buzzed | Refused | None:
        floor, pressed = self.race.floor, frames(reply.at)
        if not reply.player or (floor and floor.player == reply.player):
            return None
        if pressed < self.opened - self._room.way_back:  # before the card was shown
            refused = Refused("key_too_early")
        elif reply.player in self._barred(pressed):
            refused = self._why_barred(pressed)
        else:
            return Buzzed(reply.player, reply.at)
        return None if floor else self._explain(refused)  # whoever has the floor would take the reason as theirs

    def _after_answer(self, reply: Reply) -> Answered | Refused | None:
        (said, ruling, refused), floor = reply.meaning, self.race.floor
        if not ruling:
            self._pass_over(said, is_shown=not refused)
        elif isinstance(said, Utterance):
            self.record(ruling)
        # Speech that began before the key beats it.
        if floor and not (ruling and isinstance(said, Utterance) and ruling.onset < frames(floor.at)):
            return self._on_the_floor(reply, floor)
        if ruling:
            claims = self._claims(said, ruling)
            return Answered(claims) if claims else Refused("already_used")
        if refused:
            return self._explain(refused)
        if self._keeper.settings.own_cards and self._is_a_call(reply.words):
            return self._explain(Refused("card_still_open"))
        return self._kind_word(reply.words)

    def _is_a_call(self, words: Tokens) -> bool:
        """Of the table's next printed card. Another letter alone proves nothing, since letters are easily misheard."""
        phrases, others = self._room.phrases, set(self._keeper.lexicon.entries) - {self.race.call.category}
        names = (phrases.language.tokens(name) for category in others for name in phrases.category_names(category))
        return any(words[: len(name)] == name and len(words) <= len(name) + LONGEST_LETTER for name in names)

    def _kind_word(self, words: Tokens) -> Refused | None:
        return Refused("wrong_letter") if self.referee.by_sound and self._fit(words) == Fit.WRONG_LETTER else None

    def _fit(self, words: Tokens) -> Fit:
        return judge_heard(self._keeper.lexicon, *self.race.call, words).fit

    def _explain(self, refused: Refused) -> Refused | None:
        """Each reason is given once a card."""
        is_news = refused not in self._explained
        self._explained.add(refused)
        return refused if is_news else None

    def _why_barred(self, frame: int) -> Refused:
        return Refused("not_your_time" if self._is_early(frame) else "still_out")

    def _on_the_floor(self, reply: Reply, key: Buzzed) -> Answered | Refused | None:
        said, ruling, refused = reply.meaning
        if not ruling:  # speech may be somebody thinking aloud, but a typed line is their whole answer
            is_theirs = isinstance(said, Typed) and self._keeper.seats.typist(said.key).player == key.player
            return (refused or self._kind_word(reply.words) or Refused("no_word")) if is_theirs else None
        if not (claims := self._claims(said, ruling)):
            return Refused("already_used")
        first, follows_key = claims[0], ruling.onset < frames(self.race.floor_since + TIME_TO_START)
        may_be_theirs = isinstance(said, Utterance) and self.floor_may_speak and key.player in first.could_be
        if first.player != key.player and not may_be_theirs:
            return Answered(claims, waits_for_key=True)
        if not follows_key:  # then the key says nothing of whose voice it was, or of how quick they were
            return Answered(claims)
        if not first.word:
            return None
        doubt = Doubt.UNKNOWN if first.doubt == Doubt.UNKNOWN else Doubt.NONE
        seconds = self._seconds_to(frames(self.race.floor_since))
        return Answered([replace(first, doubt=doubt, player=key.player, seconds=seconds), *claims[1:]])

    def _claims(self, said: Utterance | Typed, first: Ruling) -> list[Claim]:
        return [self.claim(said, ruling) for ruling in first.in_turn() if ruling.kind != Kind.REPEAT]

    def _pass_over(self, said: Utterance | Typed, *, is_shown: bool) -> None:
        """A word that came too early, or from one who is out, is not shown: the others could copy it."""
        language = self._room.phrases.language
        text = said.text if isinstance(said, Typed) else language.text(said.tokens).replace(UNKNOWN_WORD, "...")
        if is_shown and text and self._room.phrases.decent(text) == text:
            self._room.show(Heard(text))
        self.passed_over.append(said)

    def _ruled_on(self, said: Utterance | Typed, ruling: Ruling | None) -> RuledOn:
        if ruling and ruling.kind == Kind.VOTE and fold(ruling.word or "") in self.race.voted_down:
            ruling = ruling.otherwise
        return RuledOn(said, ruling)

    def _barred(self, frame: int) -> set[str]:
        """Those who are locked out, and during a head start all but its player."""
        waiting = set(self._keeper.seats.players) - {self.race.head_start} if self._is_early(frame) else set()
        return waiting | self.race.locked_out

    def _is_early(self, frame: int) -> bool:
        return bool(self.race.head_start) and (self.race.is_own or frame < self._head_start_ends)

    def _seconds_to(self, frame: int) -> float | None:
        """From the letter. An answer that began before it sets no time, and nor does a race that was opened again."""
        is_timed = self.opened == self.first_opened < frame
        return round((frame - self.opened) / RATE, 3) if is_timed else None
