"""Finding a new player's name in what they say or type: *Ana*, from "Hello, my name is Ana"."""

import re
from collections.abc import Iterator

from voice_game.audio.clock import frames
from voice_game.events import Typed
from voice_game.hearing.utterance import SENTENCE, Utterance, Vocabulary
from voice_game.host.dialogue.judges import Judge
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.dialogue.requests import Reply
from voice_game.host.players.naming import is_name
from voice_game.referee.choices import CLOSE_GUESS, Choices, Meaning
from voice_game.referee.vocabulary import ANSWER_WEIGHT, ASKED_FOR_WEIGHT
from voice_game.words.entries import Level
from voice_game.words.folding import Tokens, key
from voice_game.words.lexicon import Lexicon

LONGEST_NAME_TRY = frames(1.6)  # anything longer was talk
MOST_NAME_WORDS = 4
LONGEST_GREETING = 2  # words
SHORT_WORD = 5  # letters: too many of the rarer short words are also names
SOMEONE = "someone's name"  # stands where the name does, in an introduction
UNFINISHED = Meaning("unfinished")  # "My name is...": the rest comes after a pause
TYPED_WORD = re.compile(r"[^\s,.!?;:…]+")


class NameJudge(Judge):
    """Gives Meaning("name"), whose detail is empty for a try that could not be caught."""

    def __init__(self, phrases: Phrases, lexicon: Lexicon, replies: Vocabulary) -> None:
        language = self._language = lexicon.language
        self._lexicon, self._someone = lexicon, language.tokens(SOMEONE)
        self._family = {key(language.tokens(name)): name for name in phrases.family_names}
        self._introductions = phrases.choices_of("my_name", {"": [SOMEONE]})
        sides = [wording.split("{name}") for wording in phrases.wordings("my_name")]
        self._lead_ins = Choices(language, {UNFINISHED: [before for before, _ in sides if before]})
        weights = {sense.said: ANSWER_WEIGHT[sense.entry.level] for sense in lexicon.senses["first_name"]}
        weights |= {language.tokens(name): ANSWER_WEIGHT[Level.EASY] for name in phrases.family_names}
        weights |= {language.tokens(side): ASKED_FOR_WEIGHT for both in sides for side in both if side}
        weights = {words: max(weight, replies.weights.get(words, 0)) for words, weight in weights.items()}
        self.vocabulary = Vocabulary({**replies.weights, **weights})

    def heard(self, said: Utterance) -> Meaning | None:
        if self._is_unfinished(said.tokens, heard=True):
            return UNFINISHED
        close = [guess.tokens for guess in said.guesses if guess.behind <= CLOSE_GUESS]
        may_be_a_greeting = any(words in self._language.templates.before for words in close)  # "Hi," and a pause
        for words in close:
            if name := self._known_name_in(words, Level.KNOWN if may_be_a_greeting else Level.RARE):
                return Meaning("name", name)
        if may_be_a_greeting:
            return UNFINISHED
        words = said.tokens
        introduced = any(
            start and self._is_introduction(words[:start], words[end:]) for start, end in _spans(len(words))
        )
        is_a_try = introduced or (said.end - said.start < LONGEST_NAME_TRY and not said.is_sentence)
        return Meaning("name") if words and is_a_try else None

    def written(self, said: Typed) -> Meaning | None:
        text, tokens = " ".join(said.text.split()), self._language.tokens
        if not text:
            return Meaning("start")
        if self._is_unfinished(tokens(text), heard=False):
            return UNFINISHED
        words = list(TYPED_WORD.finditer(text))
        for first, last in _spans(len(words)):
            start, end = words[first].start(), words[last - 1].end()
            before, name = tokens(text[:start]), text[start:end]
            is_its_article = before and set(before) <= self._language.articles  # The Rock
            is_as_given = len(words) == 1 or (said.piped and name == text and len(words) <= SENTENCE)
            is_talk = not is_as_given and any(map(self._is_everyday, name.split()))  # a script cannot be asked again
            if self._is_introduction(before, tokens(text[end:])) and not is_its_article and not is_talk:
                return Meaning("name", self._tidied(name))
        known = self._known_name_in(tokens(text), Level.KNOWN)
        return Meaning("name", known) if known else None

    def is_likely(self, judged: Meaning | None) -> bool:
        return bool(judged and (judged.detail or judged == UNFINISHED))

    def accepted(self, reply: Reply) -> Reply | None:
        return None if reply.meaning == UNFINISHED else reply

    def _is_unfinished(self, words: Tokens, *, heard: bool) -> bool:
        """*Mamie* can lead in to a name, but on its own it is one."""
        return bool(self._lead_ins.longest_match(words, heard=heard)[0]) and key(words[-1:]) not in self._family

    def _is_introduction(self, before: Tokens, after: Tokens) -> bool:
        """More may follow a whole introduction: "I'm Sam, and this is Lily"."""
        introduces = self._introductions.meaning
        openers = {self._language.ampersand, *self._language.templates.clause_openers}
        goes_on = before and after and after[0] in openers and introduces((*before, *self._someone))
        return bool(goes_on or introduces((*before, *self._someone, *after)))

    def _known_name_in(self, words: Tokens, level: Level) -> str | None:
        """The longest, so that *Mary Jane* is whole. Some rare name sounds like almost any greeting."""
        for start, end in reversed(list(_spans(len(words)))):
            is_greeting = end < len(words) and self._language.reply_padding.is_all(words[start:end])
            name = self._first_name(words[start:end], level)
            before, after = words[:start], words[end:]
            if name and not is_greeting and (self._is_introduction(before, after) or self._is_led_in(before, after)):
                return name
        return None

    def _is_led_in(self, before: Tokens, after: Tokens) -> bool:
        """A known name straight after "I'm" needs no more proof, so the greeting before it need not be a listed one."""
        lead_ins = (before[cut:] for cut in range(LONGEST_GREETING + 1))
        return any(words in self._lead_ins.phrases for words in lead_ins) and self._language.reply_padding.is_all(after)

    def _first_name(self, words: Tokens, level: Level) -> str | None:
        senses = (sense for sense in self._lexicon.find_heard(words) if sense.category == "first_name")
        known = [sense for sense in senses if sense.entry.level >= level and not sense.entry.rude]
        best = max(known, key=lambda sense: sense.entry.level, default=None)
        return self._family.get(key(words)) or (best and best.form.written)

    def _is_everyday(self, word: str) -> bool:
        """As *hungry* is, in "I'm hungry". A capital letter makes any word a name."""
        words = self._language.tokens(word)
        is_a_word = self._language.is_talk(words) or (len(word) > SHORT_WORD and self._language.is_word(key(words)))
        return word.islower() and is_a_word and not self._first_name(words, Level.KNOWN)

    def _tidied(self, name: str) -> str:
        decent = not self._language.is_obscene(self._language.tokens(name)) or self._lexicon.find((name.lower(),))
        return (name.title() if name.islower() else name) if is_name(name) and decent else ""


def _spans(words: int) -> Iterator[tuple[int, int]]:
    """Where a name could start and end among so many words, shortest first."""
    for length in range(1, min(words, MOST_NAME_WORDS) + 1):
        yield from ((start, start + length) for start in range(words - length + 1))
