"""One Texto race: utterances in, the first thing that the host should do out (H3 to H7).

Speech is cut into attempts. Each is read for a fitting word, then for its voice. The earliest that counts is ruled on.
"""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property

from voice_game.audio.clock import frames
from voice_game.hearing.recogniser import Recogniser
from voice_game.hearing.utterance import UNKNOWN_WORD, Utterance, Vocabulary
from voice_game.hearing.voices import Match, Voices
from voice_game.referee.attempts import cut_at_pauses, joined
from voice_game.referee.readings import Answer, Reader, Reading
from voice_game.referee.ruling import Kind, Ruling
from voice_game.words.folding import fold, key
from voice_game.words.lexicon import Lexicon

# Logarithms of odds.
DOUBTFUL = -1.0  # a word this near to clear is asked for again
TWO_VOICES = 1.5
TWO_VOICES_IF_GARBLED = -0.5  # a fitting word that is unclear or starts late is itself a sign of two
CLEAR_WORD = 2.0  # an unknown word's score ahead of the next guess

PROMPT = frames(0.1)  # a word that starts this soon after the sound did is the first voice's
DEAD_HEAT = frames(0.03)
SAME_BREATH = frames(0.6)  # speech with shorter gaps is one sentence, or one name
STILL_FIRST = frames(1.5)  # how long an unclear attempt keeps its place ahead of a clear one
LONGEST_SHOUT = frames(1.2)
REMEMBERED = 8  # attempts


