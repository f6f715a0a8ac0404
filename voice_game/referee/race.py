"""One Texto race: utterances in, the first thing that the host should do out.

Speech is cut into attempts. Each is read for a fitting word, then for its voice. The first that counts is ruled on.
A player who is asked again must give a word whose first sound was heard in the first try. Only that sound is compared,
so a player whose first try was a similar wrong word can pass.
"""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from voice_game.audio.clock import frames
from voice_game.hearing.levels import UNDER_TABLE
from voice_game.hearing.recogniser import Recogniser
from voice_game.hearing.utterance import SENTENCE, Unheard, Utterance, Vocabulary
from voice_game.hearing.voices import Match, Speakers, Voices
from voice_game.referee.attempts import cut_at_pauses, joined, pause_between
from voice_game.referee.finding import AT_ONCE, Answer, Finder, Finding, is_own_name
from voice_game.referee.ruling import Kind, Refusal, Ruling, Why, first_of
from voice_game.words.folding import fold
from voice_game.words.lexicon import Lexicon
from voice_game.words.verdict import Fit, judge_written, word_for_letter

# Logarithms of odds.
DOUBTFUL = -1.0  # a word whose clarity is between this and zero is asked for again
TWO_VOICES = 2.0  # the odds at which a clear word is taken for two voices
TWO_VOICES_IF_GARBLED = -0.5  # and a garbled one, since a second voice is what garbles words
UNGARBLED = 4.0  # the clarity at which a word is no sign of two voices
CLATTER = 2.5  # added to those odds in noise or amid talk, which make one voice look like two
BLUR = 1.0  # added likewise for a high voice, and for the echo of speech just before

SAME_BREATH = frames(0.6)  # speech with shorter gaps is one sentence, or one name
SET_APART = frames(0.15)  # the pause that parts an answer from thinking aloud: longer than a consonant's hush
STILL_FIRST = frames(1.5)  # how long an unclear attempt keeps its place ahead of a clear one
LATELY = frames(2)  # how far back to look for the faint talk that a faint attempt may be part of
LONGEST_SHOUT = frames(1.3)  # longer speech that holds no clear answer is talk
REMEMBERED = 8  # attempts
LONGEST_UNKNOWN = 4  # words: more is not put to a vote
TITLES = ("film_tv", "celebrity")  # categories whose answers can read like a sentence


