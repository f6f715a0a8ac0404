"""What an answer means, and whether it fits a call. Races, challenges and the quiz all ask here."""

import re
from enum import StrEnum
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from voice_game.words.extras import Extras, Found, followed_by
from voice_game.words.folding import Tokens, initial, key
from voice_game.words.language import Language
from voice_game.words.lexicon import PROPER, Lexicon, Sense
from voice_game.words.padding import place_of

LONGEST_ANSWER = 24  # words
SHORTEST_MISSPELLING = 6  # letters: below this, one slip makes another word
SHORTEST_DOUBLE_MISSPELLING = 10
EXPLAINED_AFTER_A_COMMA = ("city", "country", "celebrity", "film_tv")  # "Perth, the one in Scotland"

_SUBTITLE = re.compile(r":|\s-\s|[\u2013\u2014]")


class Fit(StrEnum):
    FITS = "fits"
    WRONG_LETTER = "wrong_letter"
    WRONG_CATEGORY = "wrong_category"
    UNKNOWN = "unknown"


class Verdict(NamedTuple):
    fit: Fit
    sense: Sense | None = None


def judge_heard(lexicon: Lexicon, category: str, letter: str, words: Tokens, *, by_sound: bool = False) -> Verdict:
    return _best(find_heard(lexicon, category, letter, words), lexicon.language, category, letter, by_sound)


def judge_written(lexicon: Lexicon, category: str, letter: str, answer: str, *, by_sound: bool = False) -> Verdict:
    return _best(find_written(lexicon, category, letter, answer), lexicon.language, category, letter, by_sound)


def find_heard(lexicon: Lexicon, category: str, letter: str | None, words: Tokens) -> list[Found]:
    """A recogniser's spelling means nothing, so every homophone counts as much as the words themselves."""
    if letter and lexicon.language.is_letter_alone(words, letter):
        return []
    cores = lexicon.language.cores(words, letter)
    found = [Found(core, sense) for core in cores for sense in lexicon.find_heard(core)]
    return found if _is_settled(found, category) else _with_extras(lexicon, category, cores, heard=True) or found


def find_written(lexicon: Lexicon, category: str, letter: str | None, answer: str) -> list[Found]:
    """What was written counts first, then its homophones, then what it may be a misspelling of, then a part of it."""
    language = lexicon.language
    words = language.tokens(answer)
    if not 0 < len(words) <= LONGEST_ANSWER:
        return []
    cores = language.cores(words, letter)
    if letter and cores[-1] == (letter.lower(),) and language.is_letter_alone(words, letter):
        return []
    exact = [_as_typed(core, sense) for core in cores for sense in lexicon.find(core)]
    if any(sense.category == category for _, sense in exact):
        return exact
    if alike := _homophones(lexicon, category, letter, cores):
        return alike
    accented = (
        Found(core, sense) for core in cores for way in language.with_accents(core) for sense in lexicon.find(way)
    )
    if _is_settled(found := exact or list(accented), category):
        return found
    if not found and (meant := _misspelt(lexicon, category, cores[-1])):
        return meant
    return (
        _before_an_aside(lexicon, category, letter, answer)
        or _with_extras(lexicon, category, cores, heard=False)
        or found
    )


def _is_settled(found: list[Found], category: str) -> bool:
    """A *hot dog* is never a dog, but a *black swan* is still a swan, though there is a film of that name."""
    return any(sense.category == category or sense.category not in PROPER for _, sense in found)


def _as_typed(core: Tokens, sense: Sense) -> Found:
    """A typed word cannot fit a letter that it lacks: *new* sounds like *gnu*, but is no answer for G."""
    has_a_number = any(word[0].isdigit() for word in core)
    return Found(core, sense if has_a_number else sense.given_as(core))


def _homophones(lexicon: Lexicon, category: str, letter: str | None, cores: list[Tokens]) -> list[Found]:
    """Nobody misspells a word as one letter, or a name as an everyday word."""
    meant = [core for core in cores if category not in PROPER or not lexicon.language.is_talk(core)]
    alike = (_as_typed(core, sense) for core in meant if len(key(core)) > 1 for sense in lexicon.find_heard(core))
    return [each for each in alike if each.sense.category == category and (letter or "") in each.sense.letters]


