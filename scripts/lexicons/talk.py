"""talk.txt: everyday words, the recogniser's rivals to the answers."""

import re
from itertools import islice

from wordfreq import iter_wordlist

from .files import BUILT, read_lines

SIZE = 3000
# wordfreq also counts stray letters and "u.s", which nobody says as words.
WORD = re.compile(r"a|i|[a-z]+'?[a-z]+")


def everyday_words() -> list[str]:
    obscene = set(read_lines(BUILT / "obscene.txt"))
    return list(islice((w for w in iter_wordlist("en") if WORD.fullmatch(w) and w not in obscene), SIZE))
