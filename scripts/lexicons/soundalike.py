"""The sequences of known words that sound most like an unknown one."""

import heapq
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count

from distance import comparable, gap, substitution
from pronounce import Sounds, dictionary, is_abbreviation
from wordfreq import zipf_frequency

MOST_WORDS = 3
WORD_COST = 0.25  # the recogniser charges for each word, so a long near miss can beat three exact scraps
DISTANCE_PER_PHONEME = 0.15
MOST_DISTANCE = 1.6
PIECE_ZIPF = 2.0  # rarer words are names, which the model may pronounce otherwise than cmudict does


@dataclass(eq=False)
class _Node:
    children: dict[str, "_Node"] = field(default_factory=dict)
    word: str = ""


@dataclass(frozen=True)
class Match:
    words: tuple[str, ...]
    distance: float


class SoundAlikes:
    """A shortest-path search through a trie of pronunciations."""

    def __init__(self, words: Iterable[str]) -> None:
        self._root = _Node()
        known = ((zipf_frequency(word, "en"), word) for word in words if word.isalpha() and word in dictionary())
        for zipf, word in sorted(known):  # so that the commonest spelling of a sound is the one left in its node
            if zipf >= PIECE_ZIPF and not is_abbreviation(word):
                node = self._root
                for sound in comparable(dictionary()[word][0]):
                    node = node.children.setdefault(sound, _Node())
                node.word = word

    def nearest(self, sounds: Sounds, limit: int = 6) -> list[Match]:
        """Up to `limit` matches, best first, and none that is too far off."""
        target = comparable(sounds)
        budget = min(MOST_DISTANCE, DISTANCE_PER_PHONEME * len(target))
        order = count()
        queue: list[tuple[float, int, float, int, _Node, tuple[str, ...]]] = []
        visits: dict[tuple[int, _Node, int], set[tuple[str, ...]]] = {}
        matches: list[Match] = []

        def push(distance: float, position: int, node: _Node, words: tuple[str, ...]) -> None:
            if distance <= budget:
                heapq.heappush(queue, (distance + WORD_COST * len(words), next(order), distance, position, node, words))

        push(0.0, 0, self._root, ())
        while queue and len(matches) < limit:
            _, _, distance, position, node, words = heapq.heappop(queue)
            # Two ways into each state are enough to have a second choice when the best one collides.
            earlier = visits.setdefault((position, node, len(words)), set())
            if words in earlier or len(earlier) == 2:
                continue
            earlier.add(words)
            if node.word and position == len(target):
                if all(match.words != (*words, node.word) for match in matches):
                    matches.append(Match((*words, node.word), distance))
            elif node.word and len(words) + 1 < MOST_WORDS:
                push(distance, position, self._root, (*words, node.word))
                # Two words may share the consonant at their join, as in "bus stop".
                if position and not target[position - 1][-1].isdigit():
                    push(distance + 0.1, position - 1, self._root, (*words, node.word))
            if position < len(target):
                push(distance + gap(target[position]), position + 1, node, words)
            for sound, child in node.children.items():
                push(distance + gap(sound), position, child, words)
                if position < len(target):
                    push(distance + substitution(target[position], sound), position + 1, child, words)
        return matches
