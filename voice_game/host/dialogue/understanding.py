"""Speech, typing, keys and the bell become meanings here, with the help of the prompt's judge.

What names the host is always a command. Otherwise a fitting answer comes first, then an expected reply, then a
command, and last whatever else a judge makes of it.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, NamedTuple

from voice_game.audio.clock import RATE
from voice_game.events import Press, Typed
from voice_game.hearing.utterance import Utterance, Vocabulary
from voice_game.host.dialogue.commands import OVER_THE_HOST, Commands
from voice_game.host.dialogue.judges import BoxJudge, Judge, LetterJudge, NameJudge, RingJudge
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.dialogue.requests import BELL, Listen, Recall, Reply
from voice_game.host.players.naming import ways_to_say
from voice_game.host.players.seats import Seats, Speaker
from voice_game.referee.choices import Choices, Meaning, interruption_vocabulary, reply_vocabulary
from voice_game.referee.quiz import Quiz
from voice_game.words.entries import parse_entry
from voice_game.words.lexicon import Lexicon
from voice_game.words.picto_cards import picto_cards


class BellStruck(NamedTuple):
    frame: int


Input = Utterance | Typed | Press | BellStruck


class Prompt(NamedTuple):
    """A Listen, with all that it takes to understand a reply to it."""

    listen: Listen
    choices: Choices
    judge: Judge
    vocabulary: Vocabulary


def meaning_of(said: Input, choices: Choices) -> Meaning | None:
    if isinstance(said, Typed):
        return choices.meaning(choices.language.tokens(said.text))
    return choices.heard(said) if isinstance(said, Utterance) else None


@lru_cache(1)
def vocabulary_over_the_host(phrases: Phrases) -> Vocabulary:
    urgent, halt = phrases.choices(*OVER_THE_HOST), phrases.choices("halt")
    return interruption_vocabulary(urgent, halt, Commands(phrases, {}).phrases)


class Understanding:
    """For one set of seats."""

    def __init__(self, phrases: Phrases, lexicon: Lexicon, seats: Seats, whose: Callable[[Utterance], Any]) -> None:
        self._phrases, self._lexicon, self._seats, self._whose = phrases, lexicon, seats, whose
        names = {player: ways_to_say(lexicon, seats.name(player)) for player in seats.players}
        self.commands = Commands(phrases, names)
        # A recogniser compiles each vocabulary once, so the same one must be handed to it again.
        self._vocabulary = lru_cache(6)(partial(reply_vocabulary, phrases.language, commands=self.commands.phrases))
        self._name_judge = lru_cache(1)(partial(NameJudge, phrases, lexicon))
        self._letter_judge = LetterJudge(phrases)
        self._quiz = lru_cache(1)(self._make_quiz)

    def prompt(self, listen: Listen, judge: Judge | None = None) -> Prompt:
        choices = self.choices(listen)
        # In a pause "continue" is no likelier than any command, or the talk round the table would end it.
        vocabulary = self._vocabulary(frozenset(() if listen.paused else choices.phrases))
        match listen.also:
            case "name":
                judge = self._name_judge(vocabulary)
            case "letters":
                judge = self._letter_judge
            case "ring":
                judge = RingJudge(choices)
            case Recall(words, box):
                judge = BoxJudge(self._quiz(words), box)
        judge = judge or Judge()
        return Prompt(listen, choices, judge, judge.vocabulary or vocabulary)

    def reply(self, prompt: Prompt, said: Input) -> Reply | None:
        """None for a command, and for whatever means nothing at this prompt."""
        if isinstance(said, BellStruck):
            ring = Reply(BELL, *self.speaker(said), said.frame / RATE, device="microphone")
            return ring if prompt.listen.also == "ring" else None
        if isinstance(said, Press):
            meaning = prompt.listen.by_key
            return Reply(meaning, *self.speaker(said), said.frame / RATE, device="key") if meaning else None
        if meaning_of(said, self.commands.addressed):
            return None
        judge = prompt.judge
        if isinstance(said, Typed):
            judged, frame, words = judge.written(said), said.frame, self._phrases.language.tokens(said.text)
        else:
            said = judge.part_that_counts(said)
            judged, frame, words = judge.heard(said), said.start, said.tokens
        if not judge.fits(judged):
            judged = meaning_of(said, prompt.choices) or (None if self.command(said) else judged)
        if judged is None:
            return None
        speaker = self.speaker(said) if judge.needs_speaker else Speaker(None, frozenset())
        return Reply(judged, *speaker, frame / RATE, words, "keyboard" if isinstance(said, Typed) else "microphone")

    def command(self, said: Input) -> Meaning | None:
        return meaning_of(said, self.commands.addressed) or meaning_of(said, self.commands.plain)

    def speaker(self, said: Input) -> Speaker:
        if isinstance(said, Utterance):
            return self._seats.speaker(*self._whose(said))
        return self._seats.typist(said.key if isinstance(said, Typed | Press) else None)

    def choices(self, listen: Listen) -> Choices:
        if isinstance(listen.replies, Choices):
            return listen.replies
        names = self._phrases.choices_of("named", self.commands.names if "named" in listen.replies else {})
        return names | self._phrases.choices(*(reply for reply in listen.replies if reply != "named"))

    def _make_quiz(self, words: tuple[str, ...]) -> Quiz:
        language = self._phrases.language
        deck = [entry for entries in picto_cards(language).values() for entry in entries]
        also = [*self.commands.phrases, *self._phrases.choices("pass").phrases]
        return Quiz(language, list(map(parse_entry, words)), deck, also)
