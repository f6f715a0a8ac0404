"""Which of a few expected replies was given. A reply is a whole utterance, never a word inside a sentence."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from voice_game.hearing.utterance import Utterance
from voice_game.words.folding import Tokens, key
from voice_game.words.language import Language

CLOSE_GUESS = 1.5  # score behind the best guess


class Meaning(NamedTuple):
    name: str
    detail: str = ""  # a player, a number or a category


class Choices:
    def __init__(self, language: Language, wordings: Mapping[Meaning, Iterable[str]]) -> None:
        """Each meaning's first wording is the one to show."""
        self.language = language
        self.wordings = {meaning: list(texts) for meaning, texts in wordings.items()}
        self.phrases = {language.tokens(text): meaning for meaning, texts in self.wordings.items() for text in texts}
        self._meanings = {
            key(spelt): meaning for words, meaning in self.phrases.items() for spelt in language.spellings(words)
        }
        self._meanings |= {key(words): meaning for words, meaning in self.phrases.items()}

    def __or__(self, other: "Choices") -> "Choices":
        return Choices(self.language, self.wordings | other.wordings)

    def meaning(self, words: Tokens) -> Meaning | None:
        words = words[:1] if len(set(words)) == 1 else words  # "yes yes yes"
        return next(
            (self._meanings[key(core)] for core in self.language.cores(words) if key(core) in self._meanings), None
        )

    def heard(self, utterance: Utterance) -> Meaning | None:
        """None also when the close guesses disagree."""
        close = {self.meaning(guess.tokens) for guess in utterance.guesses if guess.behind <= CLOSE_GUESS} - {None}
        return close.pop() if len(close) == 1 else None
