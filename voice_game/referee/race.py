"""One Texto race: utterances in, the first thing that the host should do out (H3 to H7)."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from voice_game.audio.clock import frames
from voice_game.hearing.recogniser import Recogniser
from voice_game.hearing.utterance import UNKNOWN_WORD, Guess, Utterance, Word
from voice_game.hearing.voices import Voices
from voice_game.referee.ruling import Kind, Ruling
from voice_game.words.folding import fold, key
from voice_game.words.lexicon import Lexicon, Sense
from voice_game.words.verdict import Fit, judge_heard

CLOSE_GUESS = 2.5  # score behind the best guess
LONGEST_LONE_WORD = frames(1.5)
CLEAR_WORD = 2.0  # score ahead of the next guess


@dataclass
class Race:
    lexicon: Lexicon
    recogniser: Recogniser
    voices: Voices
    category: str
    letter: str
    used: Collection[str] = ()  # the folded names of entries that may not be given again
    names: Collection[str] = ()  # the players', folded: they are not answers (H4)
    locked_out: set[str] = field(default_factory=set)  # players whose answers do not count just now

    def hear(self, utterance: Utterance) -> Ruling | None:
        for guess in utterance.guesses:
            if guess.behind <= CLOSE_GUESS:
                for sense, words in self._answers(guess):
                    return self._award(utterance, sense, words)
        return self._unknown_word(utterance)

    def hear_again(self, first_try: Utterance, again: Utterance, player: str) -> Ruling | None:
        """After ASK_WORD: a win or a repeat, if `again` is that player's, fits, and is what `first_try` could have been."""
        ruling = self.hear(again)
        if not ruling or not ruling.entry or player not in {ruling.player, *ruling.could_be}:
            return None
        return Ruling(Kind.REPEAT if ruling.kind == Kind.REPEAT else Kind.WIN, player, ruling.word, ruling.entry)

    def _answers(self, guess: Guess) -> Iterator[tuple[Sense, tuple[Word, ...]]]:
        parts = [guess.words, guess.words[:1], guess.words[1:]] if len(guess.words) == 2 else [guess.words]
        for words in parts:
            fit, sense = judge_heard(self.lexicon, self.category, self.letter, tuple(word.text for word in words))
            if fit == Fit.FITS and sense and fold(sense.form.written) not in self.names:
                yield sense, words

    def _award(self, utterance: Utterance, sense: Sense, words: tuple[Word, ...]) -> Ruling | None:
        player, could_be = self.voices.whose(utterance, words[0].start, words[-1].end)
        if player in self.locked_out:
            return None
        kind = Kind.REPEAT if fold(sense.entry.name) in self.used else Kind.WIN if player else Kind.ASK_WHO
        return Ruling(kind, player, sense.form.written, sense.entry, words[0].start, could_be)

    def _unknown_word(self, utterance: Utterance) -> Ruling | None:
        """The open vocabulary can only start a vote."""
        if utterance.end - utterance.start > LONGEST_LONE_WORD:
            return None
        guesses = self.recogniser.dictate(utterance.samples, utterance.origin)
        if not guesses or len(words := guesses[0].tokens) != 1 or words == (UNKNOWN_WORD,):
            return None
        language = self.lexicon.language
        clear = len(guesses) == 1 or guesses[1].behind >= CLEAR_WORD
        known = judge_heard(self.lexicon, self.category, self.letter, words).sense or language.is_talk(words)
        if known or not clear or words[0][0].upper() != self.letter or language.is_obscene(words):
            return None
        player, could_be = self.voices.whose(utterance)
        if player in self.locked_out or key(words) in self.names:
            return None
        kind = Kind.REPEAT if key(words) in self.used else Kind.VOTE
        return Ruling(kind, player, words[0], None, utterance.start, could_be)
