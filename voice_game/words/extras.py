"""What players add to an answer: an adjective, an honorific, a middle name, a place, a year, or a sequel's number."""

from collections.abc import Iterator
from typing import NamedTuple

from voice_game.words.entries import Entry, Form, Level
from voice_game.words.folding import Tokens
from voice_game.words.lexicon import CATEGORIES, PROPER, Lexicon, Sense

MOST_EXTRAS = 2  # adjectives or honorifics
LONGEST_NAME = 5  # words
LAST_SEQUEL = 15
SHORTEST_SUBTITLE = 2  # words, and as many in the title, when no colon shows where it ends


class Found(NamedTuple):
    """A sense, and the words that gave it."""

    core: Tokens
    sense: Sense


class Extras:
    def __init__(self, lexicon: Lexicon, category: str, *, heard: bool) -> None:
        self._lexicon, self._language, self._category, self._heard = lexicon, lexicon.language, category, heard

    def find(self, words: Tokens) -> list[Found]:
        """In the category only."""
        for core in self._cores(words):
            if senses := self._senses(core):
                return [Found(core, sense) for sense in senses]
        if self._category == "celebrity":
            names = (words, *_without_leading(words, self._language.honorifics))[::-1]
            return next(filter(None, map(self._by_first_and_last_name, names)), [])
        if self._category == "food":
            return self._dish(words)
        if self._category == "film_tv":
            return self._sequel(words) or self._with_subtitle(words)
        return []

    def _senses(self, words: Tokens, category: str = "") -> list[Sense]:
        senses = self._lexicon.find_heard(words) if self._heard else self._lexicon.find(words)
        return [sense for sense in senses if sense.category == (category or self._category)]

    def _cores(self, words: Tokens) -> Iterator[Tokens]:
        """A table's own category may hold things of any kind."""
        category, language, is_own = self._category, self._language, self._category not in CATEGORIES
        if category not in PROPER:
            # In "orange, olive" the first word is an answer of its own.
            adjectives = {word for word in words if word in language.adjectives and not self._senses((word,))}
            for core in (words, *_without_leading(words, adjectives)):
                yield core
                yield from (rest[::-1] for rest in _without_leading(core[::-1], language.adjectives_after))
        if category == "celebrity" or is_own:
            yield from filter(self._is_a_name, _without_leading(words, language.honorifics))
        for head, tail in _splits(words):
            has_a_place = (category == "city" or is_own) and self._is_a_place(tail)
            has_a_year = (category == "film_tv" or is_own) and language.numbers.is_year(tail)
            if (has_a_place or has_a_year) and self._is_a_name(head):
                yield head

    def _is_a_name(self, words: Tokens) -> bool:
        return any(sense.category in PROPER or sense.form.written[0].isupper() for sense in self._senses(words))

    def _is_a_place(self, words: Tokens) -> bool:
        """*France*, *in France* or *Texas*."""
        places = (words, *_without_leading(words, self._language.place_links))
        return any(place in self._language.regions or self._senses(place, "country") for place in places)

    def _by_first_and_last_name(self, words: Tokens) -> list[Found]:
        """Middle names may be added or left out, but only a name that was given can give the letter."""
        if not 1 < len(words) <= LONGEST_NAME or not all(map(self._may_be_a_middle_name, words[1:-1])):
            return []
        people = self._lexicon.people.get((words[0], words[-1]), ())
        return [
            Found(words, sense.given_as(words))
            for sense in sorted(people, key=lambda sense: len(sense.written))
            if self._middle_names_agree(words[1:-1], sense.written[1 : sense.written.index(words[-1], 1)])
        ]

    def _middle_names_agree(self, given: Tokens, listed: Tokens) -> bool:
        """*F* and *Fitzgerald* do, but Jean-Pierre is not Jean-Paul."""
        return not given or all(any(one.startswith(name) or name.startswith(one) for one in given) for name in listed)

    def _may_be_a_middle_name(self, word: str) -> bool:
        return len(word) == 1 or word not in self._language.talk or bool(self._senses((word,), "first_name"))

    def _dish(self, words: Tokens) -> list[Found]:
        """One food made with another is an answer of its own: *gratin de poireaux*, *toast with honey*."""
        language = self._language
        for dish, rest in _splits(words):
            is_made_with = rest[0] in language.dish_links and self._senses(language.without_articles(rest[1:]))
            if is_made_with and (senses := self._senses(dish)):
                return [Found(words, followed_by(sense, f" {language.text(rest)}", words)) for sense in senses]
        return []

    def _sequel(self, words: Tokens) -> list[Found]:
        """*Rocky V* is an answer of its own, whether or not it is listed."""
        numbers = self._language.numbers
        if self._heard and numbers.value(words[-1:]) in (None, 1):  # "I" and "one" end too much talk
            return []
        *title, last = numbers.plain(words)
        if not title or not 0 < (number := numbers.value((last,)) or 0) <= LAST_SEQUEL:
            return []
        title = title[:-1] if len(title) > 1 and title[-1] in self._language.sequel_links else title
        if listed := self._senses((*title, last)):
            return [Found(words, sense) for sense in listed]
        senses = [] if self._heard and self._language.is_talk(tuple(title)) else self._senses(tuple(title))
        return [Found(words, sense if number == 1 else followed_by(sense, f" {number}", words)) for sense in senses]

    def _with_subtitle(self, words: Tokens) -> list[Found]:
        """In speech the subtitle must be a title too, or any sentence that begins with a title would win."""
        for title, subtitle in _splits(words):
            is_long = min(len(self._language.without_articles(title)), len(subtitle)) >= SHORTEST_SUBTITLE
            found = [Found(title, sense) for sense in self._senses(title)] or self._sequel(title)
            if not is_long or not found:
                continue
            if listed := self._senses(subtitle):
                return [Found(words, listed[0]._replace(letters=found[0].sense.letters))]
            if not self._heard and not self._is_a_remark(subtitle):
                return [Found(words, followed_by(found[0].sense, f": {self._language.text(subtitle)}", words))]
        return []

    def _is_a_remark(self, words: Tokens) -> bool:
        """As "is rubbish" is, and "a new hope" is not."""
        language = self._language
        if words[0] in (*language.articles, language.ampersand):
            return False
        return language.is_talk(words) or words[0] in language.templates.small_words


def followed_by(title: Sense, ending: str, said: Tokens) -> Sense:
    """A new answer that begins with a listed one."""
    entry = Entry((Form(title.entry.name + ending),), Level.RARE, title.entry.rude)
    return title._replace(entry=entry, form=Form(title.form.written + ending), said=said)


def _without_leading(words: Tokens, extras: frozenset[str] | set[str]) -> Iterator[Tokens]:
    for count in range(1, min(len(words) - 1, MOST_EXTRAS) + 1):
        if words[count - 1] not in extras:
            return
        yield words[count:]


def _splits(words: Tokens) -> Iterator[tuple[Tokens, Tokens]]:
    """The longest beginning first."""
    return ((words[:at], words[at:]) for at in range(len(words) - 1, 0, -1))
