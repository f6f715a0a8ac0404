"""Speech, typing, keys and the bell become meanings here, with the help of the prompt's judge.

A listed wording after the host's name is never an answer. Otherwise a fitting answer comes first, then a listed reply
or command, then one that the words are much like, and last whatever else a judge makes of it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache, partial, reduce
from typing import Any, NamedTuple

from msgspec import structs

from voice_game.audio.clock import RATE
from voice_game.events import Press, Typed
from voice_game.games.state import MOST_SEATS
from voice_game.hearing.ear import SHORT, Ear
from voice_game.hearing.utterance import Utterance, Vocabulary
from voice_game.host.dialogue.commands import PUZZLING, TALK, Commands
from voice_game.host.dialogue.judges import BoxJudge, Judge, LetterJudge, RingJudge, WordJudge
from voice_game.host.dialogue.matching import LIKELY, NEAR, SURE, Resemblance, likest, listed
from voice_game.host.dialogue.name_judge import NameJudge
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.dialogue.readings import without_doubtful_keys
from voice_game.host.dialogue.requests import BELL, Listen, Recall, Reply
from voice_game.host.players.naming import ways_to_say
from voice_game.host.players.seats import Seats, Speaker
from voice_game.referee.attempts import joined
from voice_game.referee.choices import CLOSE_GUESS, Choices, Meaning, interruption_vocabulary, reply_vocabulary
from voice_game.referee.quiz import Quiz
from voice_game.words.entries import parse_entry
from voice_game.words.folding import Tokens
from voice_game.words.lexicon import Lexicon
from voice_game.words.picto_cards import picto_cards

BEST_GUESS = 0.5  # how far behind the best a guess may be, and still be as good
CUT_GUESS = 3.0  # and how far when the speech was cut out of talk, if it begins as the best guess does
GUESSES_COMPARED = 2  # with wordings that they are only like
# Speech whose likeness to a wording is between these is heard again, with any word possible.
WORTH_HEARING, CLEARLY_HEARD = 0.35, 0.75


class BellStruck(NamedTuple):
    frame: int


Said = Utterance | Typed
Input = Said | Press | BellStruck


class Prompt(NamedTuple):
    """A Listen, with all that it takes to understand a reply to it."""

    listen: Listen
    choices: Choices
    judge: Judge
    vocabulary: Vocabulary
    ear: Ear | None  # to hear a sentence again
    confirming: bool = False  # the host has just asked whether it understood, so a yes or a no comes first


@lru_cache(1)
def vocabulary_over_the_host(phrases: Phrases) -> Vocabulary:
    return interruption_vocabulary(phrases.choices("urgent"), phrases.choices("halt"), Commands(phrases, {}).keywords)


def _without_long_shots(said: Said, replies: Choices) -> Said:
    """Only the best guess, and those that are the likeliest replies, so that *Rose* is not taken for "rules"."""
    if isinstance(said, Typed):
        return said
    likeliest = replies.likeliest
    return replace(said, guesses=(*said.guesses[:1], *(each for each in said.guesses[1:] if each.tokens in likeliest)))


def _best_reading(judge: Judge, line: Typed) -> Typed:
    """The line as it stands, unless it fits only without some keys that may have been another player's."""
    if not line.doubtful or judge.fits(judge.written(line)):
        return line
    readings = (structs.replace(line, text=text) for text in without_doubtful_keys(line.text, line.doubtful))
    return next((reading for reading in readings if judge.fits(judge.written(reading))), line)


