"""The words of the host, and of the players' replies to it, from a language's phrases.toml and replies.toml."""

from collections import Counter
from collections.abc import Iterable, Mapping

from voice_game.basics.errors import Complaint
from voice_game.referee.choices import Choices, Meaning
from voice_game.words.language import Language


class Phrases:
    def __init__(self, language: Language) -> None:
        self.language = language
        self._data = language.table("phrases")
        self._replies = language.table("replies")
        self._times_said: Counter[str] = Counter()
        self.voice_tags: list[str] = self._data["voice_tags"]
        self.short_names: list[str] = self._data["short_names"]
        self.letters: dict[str, dict[str, list[str]]] = self._replies["letters"]
        self.numbers: list[str] = self._replies["numbers"]

    def text(self, phrase: str, **fields: object) -> str:
        """A phrase with several wordings takes them in turn."""
        wordings = self._data["lines"][phrase]
        if isinstance(wordings, list):
            wordings = wordings[self._times_said[phrase] % len(wordings)]
            self._times_said[phrase] += 1
        numbers = {name: self.number(value) for name, value in fields.items() if isinstance(value, int)}
        text = str(wordings).format(**fields | numbers)
        return text[:1].upper() + text[1:]

    def label(self, name: str, **fields: object) -> str:
        """Words for a screen or a page."""
        return str(self._data["labels"][name]).format(**fields)

    def notice(self, sentence: Complaint | str) -> str:
        if not isinstance(sentence, Complaint):
            return sentence
        return str(self._data["notices"][sentence.kind]).format(detail=sentence, place=sentence.place)

    def number(self, number: int) -> str:
        return str(number).replace("-", self._data["minus"])

    def category(self, category: str) -> str:
        return str(self._data["categories"].get(category, category.replace("_", " ")))

    def counted(self, thing: str, count: int) -> str:
        one, many = self._data["counted"][thing]
        text = str(one if abs(count) in self._data["singular_counts"] else many).format(count=self.number(count))
        return str(self._data.get("counted_aloud", {}).get(text, text))

    def decimal(self, number: float) -> str:
        return f"{number:.1f}".replace(".", self._data["decimal_point"])

    def listed(self, items: Iterable[str]) -> str:
        *others, last = items
        return f"{', '.join(others)} {self.language.ampersand} {last}" if others else last

    def decent(self, word: str) -> str:
        """The word itself, unless the host must not repeat it."""
        return self.label("that_word") if self.language.is_obscene(self.language.tokens(word)) else word

    def cues(self, letter: str, *, young: bool) -> list[str]:
        return list(self._data["sound_cues" if young else "cues"].get(letter, []))

    def wordings(self, reply: str) -> list[str]:
        return list(self._replies["replies"][reply])

    def choices(self, *replies: str) -> Choices:
        return Choices(self.language, {Meaning(reply): self.wordings(reply) for reply in replies})

    def choices_of(self, reply: str, details: Mapping[str, Iterable[str]]) -> Choices:
        """One meaning for each detail, whose ways of being said fill the `{}` in the reply's wordings."""
        wordings = {
            Meaning(reply, detail): [wording.format(said) for said in ways for wording in self.wordings(reply)]
            for detail, ways in details.items()
        }
        return Choices(self.language, wordings)

    def category_names(self, category: str) -> list[str]:
        return [self.category(category), *self._replies["categories"].get(category, [])]
