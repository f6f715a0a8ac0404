"""What the game needs of a speech recogniser. `vosk_recogniser` is the real one, and `spare` stands in for it."""

from typing import Protocol

from voice_game.audio.clock import Samples
from voice_game.hearing.utterance import Guess, Vocabulary
from voice_game.words.folding import Tokens


class Recogniser(Protocol):
    """One thread owns it."""

    is_quick: bool  # whether it can decode several takes of a word without delaying the ruling

    def can_hear(self, phrase: Tokens) -> bool:
        """Whether these words can ever come back in a guess."""

    def prepare(self, vocabulary: Vocabulary | None) -> None:
        """Do now any slow work that the first guess with this vocabulary would wait for."""

    def tidy(self) -> None:
        """Give back the memory that hearing has taken. It is slow, so do it while the host speaks."""

    def guess(self, samples: Samples, origin: int, vocabulary: Vocabulary | None) -> tuple[Guess, ...]:
        """What a sound that starts at frame `origin` might be, best first. With no vocabulary, any word may be."""