class Understanding:
    """For one set of seats."""

    def __init__(self, phrases: Phrases, lexicon: Lexicon, seats: Seats, whose: Callable[[Utterance], Any]) -> None:
        self._phrases, self._lexicon, self._seats, self._whose = phrases, lexicon, seats, whose
        names = {player: ways_to_say(lexicon, seats.name(player)) for player in seats.players}
        self.commands = Commands(phrases, names)
        self._names = {word for ways in names.values() for way in ways for word in phrases.language.tokens(way)}
        self._choices = lru_cache(16)(self._make_choices)
        # A recogniser compiles each vocabulary once, so the same one must be handed to it again.
        self._vocabulary = lru_cache(6)(self._make_vocabulary)
        self._name_judge = lru_cache(1)(partial(NameJudge, phrases, lexicon))
        self._letter_judge = LetterJudge(phrases)
        self._quiz = lru_cache(1)(self._make_quiz)

    def prompt(self, listen: Listen, ear: Ear | None, judge: Judge | None = None) -> Prompt:
        choices = self.choices(listen)
        match listen.also:
            case "name":
                judge = self._name_judge(self.vocabulary(listen))
            case "letters":
                judge = self._letter_judge
            case "words":
                judge = WordJudge(self._phrases.language, ear)
            case Recall(words, box, bell=True):
                judge = RingJudge(self._quiz(words), box, choices)
            case Recall(words, box):
                judge = BoxJudge(self._quiz(words), box)
        judge = judge or Judge()
        vocabulary = judge.vocabulary or (self.vocabulary(listen) if ear else Vocabulary({}))
        return Prompt(listen, choices, judge, vocabulary, ear)

    def vocabulary(self, listen: Listen) -> Vocabulary:
        """Its replies and the commands. In a pause or a race no reply is likelier than the talk round the table."""
        return self._vocabulary(self.choices(listen), not listen.paused and not listen.racing)

    def choices(self, listen: Listen) -> Choices:
        return listen.replies if isinstance(listen.replies, Choices) else self._choices(listen.replies)

    def reply(self, prompt: Prompt, said: Input) -> Reply | None:
        """None for talk, and for whatever else means nothing at this prompt.

        A race cuts speech at every pause, so there a spoken request is left to `request_in`, which has it whole.
        """
        if isinstance(said, BellStruck):
            return self._reply(BELL, said, prompt) if isinstance(prompt.judge, RingJudge) else None
        if isinstance(said, Press):
            return self._reply(prompt.listen.by_key, said, prompt) if prompt.listen.by_key else None
        judge, in_pieces = prompt.judge, prompt.listen.racing and isinstance(said, Utterance)
        if self.names_the_host(said) and self._listed(prompt, said).meaning:
            return None if in_pieces else self._understood(self._match(prompt, said), said, prompt)
        if isinstance(said, Typed):
            said = _best_reading(judge, said)
            judged = judge.written(said)
        else:
            said = judge.part_that_counts(said)
            judged = judge.heard(said)
        if judge.fits(judged):
            return self._reply(judged, said, prompt)
        if isinstance(said, Typed) and self.names_the_host(said):
            return self._understood(self._match(prompt, said), said, prompt)
        if judge.is_likely(judged):
            match = self._listed(prompt, _without_long_shots(said, prompt.choices))
        else:
            match = self._listed(prompt, said) if in_pieces else self._match(prompt, said)
        if judged is not None and match.meaning in (None, TALK):
            return self._reply(judged, said, prompt)
        return None if in_pieces else self._understood(match, said, prompt)

    def request_in(self, prompt: Prompt, pieces: Sequence[Utterance]) -> Reply | None:
        """In one breath of a race. A lone piece counts if the others are no sentence, such as somebody's wrong word."""
        whole = reduce(joined, pieces)
        first, match = self._listed(prompt, pieces[0]), self._match(prompt, whole)
        # Where the first piece says it all, its voice is the one to name: "Me!" "No, me!"
        if reply := self._understood(match, pieces[0] if first.meaning and first == match else whole, prompt):
            return reply
        for piece in pieces if len(pieces) > 1 and not match.meaning else ():
            is_alone = not any(other.is_sentence for other in pieces if other is not piece)
            if is_alone and (reply := self._understood(self._listed(prompt, piece), piece, prompt)):
                return reply
        return None

    def command(self, said: Said, unless: Choices | None = None) -> Meaning | None:
        """A listed command, `unless` it is also one of the replies to the question that is being asked."""
        tables = [unless, self.commands.choices] if unless else [self.commands.choices]
        match = self._listed_in(tables, said)
        return match.meaning if match.table == len(tables) - 1 and match.meaning != TALK else None

    def names_the_host(self, said: Said) -> bool:
        return any(map(self.commands.after_address, self._close_guesses(said)))

    def speaker(self, said: Input) -> Speaker:
        if isinstance(said, Utterance):
            return self._seats.speaker(*self._whose(said))
        return self._seats.typist(said.key if isinstance(said, Typed | Press) else None)

    def _match(self, prompt: Prompt, said: Said) -> Resemblance:
        if (match := self._listed(prompt, said)).meaning:
            return match
        if isinstance(said, Typed):
            return self._likest(prompt, said)
        if said.amid_talk and (match := self._cut_short(prompt, said)).meaning:
            return match
        if not prompt.ear or not (len(said.words) > 1 or said.end - said.start > SHORT):
            return match
        # The wordings' grammar hears them best, but bends other talk towards them. So a doubt is settled without it.
        for vocabulary in (self.vocabulary(prompt.listen), None):
            if not (again := prompt.ear.hear_again(said, vocabulary)):
                break
            match = self._listed(prompt, again)
            match = match if match.meaning else self._likest(prompt, again)
            if not vocabulary or not WORTH_HEARING <= match.likeness < CLEARLY_HEARD:
                agreed = set(again.tokens) & set(said.tokens) - self._phrases.language.templates.small_words
                return match if agreed else match._replace(likeness=min(match.likeness, LIKELY))
        return Resemblance()

    def _cut_short(self, prompt: Prompt, said: Utterance) -> Resemblance:
        """Speech that is cut out of talk loses its weak sounds, so the likeliest replies get more leeway."""
        likeliest = prompt.choices.likeliest
        guesses = [guess.tokens for guess in said.guesses if guess.behind <= CUT_GUESS and guess.tokens in likeliest]
        agreeing = [words for words in guesses if words[:1] == said.tokens[:1]]
        return listed(self._tables(prompt), agreeing, heard=True)

    def _likest(self, prompt: Prompt, said: Said) -> Resemblance:
        return likest(self._tables(prompt), self._guesses(said)[:GUESSES_COMPARED], self._names)

    def _listed(self, prompt: Prompt, said: Said) -> Resemblance:
        return self._listed_in(self._tables(prompt), said)

    def _listed_in(self, tables: list[Choices], said: Said) -> Resemblance:
        """Commands have so many wordings that one is close to any speech. So only the main ones get any leeway."""
        guesses = self._guesses(said)
        match = listed(tables, guesses, heard=isinstance(said, Utterance))
        if isinstance(said, Typed) or tables[match.table] is not self.commands.choices:
            return match
        best = guesses[: sum(guess.behind <= BEST_GUESS for guess in said.guesses)]
        is_clear = any(map(self.commands.choices.meaning, best)) or not self.commands.main.isdisjoint(guesses)
        return match if is_clear else Resemblance()

    def _tables(self, prompt: Prompt) -> list[Choices]:
        tables = [prompt.choices, self.commands.choices]
        return [self._choices(("yes", "no")), *tables] if prompt.confirming else tables

    def _close_guesses(self, said: Said) -> list[Tokens]:
        if isinstance(said, Typed):
            return [self._phrases.language.tokens(said.text)]
        return [guess.tokens for guess in said.guesses if guess.behind <= CLOSE_GUESS]

    def _guesses(self, said: Said) -> list[Tokens]:
        return [self.commands.after_address(words) or words for words in self._close_guesses(said)]

    def _understood(self, match: Resemblance, said: Said, prompt: Prompt) -> Reply | None:
        if match.meaning and match.meaning != TALK:
            is_command = match.table != len(self._tables(prompt)) - 2
            reply = self._reply(match.meaning, said, prompt)
            sure = 1 if match.meaning.name == "ring" else SURE  # a ring can cost a point
            return reply._replace(is_command=is_command, is_sure=match.likeness >= sure)
        words = next(iter(self._close_guesses(said)), ())
        is_addressed = bool(self.commands.after_address(words))
        is_typed = isinstance(said, Typed) and bool(said.text.strip())
        is_a_murmur = not is_typed and self._phrases.language.reply_padding.is_all(words)
        if not is_addressed and (prompt.listen.racing or is_a_murmur or (match.meaning == TALK and not is_typed)):
            return None
        is_plainly_for_the_host = is_addressed or is_typed or match.likeness >= NEAR
        return self._reply(PUZZLING, said, prompt)._replace(is_command=True, is_sure=is_plainly_for_the_host)

    def _reply(self, meaning: Any, said: Input, prompt: Prompt) -> Reply:
        is_needed = meaning != PUZZLING and (isinstance(meaning, Meaning) or prompt.judge.needs_speaker)
        speaker = self.speaker(said) if is_needed else Speaker(None, frozenset())
        if isinstance(said, Utterance):
            return Reply(meaning, *speaker, said.start / RATE, said.tokens, "microphone")
        if isinstance(said, Typed):
            return Reply(meaning, *speaker, said.frame / RATE, self._phrases.language.tokens(said.text), "keyboard")
        return Reply(meaning, *speaker, said.frame / RATE, device="key" if isinstance(said, Press) else "microphone")

    def _make_choices(self, replies: tuple[str, ...]) -> Choices:
        names = self._phrases.choices_of("named", self.commands.names if "named" in replies else {})
        counts = self._phrases.counts(2, MOST_SEATS) if "teams" in replies else {}
        return names | self._phrases.choices(*replies) | self._phrases.choices_of("teams", counts)

    def _make_vocabulary(self, choices: Choices, is_expected: bool) -> Vocabulary:
        return reply_vocabulary(choices if is_expected else self._choices(()), choices, *self.commands.tables)

    def _make_quiz(self, words: tuple[str, ...]) -> Quiz:
        language = self._phrases.language
        deck = [entry for entries in picto_cards(language).values() for entry in entries]
        verdicts = () if words else ("correct", "incorrect")  # with printed cards, the reader judges
        also = [*self.commands.keywords, *self._choices(("pass", "ring", "named", *verdicts)).keywords]
        return Quiz(self._lexicon, list(map(parse_entry, words)), deck, also)
