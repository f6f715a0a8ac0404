"""The little of WordNet 3.0 that the builder needs, read from its data files (see `man wndb`)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

HYPONYM, INSTANCE, USAGE_MEMBER = "~", "~i", "-u"


@dataclass(frozen=True)
class Synset:
    lemmas: tuple[str, ...]
    pointers: tuple[tuple[str, int], ...]  # (kind, offset), to nouns only


class WordNet:
    """Nouns, by the byte offsets that WordNet uses as synset ids."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._data = (folder / "data.noun").read_bytes()
        self.senses = {_spaced(row[0]): [int(n) for n in row[-int(row[2]) :]] for row in self._rows("index.noun")}
        self.adjectives = {_spaced(row[0]) for row in self._rows("index.adj")}
        # How often each word, in any part of speech, and each of its noun senses occur in WordNet's tagged corpus.
        self.uses: Counter[str] = Counter()
        self._noun_uses: Counter[tuple[str, int]] = Counter()
        for sense_key, number, count in self._rows("cntlist.rev"):
            word, _, rest = _spaced(sense_key).partition("%")
            self.uses[word] += int(count)
            if rest.startswith("1"):
                self._noun_uses[word, int(number)] += int(count)
        self.irregular_plurals: defaultdict[str, list[str]] = defaultdict(list)
        for plural, *singulars in self._rows("noun.exc"):
            for singular in singulars:
                self.irregular_plurals[_spaced(singular)].append(_spaced(plural))

    def _rows(self, name: str) -> Iterator[list[str]]:
        with (self._folder / name).open(encoding="ascii") as lines:
            yield from (line.split() for line in lines if not line.startswith(" "))  # the licence is indented

    def synset(self, offset: int) -> Synset:
        fields = self._data[offset : self._data.index(b"|", offset)].decode("ascii").split()
        end = 4 + 2 * int(fields[3], 16)
        links = fields[end + 1 :]
        pointers = zip(links[0::4], links[1::4], links[2::4], strict=True)
        return Synset(
            tuple(_spaced(lemma) for lemma in fields[4:end:2]),
            tuple((kind, int(target)) for kind, target, part in pointers if part == "n"),
        )

    def offset(self, name: str) -> int:
        """The synset with a name such as `plant.2`: the second noun sense of *plant*."""
        word, _, number = name.partition(".")
        return self.senses[word][int(number) - 1]

    def linked(self, offsets: Iterable[int], kind: str) -> set[int]:
        return {target for offset in offsets for link, target in self.synset(offset).pointers if link == kind}

    def below(self, roots: Iterable[str]) -> set[int]:
        """The named synsets and all their kinds, without named individuals."""
        found: set[int] = set()
        level = {self.offset(root) for root in roots}
        while level:
            found |= level
            level = self.linked(level, HYPONYM) - found
        return found

    def is_plain_word(self, word: str) -> bool:
        """Whether a lower-case word is an adjective, or is in use as something other than a name."""
        if word in self.adjectives:
            return True
        offsets = self.senses.get(word)
        return bool(self.uses[word]) and (not offsets or word in self.synset(offsets[0]).lemmas)

    def mainly_means(self, word: str, synsets: set[int]) -> bool:
        """Whether the commonest use of a lower-case word is one of `synsets`."""
        inside = [n for n, offset in enumerate(self.senses.get(word, []), 1) if offset in synsets]
        if self.uses[word]:
            return 2 * sum(self._noun_uses[word, n] for n in inside) >= self.uses[word]
        return 1 in inside and word not in self.adjectives


def _spaced(lemma: str) -> str:
    return lemma.replace("_", " ")
