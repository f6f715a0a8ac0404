"""Catching a new player's name, and making sure that it cannot be taken for anything else at this table."""

from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from voice_game.audio.clock import frames
from voice_game.hearing.utterance import Utterance, Vocabulary
from voice_game.host.table import Table
from voice_game.referee.choices import CLOSE_GUESS, Choices
from voice_game.referee.vocabulary import ANSWER_WEIGHT, ASKED_FOR_WEIGHT
from voice_game.words.folding import Tokens, fold, key

LONGEST_NAME = 24  # characters
LONGEST_TRY = frames(1.6)  # anything longer was talk, not a try at a name
RESERVED = ("yes", "no", "me", "nobody", "pass", "start")


class Name(NamedTuple):
    text: str  # empty for a try that could not be caught


def is_name(text: str) -> bool:
    return 0 < len(text) <= LONGEST_NAME and text.isprintable() and not set(text) & set(":,") and bool(fold(text))


class NameCatcher:
    def __init__(self, table: Table, choices: Choices) -> None:
        self._table = table
        self._lead_ins = [table.language.tokens(wording.format("")) for wording in table.phrases.wordings("my_name")]
        names = {sense.said: ANSWER_WEIGHT[sense.entry.level] for sense in table.words().senses["first_name"]}
        lead_ins = dict.fromkeys(filter(None, self._lead_ins), ASKED_FOR_WEIGHT)
        others = table.vocabulary(choices).weights
        both = {words: max(weight, others.get(words, 0)) for words, weight in names.items()}
        self.vocabulary = Vocabulary({**others, **both, **lead_ins})

    def _after_lead_in(self, words: Tokens) -> Tokens:
        return min(
            (words[len(lead) :] for lead in self._lead_ins if words[: len(lead)] == lead), key=len, default=words
        )

    def heard(self, utterance: Utterance) -> Name | None:
        language, lexicon = self._table.language, self._table.words()
        for guess in (guess for guess in utterance.guesses if guess.behind <= CLOSE_GUESS):
            cores = (self._after_lead_in(core) for core in language.reply_padding.cores(guess.tokens))
            senses = [sense for core in cores for spelt in language.spellings(core) for sense in lexicon.find(spelt)]
            if names := [sense for sense in senses if sense.category == "first_name" and not sense.entry.rude]:
                return Name(max(names, key=lambda sense: sense.entry.level).form.written)
        introduced = self._after_lead_in(utterance.tokens) != utterance.tokens
        return Name("") if utterance.tokens and (introduced or utterance.end - utterance.start < LONGEST_TRY) else None


def sounds_alike(table: Table, one: str, other: str) -> bool:
    """Homophones, or one sound apart."""
    language = table.language
    spellings = language.spellings(language.tokens(one))
    return any(
        Levenshtein.distance(language.sounds(key(spelt)), language.sounds(fold(other))) <= 1 for spelt in spellings
    )


def clash(table: Table, name: str) -> str | None:
    """The phrase that says why a player cannot go by this name, if they cannot."""
    seating = table.seating
    if any(fold(name) in (fold(player), fold(seating.name(player))) for player in seating.players):
        return "name_taken"
    reserved = table.phrases.choices(*RESERVED).meaning(table.language.tokens(name)) or table.commands.is_wording(name)
    by_ear = table.room.ear or table.room.synthesiser
    if reserved or (by_ear and any(sounds_alike(table, name, seating.name(player)) for player in seating.players)):
        return "name_alike"
    if table.room.ear and not any(table.can_hear(table.language.tokens(way)) for way in table.ways_to_say(name)):
        return "name_unheard"
    return None


def short_name(table: Table) -> str:
    return next(name for name in table.phrases.short_names if not clash(table, name))
