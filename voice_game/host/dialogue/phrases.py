"""The words of the host, and of the players' replies to it, from a language's files."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import pairwise

from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal

from voice_game.basics.errors import Complaint, Problem
from voice_game.referee.choices import Choices, Meaning
from voice_game.words.folding import fold
from voice_game.words.language import Language
from voice_game.words.pronouncing import Pronouncer
from voice_game.words.templates import SLOT

SHORTEST_NAME = 2  # letters: anything so short is an abbreviation, unless it is a word
MOST_MORE_CARDS = 10  # in "five more cards"
_WORD_OR_NUMBER = re.compile(r"[^\W\d_]+|\d+")


class Phrases:
    def __init__(self, language: Language) -> None:
        self.language = language
        self._data = self._spoken = language.table("phrases")
        self._locale, self.pronouncer = Locale.parse(language.locale), Pronouncer(language)
        self._replies = language.table("replies")
        self._times_said: Counter[str] = Counter()
        self.first_wording = 0  # of each phrase: another number for another evening
        self.rival_names: list[str] = self._data["rival_names"]
        self.voice_tags: list[str] = self._data["voice_tags"]
        self.azerty: bool = self._data["azerty"]
        self.short_names: list[str] = self._data["short_names"]
        self.letters: dict[str, list[str]] = self._replies["letters"]
        self.call_words: str = self._replies["call_words"]
        self.alike_letters: list[str] = self._replies["alike_letters"]
        self.family_names: list[str] = self._replies["family_names"]
        self.practice_call: list[str] = self._data["practice_call"]
        self.practice_words: list[str] = self._data["practice_words"]
        self.numbers: list[str] = self._replies["numbers"]

    def word_for(self, *, microphone: bool) -> None:
        """Without one, they never tell anyone to speak."""
        typed = {} if microphone else self._spoken["typed"]
        self._data = self._spoken | {part: self._spoken[part] | texts for part, texts in typed.items()}

    def text(self, phrase: str, **fields: object) -> str:
        """A phrase with several wordings takes them in turn."""
        text = self.next_text(phrase, **fields)
        self._times_said[phrase] += 1
        return text

    def next_text(self, phrase: str, **fields: object) -> str:
        """What `text` will give."""
        wordings = self._data["lines"][phrase]
        if isinstance(wordings, list):
            wordings = wordings[(self.first_wording + self._times_said[phrase]) % len(wordings)]
        numbers = {name: self.number(value) for name, value in fields.items() if isinstance(value, int)}
        text = str(wordings).format(**fields | numbers)
        return text[:1].upper() + text[1:]

    def label(self, name: str, /, **fields: object) -> str:
        """Words for a screen or a page."""
        return str(self._data["labels"][name]).format(**fields)

    def notice(self, sentence: Complaint | Problem | str) -> str:
        kind, facts = "", dict[str, object]()
        reason = sentence.reason if isinstance(sentence, Complaint) else sentence
        if isinstance(sentence, Complaint):
            kind, facts = sentence.kind, {"place": sentence.place}
        if isinstance(reason, Problem) and reason.kind:
            kind, facts = reason.kind, reason.facts
        return str(self._data["notices"][kind]).format(detail=sentence, **facts) if kind else str(sentence)

    def number(self, number: int) -> str:
        return str(number).replace("-", self._data["minus"])

    def category(self, category: str, *, young: bool = False) -> str:
        names = self._data["categories"] | (self._data["categories_for_children"] if young else {})
        return str(names.get(category) or self._sayable(category))

    def _sayable(self, category: str) -> str:
        """An own category is named after its file, which may be week3 or sp_wk3_v2."""
        parts = _WORD_OR_NUMBER.findall(category)
        words = [part for part in parts if self._can_be_said(part)]
        if not words:
            return self.label("your_list")
        number = next((after for word, after in pairwise(parts) if word == words[-1] and after.isdigit()), None)
        name = self.language.text(tuple(words)) if category.islower() else " ".join(words)
        return self.label("numbered_list", name=name, number=number) if number else name

    def _can_be_said(self, part: str) -> bool:
        part = fold(part)
        has_a_vowel = not set(part).isdisjoint("aeiouy")
        return has_a_vowel and (len(part) > SHORTEST_NAME or self.language.is_word(part))

    def confirmation(self, meaning: Meaning) -> str | None:
        """The name of the line that asks whether this was meant, if it is worth asking."""
        phrase = f"confirm_{meaning.name}"
        return phrase if phrase in self._data["lines"] else None

    def counted(self, thing: str, count: float, places: int = 0) -> str:
        wordings = self._data["counted"][thing]
        number = self.decimal(count, places) if places else self.number(round(count))
        text = wordings.get(self._locale.plural_form(Decimal(f"{count:.{places}f}")), wordings["other"])
        feminine = self._data.get("feminine_counts", {}) if wordings.get("feminine") else {}
        return str(text).format(count=feminine.get(number, number))

    def decimal(self, number: float, places: int = 1) -> str:
        return format_decimal(number, f"0.{'0' * places}", self._locale)

    def listed(self, items: Iterable[str]) -> str:
        return format_list(list(items), locale=self._locale)

    def one_of(self, items: Iterable[str]) -> str:
        return format_list(list(items), "or", self._locale)

    def decent(self, word: str) -> str:
        """The word itself, unless the host must not repeat it."""
        return self.label("that_word") if self.language.is_obscene(self.language.tokens(word)) else word

    def cues(self, letter: str, *, young: bool) -> list[str]:
        return list(self._data["sound_cues" if young else "cues"].get(letter, []))

    def wordings(self, reply: str) -> list[str]:
        return self.language.templates.reply(reply)

    def choices(self, *replies: str) -> Choices:
        """By their wordings that have no slot."""
        return Choices(self.language, {Meaning(reply): _plain(self.wordings(reply)) for reply in replies})

    def choices_of(self, reply: str, details: Mapping[str, list[str]]) -> Choices:
        """One meaning for each detail, whose ways of being said fill the slot in the reply's wordings."""
        return Choices(self.language, _filled(reply, self.wordings(reply), details))

    def counts(self, first: int, last: int) -> dict[str, list[str]]:
        """The ways to give each of these numbers, as details for `choices_of`."""
        return {str(number): [self.numbers[number], str(number)] for number in range(first, last + 1)}

    def requests(self, names: Mapping[str, list[str]]) -> Choices:
        """All that can be said at any time, with the ways to say each player's name."""
        templates, plain, filled = self.language.templates, dict[Meaning, list[str]](), dict[Meaning, list[str]]()
        for name in templates.requests:
            if name != "host":  # that only goes in front of a request
                texts = templates.request(name)
                plain[Meaning(name)] = _plain(_with_others(texts, names))
                takes_a_number = any("{number}" in text for text in texts)
                filled |= _filled(name, texts, self.counts(1, MOST_MORE_CARDS) if takes_a_number else names)
        return Choices(self.language, filled | plain)  # with a player called Grandma, "Grandma can't see" is about her

    def category_names(self, category: str) -> list[str]:
        others = self._replies["categories"].get(category, [category.replace("_", " ")])
        return list(dict.fromkeys([self.category(category), *others]))


def _plain(wordings: list[str]) -> list[str]:
    return [wording for wording in wordings if "{" not in wording]


def _with_others(wordings: list[str], details: Mapping[str, list[str]]) -> list[str]:
    """`{other}` takes any of the details."""
    everyone = [way for ways in details.values() for way in ways]
    return [each.replace("{other}", way) for each in wordings for way in (everyone if "{other}" in each else [""])]


def _filled(name: str, wordings: list[str], details: Mapping[str, list[str]]) -> dict[Meaning, list[str]]:
    """A slot takes the detail that is meant."""
    parts = [SLOT.split(wording) for wording in _with_others(wordings, details) if "{" in wording]
    return {
        Meaning(name, detail): [way.join(each) for each in parts for way in ways] for detail, ways in details.items()
    }