@dataclass
class Referee:
    lexicon: Lexicon
    recogniser: Recogniser | None  # without one, answers can only be written
    voices: Voices
    category: str
    letter: str
    used: Collection[str] = ()  # the folded names of entries that may not be given again
    names: Collection[str] = ()  # the players', folded
    locked_out: set[str] = field(default_factory=set)  # players whose answers do not count just now
    by_sound: bool = False  # a word that starts with the letter's sound fits
    vocabulary: Vocabulary | None = field(default=None, init=False)  # of the last utterance, for a recording
    refusals: list[Refusal] = field(default_factory=list, init=False, repr=False)  # of the last utterance
    _passed_over: deque[Utterance] = field(default_factory=lambda: deque(maxlen=REMEMBERED), init=False, repr=False)
    _first_tries: dict[str, Utterance] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def _finder(self) -> Finder:
        return Finder(self.lexicon, self.category, self.letter, self.names, by_sound=self.by_sound)

    def hear(self, utterance: Utterance) -> Ruling | None:
        """With no ruling, `refusals` says why."""
        self.vocabulary, self.refusals = utterance.vocabulary, []
        if utterance.unheard:
            why = Why.BACKGROUND if utterance.unheard == Unheard.BACKGROUND else Why.TALK
            self.refusals = [Refusal(utterance, why)]
            return None
        attempts, rulings = self._attempts(utterance), []
        for at, attempt in enumerate(attempts):
            found = Why.IN_A_SENTENCE if self._is_buried(attempt, attempts[at + 1 :]) else self._rule_on(attempt)
            if isinstance(found, Why):
                self._passed_over.append(attempt)
                self.refusals.append(Refusal(attempt, found))
            elif counting := [ruling for ruling in found if not self._is_locked_out(ruling)]:
                rulings += counting
            else:
                self.refusals.append(Refusal(attempt, Why.LOCKED_OUT))
        if not rulings:
            return None
        ruling = self._defer_to_earlier_try(first_of(rulings))
        self._passed_over.clear()
        return ruling

    def read(self, text: str, player: str | None, frame: int) -> Ruling | None:
        """The ruling on a written answer."""
        language = self.lexicon.language
        fit, sense = judge_written(self.lexicon, self.category, self.letter, text, by_sound=self.by_sound)
        if player in self.locked_out or (is_own_name(sense, self.names) if sense else fold(text) in self.names):
            return None
        if fit == Fit.FITS and sense:
            kind = Kind.REPEAT if fold(sense.entry.name) in self.used else Kind.WIN if player else Kind.ASK_WHO
            return Ruling(kind, player, sense.form.written, sense.entry, frame)
        word = word_for_letter(language, text, self.letter, by_sound=self.by_sound)
        if fit != Fit.UNKNOWN or not word or len(words := language.tokens(word)) > LONGEST_UNKNOWN:
            return None
        everyday = sum(each in language.talk for each in words)
        is_sentence = len(words) >= SENTENCE and 2 * everyday >= len(words) and self.category not in TITLES
        if is_sentence or language.is_talk(words) or language.is_obscene(words):
            return None
        return Ruling(Kind.REPEAT if fold(word) in self.used else Kind.VOTE, player, word, None, frame)

    def hear_again(self, first_try: Utterance, again: Utterance, player: str) -> Ruling | None:
        """After ASK_WORD: a win or a repeat, if `again` is that player's, fits, and starts as the first try did."""
        first_try = self._first_tries.get(player, first_try)  # the attempt that was asked about, if it was kept
        for attempt in self._attempts(again):
            answers, clarity, _ = self._finder.find(attempt)
            if clarity < DOUBTFUL or not self._finder.could_have_been(first_try, answers[0].sense):
                continue
            voice, answer = self.voices.whose(attempt), answers[0]._replace(may_be_a_call=False)
            if voice.player == player or (not voice.player and player in voice.could_be):
                return replace(self._award(attempt, answer, voice._replace(player=player)), onset=first_try.onset)
        return None

    def _attempts(self, utterance: Utterance) -> list[Utterance]:
        attempts = []
        apart = utterance.by_channel if self.voices.channels else ()
        for said in map(self._with_its_beginning, apart or (utterance,)):
            attempts += [said] if self._finder.is_long_entry(said) else cut_at_pauses(said)
        return sorted(attempts, key=lambda attempt: attempt.onset)

    def _with_its_beginning(self, said: Utterance) -> Utterance:
        """Join *Potter* to an earlier *Harry*. Looking back means that no ruling has to wait for more words."""
        whole = said
        for before in self._leading_up_to(said):
            if not (before.words and said.words and before.origin < said.origin) or self._finder.find(before).barred:
                break
            whole = joined(before, whole)
            if self._finder.is_long_entry(whole):
                return whole
            if self._finder.find(said).clarity < 0 and (entry := self._finder.as_long_answer(whole)):
                return entry
        return said

    def _leading_up_to(self, attempt: Utterance) -> list[Utterance]:
        """What was passed over in the same breath, latest first. Talk that it stood out from is no part of it."""
        run = [attempt]
        for before in reversed(self._passed_over):
            near = before.channel == attempt.channel and before.start < run[-1].start < before.end + SAME_BREATH
            if near and not (attempt.amid_talk and before.peak < attempt.peak - UNDER_TABLE):
                run.append(before)
        return run[1:]

    def _is_buried(self, attempt: Utterance, later: list[Utterance]) -> bool:
        """Whether it is only part of its speaker's sentence. One wrong word before it is a slip, not a sentence."""
        if not self._finder.mention(attempt):
            return False
        before, after = self._leading_up_to(attempt), [other for other in later if other.channel == attempt.channel]
        talk = []
        if before and (self._finder.breaks_off(before[0]) or not self._is_set_apart(before[0], attempt, before[0])):
            spoken = [other for other in before if self._finder.talk_in(other)]
            talk += spoken[:1] if sum(map(self._finder.talk_in, spoken)) > 1 else []
        if after and not self._is_set_apart(attempt, after[0], after[0]):
            talk += [other for other in after if self._finder.goes_on(other)][:1]
        return any(self._is_one_voice(attempt, other) for other in talk)

    def _is_one_voice(self, attempt: Utterance, talk: Utterance) -> bool:
        """Whether one person said both, which is assumed unless the voices differ."""
        speaker, talker = self.voices.whose(attempt).player, self.voices.whose(talk)
        return not speaker or (speaker in talker.could_be and talker.player in (speaker, None))

    def _is_set_apart(self, earlier: Utterance, later: Utterance, talk: Utterance) -> bool:
        needed = SET_APART if self._finder.is_thinking_aloud(talk) else SAME_BREATH
        return pause_between(earlier, later) >= needed

    def _rule_on(self, attempt: Utterance) -> list[Ruling] | Why:
        finding = self._finder.find(attempt)
        fitting = finding.answers[0] if finding.answers else self._finder.mention(attempt)
        if finding.barred or (finding.clarity < 0 and attempt.end - attempt.start > LONGEST_SHOUT):
            return finding.barred or (Why.IN_A_SENTENCE if fitting else Why.TALK)
        if self._is_faint(attempt) and self._is_room_talk(attempt, finding):
            return Why.BACKGROUND
        if attempt.amid_talk and not fitting and not self._finder.may_be_unknown(attempt):
            return self._finder.why_not(attempt, finding)  # it is not worth the voice model's time
        bar = self._bar_for_two(attempt, finding, fitting)
        speakers = self.voices.speakers(attempt, bar)
        if speakers.two >= bar:
            return self._two_at_once(attempt, finding, fitting, speakers) or Why.TWO_VOICES
        if finding.clarity >= 0:
            return [self._award(attempt, answer, speakers.whole) for answer in finding.answers]
        if self._finder.begins_entry(attempt):
            return Why.UNFINISHED
        voice = speakers.whole
        if self.recogniser and (word := self._finder.unknown_word(attempt, self.recogniser)):
            kind = Kind.REPEAT if fold(word) in self.used else Kind.VOTE
            written = self.lexicon.language.text((word,))
            return [Ruling(kind, voice.player, written, None, attempt.onset, voice.could_be, attempt=attempt)]
        if finding.clarity >= DOUBTFUL and voice.player and not self._is_used(finding.answers[0]):
            return [self._ask_word(attempt, voice)]
        return self._finder.why_not(attempt, finding)

    def _is_faint(self, attempt: Utterance) -> bool:
        return not attempt.amid_talk and attempt.channel is None and attempt.peak < self.voices.levels.faint

    def _is_room_talk(self, faint: Utterance, finding: Finding) -> bool:
        """Whether it is talk rather than a quiet player. The ear notices talk only after some seconds of it."""
        lately = (other for other in self._passed_over if other.end > faint.start - LATELY and self._is_faint(other))
        if any(self._finder.talk_in(other) and not self._finder.is_thinking_aloud(other) for other in lately):
            return True
        return finding.clarity < UNGARBLED and not self.voices.whose(faint).player

    def _bar_for_two(self, attempt: Utterance, finding: Finding, fitting: Answer | None) -> float:
        """The log odds needed to call it two voices: lower if a fitting word in it is garbled, late or not alone."""
        clarity = finding.clarity if fitting else UNGARBLED
        if fitting and (fitting.onset - attempt.onset > AT_ONCE or self._finder.has_more_than(attempt, fitting)):
            clarity = 0
        bar = float(np.interp(clarity, (0, UNGARBLED), (TWO_VOICES_IF_GARBLED, TWO_VOICES)))
        follows = any(before.end <= attempt.start for before in self._leading_up_to(attempt))
        return bar + CLATTER * (attempt.noisiness + attempt.amid_talk) + BLUR * (attempt.is_high + follows)

    def _two_at_once(self, attempt: Utterance, finding: Finding, fitting: Answer | None, who: Speakers) -> list[Ruling]:
        """Which of two voices said the word cannot be told, so the first is asked to repeat theirs."""
        second = [self._award(attempt, finding.answers[-1], who.last)] if finding.clarity >= 0 else []
        if who.first.player:
            return [self._ask_word(attempt, who.first), *second]
        if not fitting or self._is_used(fitting):
            return second
        word, entry = (second[0].word, second[0].entry) if second else (None, None)
        return [Ruling(Kind.TIE, None, word, entry, attempt.onset, who.first.could_be | who.last.could_be)]

    def _defer_to_earlier_try(self, ruling: Ruling) -> Ruling:
        """A clear answer does not take the card from one just before it that the recogniser may have missed."""
        if ruling.kind in (Kind.REPEAT, Kind.VOTE, Kind.ASK_IF_ANSWER):
            return ruling
        for attempt in self._passed_over:
            if 0 < ruling.onset - attempt.onset < STILL_FIRST and self._may_have_fitted(attempt, ruling):
                voice = self.voices.whose(attempt)
                if voice.player and voice.player != ruling.player and voice.player not in self.locked_out:
                    return replace(self._ask_word(attempt, voice), otherwise=ruling, lead=ruling.onset - attempt.onset)
        return ruling

    def _may_have_fitted(self, attempt: Utterance, later: Ruling) -> bool:
        fitting, finding = self._finder.mention(attempt), self._finder.find(attempt)
        if finding.barred or self._is_faint(attempt) or (fitting and self._is_used(fitting)):
            return False
        spoken_over = attempt.end > later.onset  # which garbles it
        far_off = finding.answers and finding.clarity < DOUBTFUL and not spoken_over
        return bool(fitting and not far_off) or self._finder.may_have_lost_letter(attempt)

    def _award(self, attempt: Utterance, answer: Answer, voice: Match) -> Ruling:
        kind = Kind.REPEAT if self._is_used(answer) else Kind.WIN if voice.player else Kind.ASK_WHO
        if answer.may_be_a_call and kind != Kind.REPEAT and fold(voice.player or "") != fold(answer.sense.form.written):
            kind = Kind.ASK_IF_ANSWER
        # The attempt's onset is more exact than the word's, so it is used unless something came before the word.
        onset = answer.onset if answer.onset - attempt.onset > AT_ONCE else attempt.onset
        word, entry = answer.sense.form.written, answer.sense.entry
        return Ruling(kind, voice.player, word, entry, onset, voice.could_be, attempt=attempt)

    def _ask_word(self, attempt: Utterance, voice: Match) -> Ruling:
        self._first_tries[voice.player or ""] = attempt
        return Ruling(Kind.ASK_WORD, voice.player, onset=attempt.onset, could_be=voice.could_be, attempt=attempt)

    def _is_used(self, answer: Answer) -> bool:
        return fold(answer.sense.entry.name) in self.used

    def _is_locked_out(self, ruling: Ruling) -> bool:
        return ruling.player in self.locked_out or bool(ruling.could_be and ruling.could_be <= self.locked_out)
