"""The loop's side of one Texto card: its referee, its times and its sounds. None of this is ever journalled."""

from collections import deque
from typing import Any, NamedTuple

from msgspec.structs import replace

from voice_game.audio.clock import RATE, frames
from voice_game.events import Heard, Typed
from voice_game.games.texto import Claim, Doubt
from voice_game.hearing.utterance import UNKNOWN_WORD, Utterance
from voice_game.host.dialogue.judges import Judge
from voice_game.host.dialogue.requests import KEY, Race, Reply
from voice_game.host.loop.keeper import Keeper
from voice_game.referee.choices import Meaning
from voice_game.referee.race import Referee
from voice_game.referee.ruling import Kind, Ruling
from voice_game.words.folding import fold
from voice_game.words.verdict import Fit, judge_heard

EAGER = frames(0.4)  # an answer may begin this long before the letter has quite ended
MOST_PASSED_OVER = 10
DOUBTS = {Kind.ASK_WORD: Doubt.WORD, Kind.VOTE: Doubt.UNKNOWN, Kind.TIE: Doubt.TIE}


class Offer(NamedTuple):
    """What a player said or typed, and what the referee made of it."""

    said: Utterance | Typed
    ruling: Ruling | None


class OpenCard(Judge):
    needs_speaker = False  # the referee says whose each answer is

    def __init__(self, race: Race, keeper: Keeper) -> None:
        self.race, self._keeper, self._room = race, keeper, keeper.room
        room, names, young = keeper.room, set(map(fold, keeper.seats.every_name)), keeper.settings.young
        self.referee = Referee(
            keeper.lexicon, room.recogniser, room.voices, *race.call, race.used, names, by_sound=young
        )
        self.time_left = None if race.seconds is None else frames(race.seconds)
        self.first_opened = self.opened = room.now
        self.passed_over: deque[Utterance | Typed] = deque(maxlen=MOST_PASSED_OVER)  # for a challenge
        self.offers: dict[Claim, Offer] = {}
        self.silent = True

    def heard(self, said: Utterance) -> Offer | None:
        self.silent = False
        if said.start < self.opened - EAGER:
            return None
        self.referee.locked_out = self._keeper.seats.voices_of(self._barred(said.start))
        return self._offer(said, self.referee.hear(said))

    def written(self, said: Typed) -> Offer:
        self.silent, self.referee.locked_out = False, self._barred(said.frame)
        return self._offer(said, self.referee.read(said.text, self._keeper.seats.with_key(said.key), said.frame))

    def fits(self, judged: Any) -> bool:
        return bool(judged and judged.ruling and judged.ruling.kind != Kind.VOTE)

    def outcome(self, reply: Reply) -> Reply | None:
        """What the conversation is to hear of a key or an offer, if anything."""
        if reply.meaning == KEY:
            self.silent, pressed = False, frames(reply.at)
            saw_the_card = pressed >= self.opened - self._room.way_back
            return reply if saw_the_card and reply.player and reply.player not in self._barred(pressed) else None
        (said, ruling), floor = reply.meaning, self.race.floor
        if not ruling:
            self._pass_over(said)
        if floor and (isinstance(said, Typed) or not ruling or ruling.onset >= frames(floor.at)):
            return self._after_key(said, ruling, floor)
        if ruling:
            return self._as_reply(said, ruling)
        fit = judge_heard(self._keeper.lexicon, *self.race.call, reply.words).fit if self.referee.by_sound else None
        return Reply(Meaning("wrong_letter")) if fit == Fit.WRONG_LETTER else None

    def claim(self, said: Utterance | Typed, ruling: Ruling) -> Claim:
        seats = self._keeper.seats
        player, could_be = seats.speaker(ruling.player, ruling.could_be)
        if isinstance(said, Typed) and len(seats.taken) > 1:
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
        self.offers[claim] = Offer(said, ruling)
        return claim

    def _as_reply(self, said: Utterance | Typed, first: Ruling) -> Reply:
        claims = [self.claim(said, ruling) for ruling in first.in_turn() if ruling.kind != Kind.REPEAT]
        return Reply(claims or Meaning("already_used"), at=first.onset / RATE)

    def _after_key(self, said: Utterance | Typed, ruling: Ruling | None, floor: Reply) -> Reply | None:
        """An answer that may be the key's player's is theirs, from the moment of the key."""
        reply = self._as_reply(said, ruling) if ruling else None
        if ruling and floor.player not in self.claim(said, ruling).could_be:
            return reply
        if reply and ruling and ruling.word and ruling.kind != Kind.REPEAT:
            first, *others = reply.meaning
            doubt = Doubt.UNKNOWN if ruling.kind == Kind.VOTE else Doubt.NONE
            theirs = replace(first, doubt=doubt, player=floor.player, seconds=self._seconds_to(frames(floor.at)))
            return floor._replace(meaning=[theirs, *others])
        has_finished = isinstance(said, Typed) and self._keeper.seats.with_key(said.key) == floor.player
        return floor._replace(meaning=Meaning("missed")) if has_finished else None

    def _pass_over(self, said: Utterance | Typed) -> None:
        language = self._room.phrases.language
        text = said.text if isinstance(said, Typed) else language.text(said.tokens).replace(UNKNOWN_WORD, "...")
        if text and not language.is_obscene(language.tokens(text)):
            self._room.show(Heard(text))
        self.passed_over.append(said)

    def _offer(self, said: Utterance | Typed, ruling: Ruling | None) -> Offer:
        if ruling and ruling.kind == Kind.VOTE and fold(ruling.word or "") in self.race.voted_down:
            ruling = ruling.otherwise
        return Offer(said, ruling)

    def _barred(self, frame: int) -> set[str]:
        """Those who are locked out, and during a head start all but its player."""
        waiting = set(self._keeper.seats.players) - {self.race.head_start} if self._is_early(frame) else set()
        return waiting | self.race.locked_out

    def _is_early(self, frame: int) -> bool:
        ends = self.first_opened + frames(self._keeper.settings.head_start_seconds)
        return bool(self.race.head_start) and frame < ends

    def _seconds_to(self, frame: int) -> float | None:
        """From the letter. A race that was opened again sets no time."""
        return round(max(0, frame - self.opened) / RATE, 3) if self.opened == self.first_opened else None
