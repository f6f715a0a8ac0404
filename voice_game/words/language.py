"""A language is data: its small words, its plurals, its everyday talk, and what players may say to the host."""

import tomllib
from collections.abc import Iterator
from functools import cache
from itertools import groupby, islice, product
from typing import Any

from voice_game.errors import Problem
from voice_game.files import shipped
from voice_game.words.folding import Tokens, key, tokens

MOST_SPELLINGS = 16  # of one phrase, through its words' homophones


def languages() -> list[str]:
    return sorted(path.parent.name for path in shipped("lexicons").glob("*/language.toml"))


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self.folder = shipped("lexicons") / code
        data = self.table("language")
        self.articles = frozenset(data["articles"])
        self.hesitations = frozenset(data["hesitations"])
        self.lead_ins = [tokens(phrase) for phrase in data["lead_ins"]]
        self.name_links = frozenset(data["name_links"])
        self.ampersand: str = data["ampersand"]
        self.plural_endings: list[list[str]] = data["plural_endings"]
        self._name_sounds: list[list[str]] = data["name_sounds"]
        self.talk = {word: rank for rank, word in enumerate(self._lines("talk"))}
        self._obscene = {tokens(line) for line in self._lines("obscene")}
        self._homophones: dict[str, list[str]] = {}
        for group in map(tokens, self._lines("homophones")):
            for word in group:
                self._homophones.setdefault(word, []).extend(other for other in group if other != word)

    def table(self, name: str) -> dict[str, Any]:
        return tomllib.loads((self.folder / f"{name}.toml").read_text("utf-8"))

    def _lines(self, name: str) -> list[str]:
        lines = (self.folder / f"{name}.txt").read_text("utf-8").splitlines()
        return [line for line in lines if line and line[0] != "#"]

    def tokens(self, text: str) -> Tokens:
        return tokens(text.replace("&", f" {self.ampersand} "))

    def plural(self, word: str) -> str:
        one, many = next(pair for pair in self.plural_endings if word.endswith(pair[0]))
        return word.removesuffix(one) + many

    def singulars(self, word: str) -> set[str]:
        """What has this plural. Only a lexicon can say which of them is a word."""
        stems = (word.removesuffix(many) + one for one, many in self.plural_endings if word.endswith(many))
        return {stem for stem in stems if self.plural(stem) == word}

    def spellings(self, words: Tokens) -> Iterator[Tokens]:
        """The words as they are, then as their homophones spell them."""
        return islice(product(*([word, *self._homophones.get(word, ())] for word in words)), MOST_SPELLINGS)

    def sounds(self, spelling: str) -> str:
        """Roughly how a folded name sounds: enough to tell whether two are alike."""
        for letters, sound in self._name_sounds:
            spelling = spelling.replace(letters, sound)
        return "".join(letter for letter, _ in groupby(spelling))

    def cores(self, words: Tokens) -> Iterator[Tokens]:
        """The words, then what is left as each hesitation, lead-in and article drops off (H4)."""
        while words:
            yield words
            if lead_in := next((phrase for phrase in self.lead_ins if words[: len(phrase)] == phrase), None):
                words = words[len(lead_in) :]
            elif words[-1] in self.hesitations:
                words = words[:-1]
            elif words[0] in self.hesitations or words[0] in self.articles:
                words = words[1:]
            else:
                return

    def is_talk(self, words: Tokens) -> bool:
        return all(word in self.talk or word in self.hesitations for word in words)

    def is_obscene(self, words: Tokens) -> bool:
        runs = (words[start : start + length] for start in range(len(words)) for length in (1, 2, 3))
        return (key(words),) in self._obscene or any(run in self._obscene for run in runs)


@cache
def load_language(code: str) -> Language:
    if code not in languages():
        raise Problem(f"There is no language {code!r}: choose from {', '.join(languages())}.")
    return Language(code)
