"""Making sense of what is none of the set replies: a new name, letters, a ring, or a Picto word.

The judges that keep sound are in the loop: those of a Texto race, and of a player's warm-up.
"""

from typing import Any

from voice_game.audio.clock import frames
from voice_game.events import Typed
from voice_game.hearing.utterance import Utterance, Vocabulary
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.dialogue.requests import Reply
from voice_game.host.players.naming import is_name
from voice_game.referee.choices import CLOSE_GUESS, Choices, Meaning
from voice_game.referee.quiz import Judgement, Quiz
from voice_game.referee.vocabulary import ANSWER_WEIGHT, ASKED_FOR_WEIGHT
from voice_game.words.folding import Tokens, fold
from voice_game.words.lexicon import Lexicon

LONGEST_NAME_TRY = frames(1.6)  # anything longer was talk
LONGEST_RING = 3  # words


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

    def accepted(self, reply: Reply) -> Reply | None:
        """The last word on a reply that was understood: what the wait is to end with, if anything."""
        return reply


class NameJudge(Judge):
    """Gives Meaning("name"), whose detail is empty for a try that could not be caught."""

    def __init__(self, phrases: Phrases, lexicon: Lexicon, replies: Vocabulary) -> None:
        self._lexicon, self._language = lexicon, lexicon.language
        self._lead_ins = [self._language.tokens(wording.format("")) for wording in phrases.wordings("my_name")]
        names = {sense.said: ANSWER_WEIGHT[sense.entry.level] for sense in lexicon.senses["first_name"]}
        names = {words: max(weight, replies.weights.get(words, 0)) for words, weight in names.items()}
        lead_ins = dict.fromkeys(filter(None, self._lead_ins), ASKED_FOR_WEIGHT)
        self.vocabulary = Vocabulary({**replies.weights, **names, **lead_ins})

    def heard(self, said: Utterance) -> Meaning | None:
        for guess in (guess for guess in said.guesses if guess.behind <= CLOSE_GUESS):
            cores = map(self._after_lead_in, self._language.reply_padding.cores(guess.tokens))
            senses = (sense for core in cores for sense in self._lexicon.find_heard(core))
            if names := [sense for sense in senses if sense.category == "first_name" and not sense.entry.rude]:
                return Meaning("name", max(names, key=lambda sense: sense.entry.level).form.written)
        introduced = self._after_lead_in(said.tokens) != said.tokens
        return Meaning("name") if said.tokens and (introduced or said.end - said.start < LONGEST_NAME_TRY) else None

    def written(self, said: Typed) -> Meaning:
        if not (text := " ".join(said.text.split())):
            return Meaning("start")
        decent = not self._language.is_obscene(self._language.tokens(text)) or self._lexicon.find((text.lower(),))
        name = text.title() if text.islower() else text
        return Meaning("name", name if is_name(text) and decent else "")

    def _after_lead_in(self, words: Tokens) -> Tokens:
        rests = (words[len(lead) :] for lead in self._lead_ins if words[: len(lead)] == lead)
        return min(rests, key=len, default=words)


class LetterJudge(Judge):
    """Gives some "letters" of a word that is being spelt, or the whole "word"."""

    def __init__(self, phrases: Phrases) -> None:
        self._letters = {fold(way): letter for letter, ways in phrases.letters.items() for way in ways}
        heard = [*map(phrases.language.tokens, self._letters), *phrases.choices("no").phrases]
        self.vocabulary = Vocabulary(dict.fromkeys(heard, 1))

    def heard(self, said: Utterance) -> Meaning | None:
        letters = "".join(self._letters.get(word, "") for word in said.tokens)
        return Meaning("letters", letters) if letters else None

    def written(self, said: Typed) -> Meaning:
        return Meaning("word", said.text)


class RingJudge(Judge):
    def __init__(self, names: Choices) -> None:
        self._names = names

    def part_that_counts(self, said: Utterance) -> Utterance:
        """A rival's name, or the answer, may run on from the ringer's name."""
        if 1 < len(said.tokens) <= LONGEST_RING and not self._names.heard(said):
            return said.part(said.origin, said.guesses[0].words[0].end)
        return said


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
