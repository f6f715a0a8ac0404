"""Padding is what may be said or typed round an answer, like "um, is it a". What is left without it is a core."""

from collections.abc import Iterable

from voice_game.words.folding import Tokens

MOST_PADDING = 7  # words on one side: any more is a sentence, whatever it is made of


class Padding:
    def __init__(self, before: Iterable[Tokens], after: Iterable[Tokens]) -> None:
        """The phrases on each side may follow one another in any order."""
        self.before, self.after = frozenset(before), frozenset(after)
        self._after_backwards = frozenset(phrase[::-1] for phrase in self.after)
        self._between = self.before | self.after

    def cores(self, words: Tokens) -> list[Tokens]:
        """Every way to drop padding and repeats from the words, longest first. The first is the words themselves."""
        starts = _lengths(words, self.before)
        ends = [len(words) - length for length in _lengths(words[::-1], self._after_backwards)]
        cores = [words[start:end] for start in starts for end in ends if start < end]
        cores += [once for core in cores if (once := self._said_once(core))]
        return sorted(dict.fromkeys(cores), key=len, reverse=True)

    def is_all(self, words: Tokens) -> bool:
        """Whether there is nothing but padding."""
        return len(words) in _lengths(words, self._between)

    def is_tail(self, words: Tokens) -> bool:
        return len(words) in _lengths(words, self.after)

    def _said_once(self, words: Tokens) -> Tokens:
        """*Pizza* of "pizza, pizza" or "pizza, I said pizza". Empty if they are no repeat."""
        for length in range(1, len(words) // 2 + 1):
            once, middle = words[:length], words[length:-length]
            if words[-length:] == once and len(middle) in _lengths(middle, self._between | {once}):
                return once
        return ()


def place_of(core: Tokens, words: Tokens) -> slice:
    start = next(at for at in range(len(words) + 1) if words[at : at + len(core)] == core)
    return slice(start, start + len(core))


def _lengths(words: Tokens, phrases: frozenset[Tokens]) -> list[int]:
    """Each count of opening words that can be made up of these phrases. Zero is always one of them."""
    lengths = [0]
    for end in range(1, min(len(words), MOST_PADDING) + 1):
        if any(words[start:end] in phrases for start in lengths):
            lengths.append(end)
    return lengths
