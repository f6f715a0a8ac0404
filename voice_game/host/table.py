"""All that a conversation works with: the room, the seats, the words and the settings."""

import gc
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial

from voice_game.audio.clock import frames
from voice_game.basics.errors import Complaint, Problem
from voice_game.basics.files import data_folder
from voice_game.events import Heard, Standing, Standings
from voice_game.games.texto import Call
from voice_game.hearing.recogniser import Recogniser
from voice_game.hearing.utterance import UNKNOWN_WORD, Utterance, Vocabulary
from voice_game.host.commands import OVER_THE_HOST, Commands
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.loop.room import Room
from voice_game.host.requests import Say
from voice_game.host.seating import Seating
from voice_game.host.settings import Settings
from voice_game.referee.choices import Choices, interruption_vocabulary, reply_vocabulary
from voice_game.referee.recorder import Recorder
from voice_game.referee.vocabulary import race_vocabulary
from voice_game.storage.house_words import HouseWords
from voice_game.words.entries import Entry, Form, Level
from voice_game.words.folding import Tokens
from voice_game.words.lexicon import Lexicon

TYPING_STRETCH = 3  # questions wait this much longer when every reply has to be typed


@dataclass
class Table:
    room: Room
    phrases: Phrases
    seating: Seating
    recogniser: Recogniser | None
    words: Callable[[], Lexicon]  # loaded once, while the host greets the table
    settings: Settings = field(default_factory=Settings)
    quick: bool = False  # no voices are taken
    stores: bool = True  # False for a demonstration, which leaves nothing on disk
    recorder: Recorder | None = None
    stacked: tuple[Call, ...] = ()  # the calls of a demonstration, whose players know few words
    scores: Callable[[], Mapping[str, int]] = dict

    def __post_init__(self) -> None:
        self.language = self.phrases.language
        self.room.word_notice = self.phrases.notice
        self.commands = Commands(self.phrases, {})
        self.disk_refused = self.disk_warned = False
        self._vocabulary = lru_cache(6)(partial(reply_vocabulary, self.language))
        self._race_vocabulary: dict[tuple[Tokens, ...], Vocabulary] = {}

    @property
    def now(self) -> int:
        return self.room.now

    def after(self, seconds: float) -> int:
        """The deadline for a reply that is not a race."""
        return self.now + frames(seconds * (self.settings.patience or 3) * (1 if self.room.ear else TYPING_STRETCH))

    def timer(self, seconds: float) -> int | None:
        """The frames that a game's timer runs for, or None when timers are off."""
        return frames(seconds * self.settings.patience) or None

    def say(self, phrase: str, **fields: object) -> Say:
        return Say(self.phrases.line(phrase, **fields))

    def remark(self, phrase: str, *, wait: bool = True, **fields: object) -> Say:
        return Say(self.phrases.line(phrase, **fields), aside=True, wait=wait)

    def can_hear(self, words: Tokens) -> bool:
        return self.recogniser is None or self.recogniser.can_hear(words)

    def vocabulary(self, choices: Choices | None = None) -> Vocabulary:
        """The choices and the commands, against everyday talk."""
        return self._vocabulary(frozenset(choices.phrases if choices else ()), self.commands.phrases)

    @cached_property
    def interruptions(self) -> Vocabulary:
        urgent, halt = self.phrases.choices(*OVER_THE_HOST), self.phrases.choices("halt")
        return interruption_vocabulary(urgent, halt, Commands(self.phrases, {}).phrases)

    def race_vocabulary(self) -> Vocabulary:
        """It is large, so there is only ever one, kept until the game, the players or the words change."""
        if not self.room.ear:
            return self.vocabulary()
        if self.commands.phrases not in self._race_vocabulary:
            self._race_vocabulary.clear()
            names = [self.language.tokens(way) for ways in self.names().values() for way in ways]
            vocabulary = race_vocabulary(self.words(), [*self.commands.phrases, *names])
            self.prepare(self._race_vocabulary.setdefault(self.commands.phrases, vocabulary))
            if self.recogniser:  # or the first unknown word would wait for the open vocabulary to load
                self.recogniser.prepare(None)
        return self._race_vocabulary[self.commands.phrases]

    def renew_decoders(self) -> None:
        """They grow with all that they hear."""
        self._race_vocabulary.clear()
        if self.room.ear:
            gc.collect()  # the last game's cards still refer to its vocabulary, and to each other

    def teach(self, category: str, word: str) -> None:
        entry = Entry((Form(word),), Level.RARE)
        self.words().add(category, entry)
        self._race_vocabulary.clear()
        with self.storing():
            if self.stores:
                HouseWords(self.language.code).add(category, entry)

    def prepare(self, vocabulary: Vocabulary) -> None:
        if self.recogniser and self.room.ear:
            self.recogniser.prepare(vocabulary)

    def ways_to_say(self, name: str) -> list[str]:
        """A name as it is written, and as the recogniser has it."""
        senses = self.words().find(self.language.tokens(name))
        return [name, *(sense.form.spoken for sense in senses if sense.category == "first_name" and sense.form.spoken)]

    def names(self) -> dict[str, list[str]]:
        return {player: self.ways_to_say(self.seating.name(player)) for player in self.seating.players}

    def seats_changed(self) -> None:
        self.commands = Commands(self.phrases, self.names(), self.commands.obeyed)
        self.show_standings()

    def show_standings(self, *, final: bool = False) -> None:
        scores, seats = self.scores(), self.seating.seats.items()
        rows = tuple(Standing(who, seat.called, seat.key, scores.get(who, 0), bool(seat.voices)) for who, seat in seats)
        self.room.show(Standings(rows, final))

    def score_line(self) -> str:
        ranked = sorted(self.scores().items(), key=lambda item: -item[1])
        return " ".join(self.phrases.text("one_score", player=self.seating.name(who), score=n) for who, n in ranked)

    def caption(self, said: Utterance | str, player: str | None = None) -> None:
        text = said if isinstance(said, str) else self.language.text(said.tokens).replace(UNKNOWN_WORD, "...")
        if text and not self.language.is_obscene(self.language.tokens(text)):
            self.room.show(Heard(text, player))

    @contextmanager
    def storing(self) -> Iterator[None]:
        """A disk that refuses never stops the game. The driver says so once."""
        try:
            yield
        except (OSError, Problem) as error:
            if not self.disk_refused:
                self.room.notify(Complaint(error, "disk", getattr(error, "filename", None) or data_folder()))
            self.disk_refused = True