def _with_extras(lexicon: Lexicon, category: str, cores: list[Tokens], *, heard: bool) -> list[Found]:
    find = Extras(lexicon, category, heard=heard).find
    return [found for core in reversed(cores) if len(core) > 1 for found in find(core)]


def _before_an_aside(lexicon: Lexicon, category: str, letter: str | None, answer: str) -> list[Found]:
    """Punctuation shows where a typed answer ends: "bat (the animal)", "Perth, Scotland", "Alien: Romulus"."""

    def inside(text: str) -> list[Found]:
        found = find_written(lexicon, category, letter, text) if text != answer else []
        return [each for each in found if each.sense.category == category]

    if "(" in answer:
        return inside(answer.partition("(")[0])
    title, *subtitle = _SUBTITLE.split(answer, maxsplit=1)
    if category == "film_tv" and subtitle and (words := lexicon.language.tokens(subtitle[0])):
        if lexicon.language.numbers.is_year(words):
            return inside(title)
        ending, said = f": {' '.join(subtitle[0].split())}", lexicon.language.tokens(answer)
        return Extras(lexicon, category, heard=True).find(said) or [
            Found(said, followed_by(sense, ending, said)) for _, sense in inside(title)
        ]
    return inside(answer.partition(",")[0]) if category in EXPLAINED_AFTER_A_COMMA else []


def _misspelt(lexicon: Lexicon, category: str, words: Tokens) -> list[Found]:
    """A long answer may have a slip, but it keeps its first letter, its numbers, and every real word in it."""
    language, spelling = lexicon.language, key(words)
    if len(spelling) < SHORTEST_MISSPELLING or language.is_word(spelling):
        return []
    slips = 2 if len(spelling) >= SHORTEST_DOUBLE_MISSPELLING else 1
    candidates = lexicon.keys_starting(spelling[0], category)
    real = [key((word,)) for word in words if language.is_word(word) or _is_a_thing(lexicon, word)]
    numbers = language.numbers.among(words)
    near = [
        ((distance, -sense.entry.level), sense)
        for meant, distance, _ in process.extract(spelling, candidates, scorer=OSA.distance, score_cutoff=slips)
        for sense in lexicon.find((meant,))
        if sense.category == category and all(word in meant for word in real)
        if numbers == language.numbers.among(sense.written)
    ]
    nearest = [sense for rank, sense in near if rank == min(rank for rank, _ in near)]
    is_clear = len({sense.entry for sense in nearest}) == 1  # "Slovania" could be either
    return [Found(words, sense) for sense in nearest if is_clear]


def _is_a_thing(lexicon: Lexicon, word: str) -> bool:
    return any(sense.category not in PROPER and sense.written == (word,) for sense in lexicon.find((word,)))


def _best(found: list[Found], language: Language, category: str, letter: str, by_sound: bool) -> Verdict:
    """With `by_sound`, as for children, a word that starts with the letter's sound fits too: *kangaroo* for C."""
    inside = [sense for _, sense in found if sense.category == category]
    if fitting := [sense for sense in inside if letter in sense.letters]:
        return Verdict(Fit.FITS, fitting[0])
    if inside:
        sounds_right = by_sound and language.sounds_as(language.without_articles(inside[0].said)[0], letter)
        return Verdict(Fit.FITS if sounds_right else Fit.WRONG_LETTER, inside[0])
    return Verdict(Fit.WRONG_CATEGORY, found[0].sense) if found else Verdict(Fit.UNKNOWN)


def starts_with(language: Language, word: str, letter: str, *, by_sound: bool = False) -> bool:
    """The first-letter rule, for a word that no lexicon need know."""
    return initial(word) == letter or (by_sound and language.sounds_as(word, letter))


def word_for_letter(language: Language, text: str, letter: str, *, by_sound: bool = False) -> str | None:
    """What is left of an answer without its padding, if that starts with the letter."""
    words, written = language.tokens(text), language.written_words(text)
    cores = language.answer_padding.cores(words)
    if language.is_spelt_out(words):  # in "M for tiger", the M is no part of the word
        cores = language.cores(words, None)[-1:]
    for core in reversed(cores):
        is_padded = len(core) > 1 and core[0] in language.articles | language.hesitations
        if not is_padded and starts_with(language, core[0], letter, by_sound=by_sound):
            return language.text(written[place_of(core, words)])
    return None
