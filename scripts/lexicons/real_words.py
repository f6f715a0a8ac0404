"""real_words.txt: words in their own right, which are never taken for a misspelling of an answer."""

from itertools import takewhile

from wordfreq import iter_wordlist, zipf_frequency

from voice_game.words.verdict import SHORTEST_MISSPELLING

from .pronounce import dictionary

LEAST_ZIPF = 3.0  # once in a million words; the commonest misspellings come just below


def real_words() -> list[str]:
    common = takewhile(lambda word: zipf_frequency(word, "en") >= LEAST_ZIPF, filter(str.isalpha, iter_wordlist("en")))
    return sorted(word for word in common if len(word) >= SHORTEST_MISSPELLING and word in dictionary())
