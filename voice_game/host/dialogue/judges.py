"""Making sense of what is none of the set replies: letters, a new word, a Picto word, or a ring.

The judge of a new name has its own file. Those that keep sound are in the loop: a Texto race's, and a warm-up's.
"""

from typing import Any

from voice_game.events import Typed
from voice_game.hearing.ear import Ear
from voice_game.hearing.utterance import UNKNOWN_WORD, Utterance, Vocabulary
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.dialogue.requests import Reply
from voice_game.referee.choices import Choices, Meaning
from voice_game.referee.quiz import Judgement, Quiz
from voice_game.words.folding import fold
from voice_game.words.language import Language

LONGEST_RING = 3  # words
LONGEST_NEW_WORD = 5  # words


class Judge:
    """This one makes nothing of anything, for a prompt that has only set replies."""

    vocabulary: Vocabulary | None = None  # to listen for, instead of the set replies
    needs_speaker = True

    def part_that_counts(self, said: Utterance) -> Utterance:
        return said

    def heard(self, said: Utterance) -> Any:
        return None

    def written(self, said: Typed) -> Any:
        return None

    def fits(self, judged: Any) -> bool:
        """Whether it is a right answer, which beats a command: *Help!* is a film."""
        return False

    def is_likely(self, judged: Any) -> bool:
        """Whether it beats a command that the words are only like."""
        return False

    def was_a_request(self, said: Utterance) -> None:
        """Speech that it has already judged turned out to be no try at an answer."""

    def accepted(self, reply: Reply) -> Reply | None:
        """The last word on a reply that was understood: what the wait is to end with, if anything."""
        return reply

    def obeyed(self, command: Reply) -> Reply | None:
        """Likewise, after a command that was answered in place."""
        return None


class LetterJudge(Judge):
    """Gives some "letters" of a word that is being spelt, or the whole "word"."""

    def __init__(self, phrases: Phrases) -> None:
        self._letters = {fold(way): letter for letter, ways in phrases.letters.items() for way in ways}
        heard = [*map(phrases.language.tokens, self._letters), *phrases.choices("no", "cancel").likeliest]
        self.vocabulary = Vocabulary(dict.fromkeys(heard, 1))

    def heard(self, said: Utterance) -> Meaning | None:
        letters = "".join(self._letters.get(word, "") for word in said.tokens)
        return Meaning("letters", letters) if letters else None

    def written(self, said: Typed) -> Meaning:
        return Meaning("word", said.text)

    def is_likely(self, judged: Meaning | None) -> bool:
        return judged is not None


class WordJudge(Judge):
    """Gives any few words at all: as "written", or as "doubtful" if they may be a mishearing or talk."""

    def __init__(self, language: Language, ear: Ear | None) -> None:
        self._language, self._ear = language, ear

    def heard(self, said: Utterance) -> Meaning | None:
        again, padding = self._ear and self._ear.hear_again(said, None), self._language.answer_padding
        if not again or UNKNOWN_WORD in again.tokens or padding.is_all(again.tokens):
            return None
        core = padding.cores(again.tokens)[-1]
        return Meaning("doubtful", self._language.text(core)) if len(core) <= LONGEST_NEW_WORD else None

    def written(self, said: Typed) -> Meaning | None:
        words = self._language.tokens(said.text)
        may_be_talk = len(words) > 1 and self._language.is_talk(words) and "," not in said.text
        return Meaning("doubtful" if may_be_talk else "written", said.text) if words else None

    def is_likely(self, judged: Meaning | None) -> bool:
        """Several everyday words may be a way to say "done"."""
        words = self._language.tokens(judged.detail if judged else "")
        return len(words) == 1 or not self._language.is_talk(words)


class BoxJudge(Judge):
    def __init__(self, quiz: Quiz, box: int) -> None:
        self._quiz, self._box, self.vocabulary = quiz, box, quiz.vocabulary

    def heard(self, said: Utterance) -> Judgement | None:
        judgement = self._quiz.judge_heard(self._box, said)
        return None if judgement == Judgement.TALK else judgement

    def written(self, said: Typed) -> Judgement | None:
        judgement = self._quiz.judge_written(self._box, said.text)
        return None if judgement == Judgement.TALK else judgement

    def fits(self, judged: Any) -> bool:
        return bool(judged == Judgement.RIGHT)


class RingJudge(BoxJudge):
    """While the bell is open, only the right word is an answer, so that no other talk can cost a point."""

    def __init__(self, quiz: Quiz, box: int, rings: Choices) -> None:
        super().__init__(quiz, box)
        self._rings = rings

    def part_that_counts(self, said: Utterance) -> Utterance:
        """Another player's name, or the answer, may run on from the ringer's name."""
        if 1 < len(said.tokens) <= LONGEST_RING and not self._rings.heard(said):
            first = said.part(said.origin, said.guesses[0].words[0].end)
            return first if self._name_in(first) else said
        return said

    def heard(self, said: Utterance) -> Any:
        return Judgement.RIGHT if super().heard(said) == Judgement.RIGHT else self._name_in(said)

    def written(self, said: Typed) -> Judgement | None:
        return Judgement.RIGHT if super().written(said) == Judgement.RIGHT else None

    def fits(self, judged: Any) -> bool:
        return judged is not None

    def _name_in(self, said: Utterance) -> Meaning | None:
        ring = self._rings.heard(said)
        return ring if ring and ring.detail else None
