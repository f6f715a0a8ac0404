"""A language is data: its small words, its plurals, its everyday talk, and what players may say to the host."""

import locale
import os
import plistlib
import re
import sys
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache, cached_property
from itertools import groupby, islice, pairwise, product
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from voice_game.basics.errors import Problem
from voice_game.basics.files import shipped
from voice_game.words.folding import Tokens, key, tokens
from voice_game.words.numbers import Numbers
from voice_game.words.padding import Padding
from voice_game.words.templates import Templates

MOST_SPELLINGS = 16  # of one phrase, through its words' homophones
LONGEST_COMPOUND = 5  # words
COMMON_TALK = 1000  # the commonest words of everyday talk
FALLBACK = "en"
LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # in gettext's order

_WRITTEN_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")


def languages() -> list[str]:
    return sorted(path.parent.name for path in shipped("lexicons").glob("*/language.toml"))


def system_language() -> str:
    """The first of the user's languages that the game has."""
    codes = (re.split(r"[-_.@]", tag)[0].lower() for tag in _system_tags())
    return next((code for code in codes if code in languages()), FALLBACK)


def _system_tags() -> list[str]:
    if named := next(filter(None, map(os.environ.get, LOCALE_VARIABLES)), None):
        return named.split(":")
    if sys.platform == "win32":
        import ctypes

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    try:  # macOS sets LANG only in a terminal, and only if asked to
        preferences = Path.home() / "Library" / "Preferences" / ".GlobalPreferences.plist"
        return list(plistlib.loads(preferences.read_bytes())["AppleLanguages"])
    except (OSError, RuntimeError, ValueError, KeyError):
        return []


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self.folder = shipped("lexicons") / code
        self.table = cache(self._table)  # whoever asks for one must not change it
        data = self.table("language")
        self.locale: str = data["locale"]
        self.articles = frozenset(data["articles"])
        self.hesitations = frozenset(data["hesitations"])
        self.elisions = frozenset(data.get("elisions", ()))
        self._elided_before = frozenset(data.get("elided_before", ()))
        self.ampersand: str = data["ampersand"]
        self.plural_endings: list[list[str]] = data["plural_endings"]
        self.accents: dict[str, list[str]] = data.get("accents", {})
        # A few words keep their accents when folded, because without them they are another word: maïs, mais.
        apart = data.get("kept_apart", ())
        self._apart = {word: "".join(tokens(word)) for word in (*apart, *map(self.plural, apart))}
        sounds = data["letter_sounds"]
        self.letter_sounds = {each: self.tokens(" ".join([each, *sounds.get(each, ())])) for each in ascii_uppercase}
        self.letter_links = [self.tokens(phrase) for phrase in data["letter_links"]]
        self.linking_words = frozenset(data["linking_words"]) | self.articles
        self.thinking_words = frozenset(self.tokens(" ".join(data["thinking_words"]))) | self.hesitations
        lead_ins = [*map(self.tokens, data["lead_ins"]), *zip(self.hesitations | self.articles)]
        self.lead_ins = frozenset(lead_ins)
        self.templates = Templates(self.table("requests"), self.table("replies"), self.tokens)
        self.reply_padding = Padding(
            [*lead_ins, *self.templates.before], [*zip(self.hesitations), *self.templates.after]
        )
        tails = [*zip(self.hesitations), *map(self.tokens, data["answer_tails"])]
        self.answer_padding = Padding([*lead_ins, *map(self.tokens, data["answer_lead_ins"])], tails)
        self.padding_for = cache(self._padding_for)
        self.name_links = frozenset(data["name_links"])
        self.name_endings, self.honorifics = self._words(data["name_endings"]), self._words(data["honorifics"])
        self.adjectives_after = self._words(data["adjectives_after"])
        self.adjectives = self._words(data["adjectives"]) | self.adjectives_after
        self.place_links, self.sequel_links = self._words(data["place_links"]), self._words(data["sequel_links"])
        self.dish_links = self._words(data["dish_links"])
        self.regions = frozenset(map(self.tokens, data["regions"].split(",")))
        self.numbers = Numbers(self.locale, data["numbers"], self.tokens)
        self.abbreviations: dict[str, list[str]] = data["abbreviations"]
        groups = [self.tokens(group) for group in data["other_spellings"].split(",")]
        self._usual_spelling = {other: usual for usual, *others in groups for other in others}
        self._usual_spelling |= {self.plural(one): self.plural(usual) for one, usual in self._usual_spelling.items()}
        self._name_sounds: list[list[str]] = data["name_sounds"]
        self._first_sounds: dict[str, str] = data.get("first_sounds", {})
        self._compound_links = frozenset(data.get("compound_links", ()))
        talk = dict.fromkeys(self.tokens(" ".join(self._lines("talk"))))
        self.talk = {word: rank for rank, word in enumerate(talk)}
        self._obscene = {self.tokens(line) for line in self._lines("obscene")}
        self._homophones: dict[str, list[str]] = {}
        for group in map(self.tokens, self._lines("homophones")):
            for word in group:
                known = self._homophones.setdefault(word, [])
                known += [other for other in dict.fromkeys(group) if other != word and other not in known]

    def _table(self, name: str) -> dict[str, Any]:
        return tomllib.loads((self.folder / f"{name}.toml").read_text("utf-8"))

    def _lines(self, name: str) -> list[str]:
        lines = (self.folder / f"{name}.txt").read_text("utf-8").splitlines()
        return [line for line in lines if line and line[0] != "#"]

    def _words(self, text: str) -> frozenset[str]:
        return frozenset(self.tokens(text))

    def tokens(self, text: str) -> Tokens:
        """Folded words, but for the few that keep their accents. An elision is two words: *l'ours* is *l*, *ours*."""
        words = self._folded(text)
        if not self._apart or text.isascii():
            return words
        pairs = zip(self.written_words(text), words, strict=True)
        return tuple(written if written in self._apart else word for written, word in pairs)

    def _folded(self, text: str) -> Tokens:
        words = tokens(text.replace("&", f" {self.ampersand} "))
        return tuple(part for word in words for part in self._unfused(word)) if self.elisions else words

    def _unfused(self, word: str) -> list[str]:
        head, _, rest = word.partition("'")
        return [head, *self._unfused(rest)] if rest and head in self.elisions else [word]

    def written_words(self, text: str) -> Tokens:
        """The same words as `tokens` gives, with their accents."""
        folded = self._folded(text)
        if not self.accents or text.isascii():
            return folded
        text = unicodedata.normalize("NFC", text.lower()).replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
        found = _WRITTEN_WORD.findall(text.replace("&", f" {self.ampersand} "))
        words = tuple(part for word in found for part in self._unfused(word))
        return words if list(map(tokens, words)) == list(zip(folded)) else folded

    def plain(self, words: Tokens) -> Tokens:
        """In one spelling, so that *St*, *tyre* and *14* can be compared with *saint*, *tire* and *XIV*."""
        if not (self.abbreviations.keys().isdisjoint(words) and self._usual_spelling.keys().isdisjoint(words)):
            *inner, last = (self.abbreviations.get(word, [self._usual_spelling.get(word, word)]) for word in words)
            words = (*(ways[0] for ways in inner), last[-1]) if inner or words[0] not in self.abbreviations else words
        return self.numbers.plain(words)

    def without_articles(self, words: Tokens) -> Tokens:
        return next((words[at:] for at, word in enumerate(words) if word not in self.articles), words[-1:])

    def with_accents(self, words: Tokens) -> Iterator[Tokens]:
        """What else these words may be, from someone who types no accents."""
        ways = ([word, *(apart for apart, plain in self._apart.items() if plain == word)] for word in words)
        return islice(product(*ways), 1, MOST_SPELLINGS)

    @cached_property
    def writings(self) -> dict[Tokens, list[Tokens]]:
        """How the language's own files write each folded word and phrase, everyday talk first."""
        writings: dict[Tokens, list[Tokens]] = {}
        for text in self._all_texts() if self.accents else ():
            written, folded = self.written_words(text), self.tokens(text)
            for words, spelt in [(folded, written), *zip(zip(folded), zip(written), strict=True)]:
                if spelt not in (known := writings.setdefault(words, [])):
                    known.append(spelt)
        return writings

    @cached_property
    def real_words(self) -> frozenset[str]:
        """Words that are never taken for a misspelt answer: *pleasant* is not *pheasant*. The list is optional."""
        return frozenset(self._lines("real_words") if (self.folder / "real_words.txt").exists() else ())

    def is_word(self, word: str) -> bool:
        return word in self.talk or word in self.real_words

    @cached_property
    def clues(self) -> dict[str, dict[str, str]]:
        """By category and entry. The file is optional."""
        return self.table("hints") if (self.folder / "hints.toml").exists() else {}

    def _all_texts(self) -> Iterator[str]:
        """Every written and spoken form in the word files, and every string that players may say."""
        yield from self._lines("talk")
        padding = [self.table("language")[name] for name in ("lead_ins", "answer_lead_ins", "answer_tails")]
        padding += [self.table("requests")[name] for name in ("before", "after")]
        lists = [table for name, table in self.table("replies").items() if name != "replies"]
        yield from self.templates.all_wordings()
        yield from _strings([lists, padding, self.table("phrases")["short_names"]])
        for path in sorted({*self.folder.rglob("*.txt")} - {self.folder / "real_words.txt"}):  # it has no accents
            for line in self._lines(str(path.relative_to(self.folder).with_suffix(""))):
                yield from filter(str.strip, re.split(r"[;\[\]]", line.partition("|")[0]))

    def ways_to_write(self, words: Tokens) -> list[Tokens]:
        """As the language's files write the whole phrase, or else with each word as they first write it."""
        return self.writings.get(words) or [tuple(self.writings.get((word,), [(word,)])[0][0] for word in words)]

    def text(self, words: Tokens) -> str:
        """Folded or written words, as they are best shown and read aloud."""
        ends = ["'" if self.elides(word, after) else " " for word, after in pairwise([*words, ""])]
        return "".join(word + end for word, end in zip(self.ways_to_write(words)[0], ends, strict=True)).strip()

    def elides(self, word: str, following: str) -> bool:
        return word in self.elisions and key(tokens(following))[:1] in self._elided_before

    def plural(self, word: str) -> str:
        one, many = next(pair for pair in self.plural_endings if word.endswith(pair[0]))
        return word.removesuffix(one) + many

    def singulars(self, word: str) -> set[str]:
        """What has this plural. Only a lexicon can say which of them is a word."""
        stems = (word.removesuffix(many) + one for one, many in self.plural_endings if word.endswith(many))
        return {stem for stem in stems if self.plural(stem) == word}

    def plurals(self, words: Tokens) -> list[Tokens]:
        """The last word takes the plural. In French compounds, the words before any link do: *pommes de terre*."""
        last = (*words[:-1], self.plural(words[-1]))
        if not self._compound_links or len(words) == 1:
            return [last]
        link = next((at for at, word in enumerate(words) if at and word in self._compound_links), len(words))
        agreeing = (*map(self.plural, words[:link]), *words[link:])
        return [agreeing] if link < len(words) else [agreeing, last]

    def singular_keys(self, words: Tokens) -> set[str]:
        """The keys of whatever these words may be the plural of."""
        keys = self.singulars(key(words))
        if self._compound_links and 1 < len(words) <= LONGEST_COMPOUND:
            keys |= set(map(key, product(*({word, *self.singulars(word)} for word in words))))
        return keys - {key(words)}

    def spellings(self, words: Tokens) -> Iterator[Tokens]:
        """The words as they are, then as their homophones spell them."""
        return islice(product(*([word, *self._homophones.get(word, ())] for word in words)), MOST_SPELLINGS)

    def sounds(self, spelling: str) -> str:
        """Roughly how a folded name sounds: enough to tell whether two are alike."""
        for letters, sound in self._name_sounds:
            spelling = spelling.replace(letters, sound)
        return "".join(letter for letter, _ in groupby(spelling))

    def first_sound(self, word: str) -> str:
        """The sound that a word starts with, named by the letter that usually spells it."""
        spelt = max((start for start in self._first_sounds if word.startswith(start)), key=len, default=None)
        return self._first_sounds[spelt] if spelt else word[:1]

    def sounds_as(self, word: str, letter: str) -> bool:
        return self.first_sound(word) == self.first_sound(letter.lower())

    def _padding_for(self, letter: str) -> Padding:
        """The padding of an answer to this letter, which adds the letter itself, "T for" and "for T"."""
        sounds = list(zip(self.letter_sounds[letter]))
        spelt_out = [(*sound, *link) for sound in sounds for link in self.letter_links]
        after = [*self.answer_padding.after, (*self.letter_links[0], *sounds[0])]
        return Padding([*self.answer_padding.before, *sounds, *spelt_out], after)

    def cores(self, words: Tokens, letter: str | None) -> list[Tokens]:
        """Of an answer to this letter. With none, as in the quiz, "T for tiger" brings its own."""
        letter = letter or (words[0].upper() if self.is_spelt_out(words) else None)
        return (self.padding_for(letter) if letter else self.answer_padding).cores(words)

    def is_spelt_out(self, words: Tokens) -> bool:
        has_link = any(words[1 : 1 + len(link)] == link != words[1:] for link in self.letter_links)
        return has_link and words[0].upper() in self.letter_sounds

    def names_a_thing(self, words: Tokens) -> bool:
        """Whether an article or "B for" shows that a bee or a rose is meant, and not the letter or a player."""
        return not set(words).isdisjoint([*self.articles, *(link[0] for link in self.letter_links)])

    def is_letter_alone(self, words: Tokens, letter: str) -> bool:
        if self.names_a_thing(words):
            return False
        cores = self.padding_for(letter).cores(words)
        return any(len(core) == 1 and core[0] in self.letter_sounds[letter] for core in cores)

    def is_talk(self, words: Tokens) -> bool:
        return all(word in self.talk or word in self.hesitations for word in words)

    def is_obscene(self, words: Tokens) -> bool:
        runs = (words[start : start + length] for start in range(len(words)) for length in (1, 2, 3))
        return (key(words),) in self._obscene or any(run in self._obscene for run in runs)


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    else:
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)


@cache
def load_language(code: str) -> Language:
    if code not in languages():
        raise Problem(f"There is no language {code!r}: choose from {', '.join(languages())}.")
    return Language(code)
