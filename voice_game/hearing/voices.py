"""Whose voice it is, among those at one table, and whether a second voice came in."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from voice_game.hearing.levels import Levels
from voice_game.hearing.prints import DYING_AWAY, VoiceModel, VoicePrint, texture, unit, voice_print
from voice_game.hearing.spectra import Matrix, pitch
from voice_game.hearing.utterance import Utterance

__all__ = ["PLAINLY_ANOTHER", "Match", "Recalled", "Speakers", "VoiceModel", "VoicePrint", "Voices"]

# Weights of (texture, vector), fitted so that a difference in likeness is about the logarithm of the odds.
FRAGMENT_WEIGHTS = (10.0, 22.0)
TEXTURE_ALONE = (13.0, 0.0)

SURE = 1.6  # a voice is named when its likeness is this far ahead of every other
SURE_OF_OPENING = 0.8  # less will do for the first of two voices, who is only asked to repeat
POSSIBLE = 6.0  # a player within this of the best likeness may still claim the word
PLAINLY_ONE_VOICE, PLAINLY_TWO = -1.8, 2.0  # log odds of two voices; voices that sound alike give about zero
SOUNDS_ALIKE = 0.87  # the cosine of two prints' vectors; of unrelated adults, hardly a pair reaches it
# Likeness above the usual to another's print. Of 90 recorded words 6% fell below this, and 76% against another's print.
PLAINLY_ANOTHER = 1.0
WORDS_CHECKED = 3  # against a print from an earlier evening

HIGH_PITCHES, WARPS = (210, 270), (0.9, 0.8)  # hertz, and how far such a voice is lowered for the recogniser

# In spectra, 100 to the second.
OPENINGS = (12, 27)  # two lengths for a word's start: the short is nearly always one voice, the long tells more
ENDING = 21
LONGEST_STRETCH = 200


class Scale(NamedTuple):
    """How a whole word is scored. The best match must also beat an imagined stranger, or bystanders would win cards."""

    weights: tuple[float, float]
    typical_other: float  # the usual likeness to a print that is not the speaker's, over many tables
    this_table: float  # from 0 to 1: how far the other players at this table replace that figure
    stranger_ahead: float  # how far above that the stranger is put


CALM = Scale((14.0, 37.0), typical_other=13.0, this_table=0.5, stranger_ahead=2.0)
# For shouts and children: a shout changes the texture, high voices score more alike, and bystanders seldom shout.
HIGH_PITCHED = Scale((8.7, 37.0), typical_other=13.0, this_table=1.0, stranger_ahead=1.5)
WITHOUT_MODEL = Scale(TEXTURE_ALONE, typical_other=-8.0, this_table=1.0, stranger_ahead=2.0)


class Match(NamedTuple):
    player: str | None  # None when it is not sure
    could_be: frozenset[str]  # among the players with a voice print or a microphone


class Speakers(NamedTuple):
    whole: Match  # if it is all one voice
    first: Match  # if it is two
    last: Match
    two: float  # the logarithm of the odds that it is two


class Recalled(NamedTuple):
    """A print from an earlier evening, which may be that of another player with the same name."""

    voice: VoicePrint
    likenesses: list[float]  # of the first words that were known to be this player's

    @property
    def is_doubtful(self) -> bool:
        return bool(self.likenesses) and float(np.mean(self.likenesses)) < PLAINLY_ANOTHER


class Voices:
    """The voices at one table. With no model they are told apart by texture alone."""

    def __init__(self, model: VoiceModel | None, prints: Mapping[str, VoicePrint] | None = None) -> None:
        self.model = model
        self.prints = dict(prints or {})
        self.channels: list[str] = []  # with a microphone each: their owners in order, and "" for a spare one
        self.levels = Levels()
        self.recalled: dict[str, Recalled] = {}

    def whose(self, utterance: Utterance) -> Match:
        if self.channels:
            return self._owner(utterance)
        if not self.prints:
            return Match(None, frozenset())
        compared = _Comparison(self, utterance)
        return self._named(compared.whole(), compared.scale)

    def speakers(self, utterance: Utterance, bar: float = 0) -> Speakers:
        """As `whose`, but also who began and who finished. `bar` is the log odds that the caller takes as two."""
        if self.channels or len(self.prints) < 2:
            only = self.whose(utterance)
            return Speakers(only, only, only, -np.inf)
        compared = _Comparison(self, utterance)
        whole = compared.whole()
        named = self._named(whole, compared.scale)
        # The texture is already worked out, and mostly settles it: that saves three runs of CAM++.
        if (two := compared.ends(TEXTURE_ALONE).two) < PLAINLY_ONE_VOICE:
            return Speakers(named, named, named, two)
        opening, ending, first, two = compared.ends(FRAGMENT_WEIGHTS)
        best = int(whole.argmax())
        ahead_in_opening = float(opening[best] - np.delete(opening, best).max())
        if ahead_in_opening + bar < SURE_OF_OPENING:
            # The opening does not clearly bear out the whole word, so nobody is named.
            named = Match(None, named.could_be | self._match(opening, SURE).could_be)
        return Speakers(named, self._match(first, SURE_OF_OPENING), self._match(ending, 2 * SURE), two)

    def warp_for(self, utterance: Utterance) -> float:
        """How far to lower it, if it or the nearest enrolled voice is high: the recogniser learnt from calm adults."""
        hertz = utterance.pitch
        if self.prints:
            nearest = _Comparison(self, utterance).likeness(slice(None), TEXTURE_ALONE).argmax()
            hertz = max(hertz, pitch(list(self.prints.values())[nearest]["spectra"]))
        return float(np.interp(hertz, HIGH_PITCHES, WARPS, left=1))

    def sounds_like(self, player: str) -> str | None:
        """Another player whom the host will often be unable to tell from this one."""
        vectors = {name: unit(voice["vector"]) for name, voice in self.prints.items() if "vector" in voice}
        if self.channels or (own := vectors.pop(player, None)) is None:
            return None
        others = {name: float(vector @ own) for name, vector in vectors.items()}
        return max((name for name in others if others[name] > SOUNDS_ALIKE), key=others.__getitem__, default=None)

    def likeness(self, voice: VoicePrint, utterance: Utterance) -> float:
        """On the scale of PLAINLY_ANOTHER."""
        compared = _Comparison(Voices(self.model, {"": voice}), utterance)
        return float(compared.whole()[0]) - compared.scale.typical_other

    def learn(self, names: Collection[str], utterance: Utterance) -> None:
        """Improve the nearest of a seat's prints from an answer known to be theirs, unless a second voice is in it."""
        if self.channels or not self.prints.keys() & names or self.speakers(utterance).two >= PLAINLY_TWO:
            return
        likeness = dict(zip(self.prints, _Comparison(self, utterance).whole(), strict=True))
        nearest = max(self.prints.keys() & names, key=likeness.__getitem__)
        if (recalled := self.recalled.get(nearest)) and len(recalled.likenesses) < WORDS_CHECKED:
            recalled.likenesses.append(self.likeness(recalled.voice, utterance))
        self.prints[nearest] = voice_print(self.model, [utterance], self.prints[nearest])

    def _owner(self, utterance: Utterance) -> Match:
        channel = (utterance.by_channel[0] if utterance.by_channel else utterance).channel
        owner = self.channels[channel] if channel is not None and channel < len(self.channels) else None
        return Match(owner or None, frozenset([owner] if owner else filter(None, self.channels)))

    def _named(self, likeness: Matrix, scale: Scale) -> Match:
        others = scale.typical_other
        if len(likeness) > 1:
            others += scale.this_table * (float(np.sort(likeness)[:-1].mean()) - others)
        return self._match(likeness, SURE, others + scale.stranger_ahead)

    def _match(self, likeness: Matrix, sure: float, stranger: float = -np.inf) -> Match:
        names, best = list(self.prints), int(likeness.argmax())
        runner_up = np.delete(likeness, best).max(initial=stranger)
        could_be = frozenset(names[each] for each in np.flatnonzero(likeness > likeness[best] - POSSIBLE))
        return Match(names[best] if likeness[best] - runner_up >= sure else None, could_be)


