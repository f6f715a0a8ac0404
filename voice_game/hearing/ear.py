"""Blocks in, utterances out: `edges` says when, and the recogniser which words. Decoding time is rationed here."""

from dataclasses import dataclass, field, replace

from voice_game.audio.clock import BLOCK, Samples, frames
from voice_game.audio.stream import Stream
from voice_game.hearing.channels import separate
from voice_game.hearing.edges import Edges, Stretch
from voice_game.hearing.recogniser import Recogniser
from voice_game.hearing.takes import Take, hear_take, pooled, takes_of
from voice_game.hearing.utterance import Guess, Unheard, Utterance, Vocabulary
from voice_game.hearing.voices import Voices

SHORT = frames(1.6)  # speech up to this long may be an answer or a reply, so it is always decoded at least once
# Further takes, and longer speech, are decoded only while an allowance lasts, so that the loop keeps up with the sound.
# It is counted in frames decoded and refilled by the audio clock, not by real time, so a replay rules the same way.
ALLOWANCE = frames(12)
EARNED = 0.6  # frames added to the allowance for each frame that passes
KEPT_FOR_ANSWERS = frames(4)  # of the allowance: hearing a sentence again never uses this part
ANY_WORD_COST = 2  # decoding with no vocabulary uses the allowance this many times as fast
LAGGING = frames(0.2)  # with more unread sound than this, the allowance is not used


@dataclass
class _Pending:
    """An utterance, with the takes that are still to be heard and the guesses so far."""

    utterance: Utterance
    takes: list[Take]
    heard: list[list[Guess]] = field(default_factory=list)


class Ear:
    def __init__(self, recogniser: Recogniser, voices: Voices | None = None, stream: Stream | None = None) -> None:
        """It decodes less while sound is waiting in the `stream`."""
        self._stream = stream
        self._recogniser, self._voices = recogniser, voices or Voices(None)
        self._edges = Edges(self._voices.levels)
        self._vocabulary = Vocabulary({})
        self._pending: _Pending | None = None
        self._allowance = float(ALLOWANCE)

    @property
    def speaking_since(self) -> int | None:
        """The start of the speech that is under way, unless it is only the talk in the room."""
        return None if self._edges.is_background else self._edges.speaking_since

    def listen_for(self, vocabulary: Vocabulary, *, hurried: bool = True) -> None:
        """When `hurried`, as in a race, speech ends at its first pause."""
        if vocabulary is not self._vocabulary:
            self._pending = None
        self._vocabulary, self._edges.hurried = vocabulary, hurried
        self._edges.wants_calm_speech = vocabulary.is_said_calmly

    def hear(
        self, frame: int, microphones: Samples, *, over_host: bool = False, only_host: bool = False
    ) -> Utterance | None:
        """Take the block that starts at `frame`. With `over_host`, the host's voice is in the room."""
        self._allowance = min(ALLOWANCE, self._allowance + EARNED * BLOCK)
        if stretch := self._edges.hear(frame, microphones, over_host=over_host, only_host=only_host):
            return self._finish(stretch)
        # While we wait to see whether the speech has ended, decode one take a block, so that the ruling comes sooner.
        if self._has_time and (stretch := self._edges.ending()) and stretch.end - stretch.start <= SHORT:
            self._next_take(self._begin(stretch))
        return None

    def hear_again(self, said: Utterance, vocabulary: Vocabulary | None) -> Utterance | None:
        """With other words in mind, or with any word possible. Not for the room's talk, or with no time to spare."""
        if vocabulary is said.vocabulary or not self._recogniser.is_quick:
            return said
        levels = self._voices.levels
        if self._is_lagging or (levels.talk() and (said.peak < levels.faint or self._allowance < KEPT_FOR_ANSWERS)):
            return None
        cost = (said.end - said.start) * (1 if vocabulary else ANY_WORD_COST)
        self._allowance -= min(cost, max(0, self._allowance - KEPT_FOR_ANSWERS))
        return replace(said, guesses=pooled([hear_take(self._recogniser, said, takes_of(said)[0], vocabulary)]))

    def close(self) -> Utterance | None:
        """End the utterance that is under way, if there is one."""
        stretch = self._edges.close()
        return stretch and self._finish(stretch)

    @property
    def _is_lagging(self) -> bool:
        return self._stream is not None and self._stream.backlog > LAGGING

    @property
    def _has_time(self) -> bool:
        return self._allowance > 0 and not self._is_lagging

    def _begin(self, stretch: Stretch) -> _Pending:
        """Decide which takes to decode, unless that was already done during the closing silence."""
        start, end, origin, microphones, amid_talk, is_background = stretch
        if self._pending and (self._pending.utterance.start, self._pending.utterance.end) == (start, end):
            return self._pending
        utterance = Utterance(start, end, origin, microphones.mean(axis=1), (), self._vocabulary, amid_talk=amid_talk)
        is_faint_in_a_race = self._edges.hurried and utterance.peak < self._voices.levels.faint
        is_too_much = self._is_lagging if self._vocabulary.is_said_calmly else is_faint_in_a_race or not self._has_time
        if is_background:
            self._pending = _Pending(replace(utterance, unheard=Unheard.BACKGROUND), [])
        elif not self._vocabulary.weights:  # only the sound is wanted
            self._pending = _Pending(utterance, [])
        elif end - start > SHORT and is_too_much:
            self._pending = _Pending(replace(utterance, unheard=Unheard.LONG_TALK), [])
        else:
            self._pending = self._planned(utterance)
        return self._pending

    def _planned(self, utterance: Utterance) -> _Pending:
        utterance = replace(utterance, warp=self._voices.warp_for(utterance))
        takes = takes_of(utterance)
        affordable = utterance.end - utterance.start <= SHORT and self._recogniser.is_quick
        return _Pending(utterance, takes if affordable else takes[:1])

    def _next_take(self, pending: _Pending) -> None:
        if pending.takes:
            utterance, take = pending.utterance, pending.takes.pop(0)
            pending.heard.append(hear_take(self._recogniser, utterance, take, self._vocabulary))
            self._allowance -= utterance.end - utterance.start + frames(take.lead + take.tail)

    def _finish(self, stretch: Stretch) -> Utterance:
        pending = self._begin(stretch)
        utterance, self._pending = self._hear_remaining_takes(pending), None
        if stretch.microphones.shape[1] == 1 or utterance.unheard:
            return utterance
        by_channel = []
        for channel, start, end, samples in separate(stretch.microphones):
            start, end = utterance.origin + start, utterance.origin + end
            said = replace(utterance, start=start, end=end, samples=samples, channel=channel, amid_talk=False)
            by_channel.append(replace(self._hear_remaining_takes(self._planned(said)), not_before=start))
        return replace(utterance, by_channel=tuple(sorted(by_channel, key=lambda said: said.start)))

    def _hear_remaining_takes(self, pending: _Pending) -> Utterance:
        while pending.takes and (self._has_time or not pending.heard):
            self._next_take(pending)
        return replace(pending.utterance, guesses=pooled(pending.heard), is_late=self._is_lagging)
