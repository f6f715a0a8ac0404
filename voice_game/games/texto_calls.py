"""Which calls a lexicon can answer, a deck of them, examples and hints."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from random import Random
from typing import NamedTuple

from voice_game.games.settings import Settings
from voice_game.games.texto import Call, Card
from voice_game.games.texto_deck import FULL_DECK, Supply, deal, fair_letters
from voice_game.words.entries import Entry, Level
from voice_game.words.folding import Tokens, fold, initial
from voice_game.words.lexicon import CATEGORIES, Lexicon, Sense

SHORTEST_SPELT = 3  # letters: the first two of a shorter word are all of it


class Hint(NamedTuple):
    word: str
    clue: str | None
    first_letters: str


class Calls:
    def __init__(self, lexicon: Lexicon, can_hear: Callable[[Tokens], bool]) -> None:
        self._lexicon, self._can_hear = lexicon, can_hear
        self._answers: dict[str, dict[str, dict[Entry, Sense]]] = {}

    def answers(self, category: str) -> dict[str, dict[Entry, Sense]]:
        """For each letter, the answers that are well known, decent and hearable, by the name that they go by."""
        if category not in self._answers:
            by_letter = self._answers[category] = {}
            articles = self._lexicon.language.articles
            for sense in self._lexicon.senses[category]:
                entry = sense.entry
                known = entry.level > Level.RARE or category not in CATEGORIES
                plain = sense.form.written == entry.name and (len(sense.said) == 1 or sense.said[0] not in articles)
                if known and plain and not entry.rude and sense.letters[0].isalpha() and self._can_hear(sense.said):
                    by_letter.setdefault(sense.letters[0], {})[entry] = sense
        return self._answers[category]

    def supply(self, settings: Settings) -> Supply:
        supply: dict[Call, int] = {}
        repeats = settings.repeats == "allowed"
        for category in filter(self._lexicon.entries.__contains__, settings.categories or CATEGORIES):
            answers = self.answers(category)
            known = {letter: len(entries) for letter, entries in answers.items()}
            easy = Counter(letter for letter in answers for entry in answers[letter] if entry.level == Level.EASY)
            if category in CATEGORIES:
                letters = fair_letters(known, easy, settings.difficulty)
                supply |= {Call(category, letter): FULL_DECK if repeats else known[letter] for letter in letters}
            else:  # a table's own: one answer will do
                supply |= {Call(category, letter): count for letter, count in known.items()}
        return supply

    def deal(self, supply: Supply, cards: int, dice: Random, made: Iterable[Call]) -> tuple[Card, ...]:
        return deal(supply, cards, dice, made)

    def example(self, call: Call, avoid: Collection[str], dice: Random) -> str | None:
        """One of the best-known answers whose folded name is not to be avoided."""
        entries = self._fitting(call, avoid)
        best = [entry for entry in entries if entry.level == Level.EASY] or entries
        return dice.choice(best).name if best else None

    def well_known(self, call: Call, avoid: Collection[str]) -> list[str]:
        return [entry.name for entry in self._fitting(call, avoid)]

    def to_hint_at(self, call: Call, avoid: Collection[str], dice: Random) -> Hint | None:
        """An answer that has a clue, or else one that is long enough to give two of its letters away."""
        clues = self._lexicon.language.clues.get(call.category, {})
        entries = [entry for entry in self._fitting(call, avoid) if initial(entry.name) == call.letter]
        usable = [entry for entry in entries if entry.name in clues or len(fold(entry.name)) >= SHORTEST_SPELT]
        if not usable:
            return None
        word = max(usable, key=lambda entry: (entry.name in clues, entry.level, dice.random())).name
        return Hint(word, clues.get(word), fold(word)[:2].upper() if len(fold(word)) >= SHORTEST_SPELT else "")

    def _fitting(self, call: Call, avoid: Collection[str]) -> list[Entry]:
        language = self._lexicon.language
        return [
            entry
            for entry in self.answers(call.category).get(call.letter, {})
            if fold(entry.name) not in avoid and not language.is_obscene(language.tokens(entry.name))
        ]