class _Ends(NamedTuple):
    opening: Matrix  # likeness to each print
    ending: Matrix
    first: Matrix  # the opening's likeness, supposing that the ending is someone else's
    two: float


class _Comparison:
    """The voiced part of an utterance, set beside each print."""

    def __init__(self, voices: Voices, utterance: Utterance) -> None:
        spectra, voiced, prints = utterance.spectra, utterance.voiced, voices.prints
        voiced = range(voiced.start, min(voiced.stop + DYING_AWAY, len(spectra.bands)))[:LONGEST_STRETCH]
        self._model = voices.model if all("vector" in voice for voice in prints.values()) else None
        self._bands, self._loudness = spectra.bands[voiced], spectra.loudness[voiced] + 0.01
        self._vectors = np.array([unit(voice["vector"]) for voice in prints.values() if self._model])
        self._textures = np.array([texture(spectra, voiced, voice) for voice in prints.values()])
        self.scale = WITHOUT_MODEL if not self._model else HIGH_PITCHED if utterance.is_high else CALM

    def whole(self) -> Matrix:
        return self.likeness(slice(None), self.scale.weights)

    def likeness(self, part: slice, weights: tuple[float, float]) -> Matrix:
        """How like each print this part of the speech is."""
        by_texture = np.average(self._textures[:, part], axis=1, weights=self._loudness[part])
        if not self._model or not weights[1]:
            return np.asarray(TEXTURE_ALONE[0] * by_texture, np.float32)
        by_vector = self._vectors @ self._model.vector(self._bands[part])
        return np.asarray(weights[0] * by_texture + weights[1] * by_vector, np.float32)

    def ends(self, weights: tuple[float, float]) -> _Ends:
        """Every pair of players is tried as the first voice and the last."""
        opening = np.mean([self.likeness(slice(length), weights) for length in OPENINGS], axis=0)
        ending = self.likeness(slice(-ENDING, None), weights)
        pairs, same = np.add.outer(opening, ending), np.eye(len(ending), dtype=bool)
        first = np.logaddexp.reduce(np.where(same, -np.inf, pairs), axis=1)
        two = np.logaddexp.reduce(first) - np.log(len(ending) - 1) - np.logaddexp.reduce(pairs[same])
        return _Ends(opening, ending, first, float(two))
