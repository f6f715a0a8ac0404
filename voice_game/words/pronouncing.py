"""The host's text, respelt where a speech engine would misread it. Screens show the text as it was."""

import re
from collections.abc import Sequence

from voice_game.words.entries import Entry
from voice_game.words.language import Language

LONGEST_RESPELT = 6  # words
SHORTEST_UNKNOWN = 4  # letters: a shorter word in capitals that no list knows is read letter by letter

_WORD = re.compile(r"[^\W_]+")
_RUN_OF_WORDS = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")
_MAYBE_SHORT = re.compile(r"\b([^\W\d_]{2,4})\b(\.?[ -](?=(\w)))?")  # and what leads on to the rest of a name


class Pronouncer:
    def __init__(self, language: Language) -> None:
        self._language = language
        has_table = (language.folder / "respellings.toml").exists()
        self._respellings: dict[str, str] = language.table("respellings") if has_table else {}

    def aloud(self, text: str) -> str:
        text = _MAYBE_SHORT.sub(self._in_full, self._respelt(text.replace("\u2019", "'")))
        text = self._language.numbers.names_aloud(text)
        return _RUN_OF_WORDS.sub(lambda word: self._as_a_word(word[0]), text)

    def own_list(self, entries: Sequence[Entry]) -> list[str]:
        """A table's spoken forms are read as they are given. In a list that is all in capitals, *US* is a word too."""
        names = [entry.forms[0].spoken or entry.name for entry in entries]
        is_shouted = len(names) > 1 and all(entry.name.isupper() for entry in entries)
        return [self._in_lower_case(name) if is_shouted and name.isalpha() else name for name in names]

    def _in_full(self, found: re.Match[str]) -> str:
        if found[1].islower() or not (ways := self._language.abbreviations.get(found[1].lower())):  # as in "6 ft"
            return found[0]
        return f"{ways[0 if found[3].isupper() else -1]} " if found[2] else ways[-1]

    def _respelt(self, text: str) -> str:
        """The longest listed phrase at each place. One that is listed in lower case stands for any case."""
        words, pieces, done = list(_WORD.finditer(text)), [], 0
        for at, first in enumerate(words):
            for last in reversed(words[at : at + LONGEST_RESPELT]) if first.start() >= done else ():
                phrase = text[first.start() : last.end()]
                if respelling := self._respellings.get(phrase) or self._respellings.get(phrase.lower()):
                    pieces += [text[done : first.start()], respelling]
                    done = last.end()
                    break
        return "".join(pieces) + text[done:]

    def _as_a_word(self, written: str) -> str:
        """Engines spell out capitals, or guess their language from the missing accents."""
        language = self._language
        if not written.isupper() or len(written) == 1:
            return written
        words = language.tokens(written)
        is_long = any(len(word) >= SHORTEST_UNKNOWN for word in words)
        if not is_long and not all(map(language.is_word, words)) and words not in language.writings:
            return written
        return self._respelt(self._in_lower_case(written))

    def _in_lower_case(self, written: str) -> str:
        """With the accents that capitals drop."""
        return self._language.text(self._language.tokens(written)) if written.isascii() else written.lower()
