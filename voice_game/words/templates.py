"""What players may say to the host. It is written as hassil templates, and expanded here into plain wordings."""

import re
import sys
from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache
from typing import Any

from voice_game.basics.errors import Problem
from voice_game.words.folding import Tokens

WORDINGS_KEPT = 40_000
SLOT = re.compile(r"\{\w+\}")  # left in a wording, for whoever knows the players or the numbers to fill


class Templates:
    def __init__(self, requests: dict[str, Any], replies: dict[str, Any], tokens: Callable[[str], Tokens]) -> None:
        """From the tables of requests.toml and replies.toml, whose comments explain each list."""
        self.requests: dict[str, list[str]] = requests["requests"]
        self.replies: dict[str, list[str]] = replies["replies"]
        self.before, self.after = ([*map(tokens, requests[side])] for side in ("before", "after"))
        self.small_words = frozenset(tokens(requests["small_words"]))
        self.determiners = frozenset(tokens(requests["determiners"]))
        self.clause_openers = frozenset(tokens(requests["clause_openers"]))
        self.negations = frozenset(tokens(requests["negations"]))
        self._stem_letters: int | None = requests.get("stem_letters")
        self._parts: dict[str, str] = requests["parts"]
        self._tokens, self._expand = tokens, cache(self._expanded)
        # Every wording is gone through again whenever a player joins.
        self.words_of = lru_cache(WORDINGS_KEPT)(tokens)
        self.stems_of = lru_cache(WORDINGS_KEPT)(lambda words: tuple(sorted(set(map(self.stem, words)))))

    def stem(self, word: str) -> str:
        return word if word in self.small_words else sys.intern(word.removesuffix("'s")[: self._stem_letters])

    @cached_property
    def stems(self) -> frozenset[str]:
        """Of every word that any request or reply has."""
        words = {word for wording in self.all_wordings() for word in wording.split()}
        return frozenset(map(self.stem, self._tokens(" ".join(words))))

    def all_wordings(self) -> Iterator[str]:
        """Without their slots."""
        for name in self.requests | self.replies:
            yield from (SLOT.sub("", wording).strip() for wording in self.reply(name))

    def request(self, name: str) -> list[str]:
        """The wordings that count at any time."""
        return self._all(self.requests.get(name, []))

    def reply(self, name: str) -> list[str]:
        """The wordings that count when the host has asked: a request's, and perhaps more."""
        return self._all([*self.replies.get(name, []), *self.requests.get(name, [])])

    def _all(self, templates: list[str]) -> list[str]:
        return list(dict.fromkeys(wording for template in templates for wording in self._expand(template)))

    def _expanded(self, template: str) -> list[str]:
        # Imported here, so that it loads while the host is saying hello.
        from hassil import parse_sentence
        from hassil.parser import ParseError
        from hassil.sample import sample_sentence

        rules = {name: self._rule(name) for name in re.findall(r"<(\w+)>", template)}
        try:
            parsed = {name: parse_sentence(f"({'|'.join(wordings)})") for name, wordings in rules.items()}
            samples = sample_sentence(parse_sentence(template), expansion_rules=parsed, expand_lists=False)
            return [" ".join(sample.split()) for sample in samples if sample.strip()]
        except ParseError as error:
            raise Problem(f"The brackets do not match in the wording {template!r}.") from error

    def _rule(self, name: str) -> list[str]:
        if wordings := self._expand(self._parts[name]) if name in self._parts else self.reply(name):
            return wordings
        raise Problem(f"A wording uses <{name}>, which is no part, request or reply.")
