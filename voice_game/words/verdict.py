"""Whether an answer fits a call. Typed and spoken answers get the same verdict from the same code."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voice_game.words.folding import Tokens, initial, key
from voice_game.words.language import Language
from voice_game.words.lexicon import Lexicon, Sense
from voice_game.words.padding import place_of

LONGEST_ANSWER = 24  # words
SHORTEST_MISSPELLING = 6  # letters: below this, one slip makes another word
SHORTEST_DOUBLE_MISSPELLING = 10


class Fit(StrEnum):
    FITS = "fits"
    WRONG_LETTER = "wrong_letter"
    WRONG_CATEGORY = "wrong_category"
    UNKNOWN = "unknown"


class Verdict(NamedTuple):
    fit: Fit
    sense: Sense | None = None


def judge_heard(lexicon: Lexicon, category: str, letter: str, words: Tokens, *, by_sound: bool = False) -> Verdict:
    """A recogniser's spelling means nothing, so every homophone counts as much as the words themselves."""
    language = lexicon.language
    if language.is_letter_alone(words, letter):
        return Verdict(Fit.UNKNOWN)
    senses = [sense for core in language.padding_for(letter).cores(words) for sense in lexicon.find_heard(core)]
    return _best(senses, language, category, letter, by_sound)


def judge_written(lexicon: Lexicon, category: str, letter: str, answer: str, *, by_sound: bool = False) -> Verdict:
    """What was written counts first, then its homophones, then what it may be a misspelling of."""
    language = lexicon.language
    words = language.tokens(answer)
    if not 0 < len(words) <= LONGEST_ANSWER:
        return Verdict(Fit.UNKNOWN)
    cores = language.padding_for(letter).cores(words)
    if cores[-1] == (letter.lower(),) and language.is_letter_alone(words, letter):
        return Verdict(Fit.UNKNOWN)
    exact = _best([sense for core in cores for sense in lexicon.find(core)], language, category, letter, by_sound)
    if exact.fit in (Fit.FITS, Fit.WRONG_LETTER):
        return exact
    heard = judge_heard(lexicon, category, letter, words)
    if heard.fit == Fit.FITS:
        return heard
    accented = [sense for core in cores for way in language.with_accents(core) for sense in lexicon.find(way)]
    if accented and not exact.sense:
        return _best(accented, language, category, letter, by_sound)
    if exact.sense or language.is_talk(cores[-1]):
        return exact
    spelling = key(cores[-1])
    meant = misspelt(language, spelling, lexicon.keys_starting(spelling[:1], category))
    return _best(lexicon.find((meant,)) if meant else [], language, category, letter, by_sound)


def _best(senses: list[Sense], language: Language, category: str, letter: str, by_sound: bool) -> Verdict:
    """With `by_sound`, as for children, a word that starts with the letter's sound fits too: *kangaroo* for C."""
    inside = [sense for sense in senses if sense.category == category]
    if fitting := [sense for sense in inside if letter in sense.letters]:
        return Verdict(Fit.FITS, fitting[0])
    if inside:
        sounds_right = by_sound and language.sounds_as(inside[0].said[0], letter)
        return Verdict(Fit.FITS if sounds_right else Fit.WRONG_LETTER, inside[0])
    return Verdict(Fit.WRONG_CATEGORY, senses[0]) if senses else Verdict(Fit.UNKNOWN)


def misspelt(language: Language, spelling: str, answers: Iterable[str]) -> str | None:
    """The answer that a long word was aiming at. It keeps its first letter, and is not another real word."""
    if len(spelling) < SHORTEST_MISSPELLING or spelling in language.real_words or spelling in language.talk:
        return None
    slips = 2 if len(spelling) >= SHORTEST_DOUBLE_MISSPELLING else 1
    candidates = [answer for answer in answers if answer[0] == spelling[0]]
    nearest = process.extractOne(spelling, candidates, scorer=OSA.distance, score_cutoff=slips)
    return nearest[0] if nearest else None


def starts_with(language: Language, word: str, letter: str, *, by_sound: bool = False) -> bool:
    """The first-letter rule, for a word that no lexicon need know."""
    return initial(word) == letter or (by_sound and language.sounds_as(word, letter))


def word_for_letter(language: Language, text: str, letter: str, *, by_sound: bool = False) -> str | None:
    """What is left of an answer without its articles and lead-ins, if that starts with the letter."""
    words, written = language.tokens(text), language.written_words(text)
    for core in reversed(language.answer_padding.cores(words)):
        is_padded = len(core) > 1 and core[0] in language.articles | language.hesitations
        if not is_padded and starts_with(language, core[0], letter, by_sound=by_sound):
            return language.text(written[place_of(core, words)])
    return None
