"""Which of a few expected replies was given. A reply is a whole utterance, never a word inside a sentence."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from voice_game.hearing.utterance import Utterance, Vocabulary
from voice_game.referee.likeness import Likeness
from voice_game.referee.vocabulary import ASKED_FOR_WEIGHT, PADDING_WEIGHT, talk_weights
from voice_game.words.folding import Tokens, key
from voice_game.words.language import Language

CLOSE_GUESS = 2.0  # a guess within this of the best one's score counts too
REPLIES_WEIGHT = 450  # shared among the replies to a question, so that each of a few is likelier than each of many
LIKELIEST = 3  # of each reply's wordings, the first few get that share
SENTENCE_WEIGHT = 2  # for each longer wording: there are thousands
URGENT_WEIGHT = 150
HALT_WEIGHT = 6000  # a lone "stop" is easily lost, and a false one costs only a question


class Meaning(NamedTuple):
    name: str
    detail: str = ""  # a player, a number or a category


class Choices:
    def __init__(self, language: Language, wordings: Mapping[Meaning, Iterable[str]]) -> None:
        """Each meaning's first wording is the one to show. Of two meanings that share a wording, the first has it."""
        self.language, self._tokens = language, language.templates.words_of
        self.wordings = {meaning: kept for meaning, texts in wordings.items() if (kept := list(texts))}

    def __or__(self, other: "Choices") -> "Choices":
        return Choices(self.language, self.wordings | other.wordings)

    @cached_property
    def phrases(self) -> dict[Tokens, Meaning]:
        phrases: dict[Tokens, Meaning] = {}
        for meaning, texts in self.wordings.items():
            for text in texts:
                phrases.setdefault(self._tokens(text), meaning)
        return phrases

    @cached_property
    def likeness(self) -> Likeness[Meaning]:
        return Likeness(self.language, self.phrases)

    @cached_property
    def _meanings(self) -> dict[str, Meaning]:
        return {key(words): meaning for words, meaning in reversed(self.phrases.items())}

    def longest_match(self, words: Tokens, *, heard: bool = True) -> tuple[Meaning | None, int]:
        """The meaning of the words without some of their padding, and how many of them were not padding."""
        for core in self.language.reply_padding.cores(words):
            for spelt in self.language.spellings(core) if heard else [core]:
                if meaning := self._meanings.get(key(spelt)):
                    return meaning, len(core)
        return None, 0

    def meaning(self, words: Tokens) -> Meaning | None:
        return self.longest_match(words)[0]

    def heard(self, utterance: Utterance) -> Meaning | None:
        """None also when the close guesses disagree."""
        close = {self.meaning(guess.tokens) for guess in utterance.guesses if guess.behind <= CLOSE_GUESS} - {None}
        return close.pop() if len(close) == 1 else None

    @property
    def shown(self) -> list[Tokens]:
        return [self._tokens(texts[0]) for texts in self.wordings.values()]

    @property
    def likeliest(self) -> list[Tokens]:
        return [self._tokens(text) for texts in self.wordings.values() for text in texts[:LIKELIEST]]

    @property
    def keywords(self) -> list[Tokens]:
        """The likeliest wordings, and those of one word."""
        return [*self.likeliest, *(words for words in self.phrases if len(words) == 1)]

    @cached_property
    def sentences(self) -> list[Tokens]:
        """Enough wordings to hold every pair of neighbouring words. That is all that Vosk's grammar keeps."""
        seen: set[tuple[str, str]] = set()
        kept = []
        for words in sorted(self.phrases, key=len):
            if not seen.issuperset(pairs := list(pairwise(("", *words, "")))):
                seen.update(pairs)
                kept.append(words)
        return kept


def reply_vocabulary(replies: Choices, *requests: Choices) -> Vocabulary:
    weights = talk_weights(replies.language)

    def expect(phrases: Iterable[Tokens], weight: int) -> None:
        weights.update({words: max(weight, weights.get(words, 0)) for words in phrases})

    expect(sorted(replies.language.reply_padding.before | replies.language.reply_padding.after), PADDING_WEIGHT)
    for choices in (replies, *requests):
        expect(choices.sentences, SENTENCE_WEIGHT)
        expect(choices.keywords, ASKED_FOR_WEIGHT)
    share = min(URGENT_WEIGHT, REPLIES_WEIGHT // max(1, len(replies.wordings)))
    expect(replies.likeliest, share)
    expect(replies.keywords, share // 5)
    return Vocabulary(weights)


def interruption_vocabulary(urgent: Choices, halt: Choices, commands: Iterable[Tokens]) -> Vocabulary:
    """For speech over the host's voice."""
    weights = dict.fromkeys(commands, 1) | talk_weights(urgent.language) | dict.fromkeys(urgent.phrases, URGENT_WEIGHT)
    return Vocabulary(weights | dict.fromkeys(halt.phrases, HALT_WEIGHT))
