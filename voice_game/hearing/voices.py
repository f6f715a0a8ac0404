"""Whose voice it is, among those at one table, and whether a second voice came in."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from voice_game.hearing.prints import FADE, TEXTURE_WEIGHT, VECTOR_WEIGHT, VoiceModel, VoicePrint, texture, unit
from voice_game.hearing.spectra import Matrix
from voice_game.hearing.utterance import Utterance

__all__ = ["Match", "Speakers", "VoiceModel", "VoicePrint", "Voices"]

# In likeness, where a difference is about the logarithm of the odds.
SURE = 2.2  # ahead of everyone else, to be named
SURE_OF_OPENING = 0.8  # less will do to be asked for a word than to be given a card
DISSENT = 1.0  # an opening that is this much more like someone else stops a player being named
POSSIBLE = 5.0  # behind the best, and still able to claim
STRANGER = 5.0  # what a voice that is nobody's at the table is taken to score
SOUNDS_ALIKE = 0.93

# In spectra, 100 to the second.
OPENINGS = (12, 27)  # the shorter is nearly always one voice; the longer says more when it is
TAIL = 21
LONGEST_STRETCH = 200


class Match(NamedTuple):
    player: str | None  # None when it is not sure
    could_be: frozenset[str]  # among the players with a voice print or a microphone


class Speakers(NamedTuple):
    whole: Match  # if it is all one voice
    first: Match
    last: Match
    two: float  # the logarithm of the odds that the first and the last are different players


class Voices:
    """The voices at one table. With no model or no prints, every match is unsure."""

    def __init__(self, model: VoiceModel | None, prints: Mapping[str, VoicePrint] | None = None) -> None:
        self.model = model
        self.prints = dict(prints or {})
        self.channels: list[str] = []  # with a microphone each: their owners, in order

    def whose(self, utterance: Utterance) -> Match:
        if self.channels and (utterance.by_channel or utterance.channel is not None):
            return self._owner(utterance.by_channel[0] if utterance.by_channel else utterance)
        if not self.model or not self.prints:
            return Match(None, frozenset([*self.prints, *self.channels]))
        stretch = _Stretch(self.model, self.prints, utterance)
        return self._match(stretch.likeness(slice(None)), SURE, STRANGER)

    def speakers(self, utterance: Utterance) -> Speakers:
        """As `whose`, but also who began and who finished."""
        if utterance.channel is not None or not self.model or len(self.prints) < 2:
            only = self.whose(utterance)
            return Speakers(only, only, only, -np.inf)
        stretch = _Stretch(self.model, self.prints, utterance)
        whole = stretch.likeness(slice(None))
        first = np.mean([stretch.likeness(slice(length)) for length in OPENINGS], axis=0)
        last = stretch.likeness(slice(-TAIL, None))
        pairs = np.add.outer(first, last)
        same = np.eye(len(pairs), dtype=bool)
        two = np.logaddexp.reduce(pairs[~same]) - np.log(len(pairs) - 1) - np.logaddexp.reduce(pairs[same])
        named = self._match(whole, SURE, STRANGER)
        if first.max() - first[whole.argmax()] > DISSENT:
            named = Match(None, named.could_be | self._match(first, SURE).could_be)
        return Speakers(
            named,
            self._match(np.logaddexp.reduce(np.where(same, -np.inf, pairs), axis=1), SURE_OF_OPENING),
            self._match(last, SURE),
            float(two),
        )

    def sounds_like(self, player: str) -> str | None:
        """Another player whom the host will often be unable to tell from this one."""
        if self.channels or player not in self.prints:
            return None
        own = unit(self.prints[player]["vector"])
        others = {name: float(unit(voice["vector"]) @ own) for name, voice in self.prints.items() if name != player}
        return max((name for name in others if others[name] > SOUNDS_ALIKE), key=others.__getitem__, default=None)

    def learn(self, player: str, utterance: Utterance) -> None:
        """Improve a print from a win that nobody disputed."""
        if self.model and player in self.prints:
            self.prints[player] = self.model.voice_print([utterance], self.prints[player])

    def _owner(self, utterance: Utterance) -> Match:
        owner = dict(enumerate(self.channels)).get(utterance.channel or 0)
        return Match(owner, frozenset([owner] if owner else self.channels))

    def _match(self, likeness: Matrix, sure: float, stranger: float = -np.inf) -> Match:
        names, best = list(self.prints), int(likeness.argmax())
        rival = np.delete(likeness, best).max(initial=stranger)
        could_be = frozenset(
            name for name, score in zip(names, likeness, strict=True) if score > likeness[best] - POSSIBLE
        )
        return Match(names[best] if likeness[best] - rival >= sure else None, could_be)


class _Stretch:
    """The voiced part of an utterance, set beside each print."""

    def __init__(self, model: VoiceModel, prints: Mapping[str, VoicePrint], utterance: Utterance) -> None:
        spectra, voiced = utterance.spectra, utterance.voiced
        voiced = range(voiced.start, min(voiced.stop + FADE, len(spectra.bands)))[:LONGEST_STRETCH]
        self._model = model
        self._bands, self._weights = spectra.bands[voiced], spectra.loudness[voiced] + 0.01
        self._vectors = np.array([unit(voice["vector"]) for voice in prints.values()])
        self._textures = np.array([texture(spectra, voiced, voice) for voice in prints.values()])

    def likeness(self, part: slice) -> Matrix:
        """For each print."""
        by_texture = np.average(self._textures[:, part], axis=1, weights=self._weights[part])
        likeness: Matrix = TEXTURE_WEIGHT * by_texture + VECTOR_WEIGHT * self._vectors @ self._model.vector(
            self._bands[part]
        )
        return likeness
