"""talk.txt and real_words.txt: ordinary words, which must not be taken for answers."""

from itertools import islice

from sources import Sources
from spelling import WORD
from wordfreq import iter_wordlist

from voice_game.words.folding import fold

TALK_SIZE = 3000
SHORTEST_REAL_WORD = 3  # letters
REAL_WORD_ZIPF = 3.0  # once in a million words; the commonest misspellings come just below


def everyday_words(sources: Sources) -> list[str]:
    """The recogniser's rivals to the answers. The list keeps its order, and is cut or filled to its size."""
    obscene = set(sources.lines("obscene"))
    unwanted = obscene | sources.removed("talk")
    listed = [word for word in sources.lines("talk") if word not in obscene]
    # wordfreq also counts stray letters and "u.s", which nobody says as words.
    common = (word for word in iter_wordlist(sources.lang) if WORD.fullmatch(word) and len(word) > 1)
    wanted = (word for word in common if word not in unwanted)
    return list(dict.fromkeys([*listed, *islice(wanted, TALK_SIZE)]))[:TALK_SIZE]


def real_words(sources: Sources) -> list[str]:
    """Words in their own right, which are never taken for a misspelling of an answer."""
    common = (fold(word) for word in sources.dictionary if word.isalpha() and sources.zipf(word) >= REAL_WORD_ZIPF)
    found = {word for word in common if len(word) >= SHORTEST_REAL_WORD} - sources.removed("real_words")
    return sorted({*sources.lines("real_words"), *found})
