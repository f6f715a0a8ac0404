"""Which of a few expected replies was given. A reply is a whole utterance, never a word inside a sentence."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from voice_game.hearing.utterance import Utterance, Vocabulary
from voice_game.referee.vocabulary import ASKED_FOR_WEIGHT, talk_weights
from voice_game.words.folding import Tokens, key
from voice_game.words.language import Language

CLOSE_GUESS = 2.0  # a guess within this of the best one's score counts too
REPLIES_WEIGHT = 900  # shared among the replies to a question, so that each of a few is likelier than each of many
URGENT_WEIGHT = 150
HALT_WEIGHT = 6000  # a lone "stop" is easily lost, and a false one costs only a question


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
        cores = self.language.reply_padding.cores(words)
        return next((self._meanings[key(core)] for core in cores if key(core) in self._meanings), None)

    def heard(self, utterance: Utterance) -> Meaning | None:
        """None also when the close guesses disagree."""
        close = {self.meaning(guess.tokens) for guess in utterance.guesses if guess.behind <= CLOSE_GUESS} - {None}
        return close.pop() if len(close) == 1 else None


def reply_vocabulary(language: Language, replies: Collection[Tokens], commands: Iterable[Tokens]) -> Vocabulary:
    weight = min(URGENT_WEIGHT, max(ASKED_FOR_WEIGHT, REPLIES_WEIGHT // max(1, len(replies))))
    expected = dict.fromkeys(commands, ASKED_FOR_WEIGHT) | dict.fromkeys(sorted(replies), weight)
    return Vocabulary(talk_weights(language) | expected)


def interruption_vocabulary(urgent: Choices, halt: Choices, commands: Iterable[Tokens]) -> Vocabulary:
    """For speech over the host's voice."""
    weights = dict.fromkeys(commands, 1) | talk_weights(urgent.language) | dict.fromkeys(urgent.phrases, URGENT_WEIGHT)
    return Vocabulary(weights | dict.fromkeys(halt.phrases, HALT_WEIGHT))