@dataclass
class Race:
    lexicon: Lexicon
    recogniser: Recogniser
    voices: Voices
    category: str
    letter: str
    used: Collection[str] = ()  # the folded names of entries that may not be given again
    names: Collection[str] = ()  # the players', folded: they are not answers (H4)
    locked_out: set[str] = field(default_factory=set)  # players whose answers do not count just now
    by_sound: bool = False  # a word that starts with the letter's sound fits (H22)
    vocabulary: Vocabulary | None = field(default=None, init=False)  # of the last utterance, for a recording
    _passed: deque[Utterance] = field(default_factory=lambda: deque(maxlen=REMEMBERED), init=False, repr=False)
    _asked: Ruling | None = field(default=None, init=False, repr=False)

    @cached_property
    def _reader(self) -> Reader:
        return Reader(self.lexicon, self.category, self.letter, self.names, self.by_sound)

    def hear(self, utterance: Utterance) -> Ruling | None:
        self.vocabulary = utterance.vocabulary
        attempts, rulings = self._attempts(utterance), []
        for at, attempt in enumerate(attempts):
            found = [] if self._buried(attempt, attempts[at + 1 :]) else self._rule_on(attempt)
            rulings += [ruling for ruling in found if not self._is_locked_out(ruling)]
            if not found:
                self._passed.append(attempt)
        ruling = self._mind_earlier_try(_first_of(rulings)) if rulings else None
        if ruling and ruling.kind == Kind.ASK_WORD:
            self._asked = ruling
        return ruling

    def hear_again(self, first_try: Utterance, again: Utterance, player: str) -> Ruling | None:
        """After ASK_WORD: a win or a repeat, if `again` is that player's, fits, and is what she first tried to say."""
        if self._asked and self._asked.player == player and self._asked.attempt:
            first_try = self._asked.attempt  # it may be a part of that utterance, or from the one before
        for attempt in self._attempts(again):
            answers, clarity = self._reader.read(attempt)
            if clarity < DOUBTFUL:
                continue
            voice = self.voices.whose(attempt)
            is_hers = voice.player == player or (
                not voice.player and (player in voice.could_be or player not in self.voices.prints)
            )
            if is_hers and self._reader.could_have_been(first_try, answers[0].sense):
                return replace(
                    self._award(attempt, answers[0], Match(player, frozenset([player]))), onset=first_try.onset
                )
        return None

    def _attempts(self, utterance: Utterance) -> list[Utterance]:
        attempts = []
        for said in (self.voices.channels and utterance.by_channel) or [utterance]:
            said = self._with_its_beginning(said)
            attempts += [said] if self._is_long_entry(said) else cut_at_pauses(said)
        return sorted(attempts, key=lambda attempt: attempt.onset)

    def _with_its_beginning(self, said: Utterance) -> Utterance:
        """*Harry... Potter* is one answer. Looking back for its start means that no ruling ever waits for its end."""
        before = next((attempt for attempt in reversed(self._passed) if attempt.channel == said.channel), None)
        if before and before.tokens and before.origin < said.origin and said.start - before.end < SAME_BREATH:
            whole = joined(before, said)
            if self._is_long_entry(whole):
                return whole
            if whole.tokens in self._reader.beginnings and said.tokens:
                return whole
        return said

    def _is_long_entry(self, said: Utterance) -> bool:
        """Whether its words are one entry, whatever the pauses between them."""
        words = said.guesses[0].words if said.guesses else ()
        sense = self._reader.judge(said.tokens).sense
        return len(self._reader.core(words)) > 1 and sense is not None and sense.category == self.category

    def _buried(self, attempt: Utterance, later: list[Utterance]) -> bool:
        """Whether it is part of a sentence (H4): the same voice said other words with it, and they were not tries."""
        around, edge = [other for other in later if other.channel == attempt.channel], attempt.start
        for before in reversed(self._passed):
            if before.channel == attempt.channel and before.start < edge < before.end + SAME_BREATH:
                around.append(before)
                edge = before.start
        talk = [other for other in around if self._reader.talk_in(other)]
        if sum(map(self._reader.talk_in, talk)) < 2:
            return False
        if not self._reader.mentions(attempt):
            return True
        speaker = self.voices.whose(attempt).player
        return not speaker or any(speaker in self.voices.whose(other).could_be for other in talk[-2:])

    def _rule_on(self, attempt: Utterance) -> list[Ruling]:
        reading = self._reader.read(attempt)
        short = attempt.end - attempt.start <= LONGEST_SHOUT
        if reading.clarity < 0 and not short:
            return []
        speakers = self.voices.speakers(attempt)
        answer = reading.answers[0] if reading.answers else self._reader.mentions(attempt)
        garbled = answer and (reading.clarity < 0 or answer.onset - attempt.onset > PROMPT)
        if speakers.two >= (TWO_VOICES_IF_GARBLED if garbled else TWO_VOICES) and short:
            return self._two_at_once(attempt, reading, answer, speakers.first, speakers.last)
        if reading.clarity >= 0:
            return [self._award(attempt, answer, speakers.whole) for answer in reading.answers]
        if attempt.tokens in self._reader.beginnings and reading.clarity < DOUBTFUL:
            return []
        if vote := self._unknown_word(attempt, speakers.whole):
            return [vote]
        if reading.clarity >= DOUBTFUL and speakers.whole.player and not self._is_used(reading.answers[0]):
            return [_ask_word(attempt, speakers.whole)]
        return []

    def _two_at_once(
        self, attempt: Utterance, reading: Reading, answer: Answer | None, first: Match, last: Match
    ) -> list[Ruling]:
        """Whose the word was cannot be told, so the first voice is asked for hers."""
        second = [self._award(attempt, reading.answers[-1], last)] if reading.clarity >= 0 else []
        if first.player:
            return [_ask_word(attempt, first), *second]
        if not answer:
            return []
        if self._is_used(answer):
            return second
        sense = answer.sense if second else None
        return [
            Ruling(
                Kind.TIE,
                None,
                sense and sense.form.written,
                sense and sense.entry,
                attempt.onset,
                first.could_be | last.could_be,
                attempt=attempt,
            )
        ]

    def _award(self, attempt: Utterance, answer: Answer, voice: Match) -> Ruling:
        kind = Kind.REPEAT if self._is_used(answer) else Kind.WIN if voice.player else Kind.ASK_WHO
        onset = answer.onset if answer.onset - attempt.onset > PROMPT else attempt.onset  # the finer of the two
        could_be = voice.could_be - self.locked_out or voice.could_be
        return Ruling(
            kind, voice.player, answer.sense.form.written, answer.sense.entry, onset, could_be, attempt=attempt
        )

    def _unknown_word(self, attempt: Utterance, voice: Match) -> Ruling | None:
        """A clear, lone word with the right letter that no lexicon knows. The open vocabulary can only start a vote."""
        heard = self.recogniser.dictate(
            attempt.between(max(attempt.origin, attempt.not_before), attempt.end + frames(0.16)), 0
        )
        if (
            not heard
            or len(words := tuple(word.text for word in self._reader.core(heard[0].words))) != 1
            or words == (UNKNOWN_WORD,)
        ):
            return None
        language = self.lexicon.language
        clear = all(guess.behind >= CLEAR_WORD for guess in heard[1:] if words[0] not in guess.tokens)
        right_letter = words[0][0].upper() == self.letter or (
            self.by_sound and language.sounds_as(words[0], self.letter)
        )
        known = self._reader.judge(words).sense or language.is_talk(words) or key(words) in self.names
        if known or not clear or not right_letter or language.is_obscene(words):
            return None
        kind = Kind.REPEAT if key(words) in self.used else Kind.VOTE
        return Ruling(kind, voice.player, language.text(words), None, attempt.onset, voice.could_be, attempt=attempt)

    def _mind_earlier_try(self, ruling: Ruling) -> Ruling:
        """A clear answer does not take the card from one just before it that the recogniser may have missed."""
        if ruling.kind in (Kind.REPEAT, Kind.VOTE):
            return ruling
        for attempt in self._passed:
            answer = self._reader.mentions(attempt)
            if answer and not self._is_used(answer) and 0 < ruling.onset - attempt.onset < STILL_FIRST:
                voice = self.voices.whose(attempt)
                if voice.player and voice.player != ruling.player and voice.player not in self.locked_out:
                    self._passed.clear()
                    return replace(_ask_word(attempt, voice), otherwise=ruling)
        return ruling

    def _is_used(self, answer: Answer) -> bool:
        return fold(answer.sense.entry.name) in self.used

    def _is_locked_out(self, ruling: Ruling) -> bool:
        return ruling.player in self.locked_out or bool(ruling.could_be and ruling.could_be <= self.locked_out)


def _ask_word(attempt: Utterance, voice: Match) -> Ruling:
    return Ruling(Kind.ASK_WORD, voice.player, onset=attempt.onset, could_be=voice.could_be, attempt=attempt)


def _first_of(rulings: list[Ruling]) -> Ruling:
    """The earliest, with the others to fall back on. A repeat is ruled only when there is nothing else."""
    first, *others = [ruling for ruling in rulings if ruling.kind != Kind.REPEAT] or rulings[:1]
    if not others:
        return first
    second = _first_of(others)
    if first.player and first.player == second.player and second.kind == Kind.WIN and first.kind == Kind.ASK_WORD:
        return second  # she has already said it again
    lead = second.onset - first.onset
    if first.kind == second.kind == Kind.WIN and first.player != second.player and lead < DEAD_HEAT:
        return replace(first, kind=Kind.TIE, player=None, could_be=first.could_be | second.could_be)
    return replace(first, otherwise=second, lead=lead if lead > 0 and first.player != second.player else None)
