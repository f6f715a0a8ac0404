"""Keeps what an evening changes: the seats and their voices, the settings, the journal and the house words."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from voice_game.basics.errors import Complaint, Problem
from voice_game.basics.files import data_folder
from voice_game.events import Playing, Standing, Standings
from voice_game.games.settings import Settings
from voice_game.games.standings import standings
from voice_game.games.state import Act, Continued, Finished, GameState, Joined, Left, Resumed, Step
from voice_game.games.texto_deck import Difficulty
from voice_game.hearing.prints import VoicePrint
from voice_game.hearing.voices import Recalled
from voice_game.host.catalogue import GAMES, START_STATES
from voice_game.host.dialogue.setup import Setup
from voice_game.host.dialogue.understanding import Understanding
from voice_game.host.game import Game
from voice_game.host.loop.room import Room
from voice_game.host.players.seats import Seats
from voice_game.storage.forgetting import delete_voices_of, delete_voices_of_stopped_games
from voice_game.storage.house_words import HouseWords, category_id
from voice_game.storage.journal import Configured, Journal, read_journals
from voice_game.storage.voices import SeatPrints, game_prints_path, load_prints, remembered_path, save_prints
from voice_game.words.entries import Entry, Form, Level, parse_entry
from voice_game.words.lexicon import Lexicon

GAMES_REMEMBERED = 60


@dataclass
class Keeper:
    room: Room
    load_words: Callable[[], tuple[Lexicon, list[Complaint]]]  # it is slow, so it waits for the greeting
    settings: Settings = field(default_factory=Settings)
    seats: Seats = field(default_factory=Seats)
    seed: int = 0  # the next game's
    unfinished: Journal | None = None
    warnings: list[str] = field(default_factory=list)  # the names of phrases
    stores: bool = True  # False for a demonstration, which leaves nothing on disk
    is_seeded: bool = True  # False when `seed` was picked at random
    games: Mapping[str, Game] = field(default_factory=lambda: GAMES)
    journal: Journal | None = field(default=None, init=False)  # of the latest game
    disk_refused: bool = field(default=False, init=False)
    _earlier: list[tuple[Difficulty | None, GameState]] | None = field(default=None, init=False)
    _kit: Any = field(default=None, init=False)

    @cached_property
    def lexicon(self) -> Lexicon:
        lexicon, complaints = self.load_words()
        for complaint in complaints:
            self.room.notify(complaint)
        if complaints:
            self.warnings.append("lines_left_out")
        return lexicon

    @cached_property
    def understanding(self) -> Understanding:
        """It is made again when the seats change."""
        return Understanding(self.room.phrases, self.lexicon, self.seats, self.room.voices.whose)

    @property
    def setup(self) -> Setup:
        room, journal, saved = self.room, self.journal, self.unfinished
        return Setup(
            room.phrases,
            self.lexicon,
            self.understanding.commands,
            self.seats,
            self.settings,
            hears=self.hears,
            speaks=bool(room.synthesiser) and not room.stream.stalled,
            shows_lists=room.shows_lists,
            can_hear=room.can_hear,
            warnings=tuple(self.warnings),
            unfinished=(saved.heading.game, saved.state.players) if saved else None,
            kit=self._kit,
            options=self.games[journal.heading.game].options if journal and not journal.finished else (),
            seed=journal.heading.seed if journal else self.seed,
            is_seeded=self.is_seeded,
            standings=standings(journal.state) if journal else (),
            has_played=tuple(journal.everyone) if journal else (),
        )

    @property
    def hears(self) -> bool:
        return bool(self.room.ear) and not self.room.stream.stalled

    @property
    def state(self) -> GameState | None:
        return self.journal.state if self.journal else None

    @property
    def has_saved_game(self) -> bool:
        journal = self.journal or self.unfinished
        return bool(journal and journal.on_disk and not journal.finished)

    @property
    def has_saved_voices(self) -> bool:
        """With the saved game. Nobody has agreed to that, so the host says so."""
        return self.has_saved_game and bool(self.journal and self.room.voices.prints)

    @property
    def dice(self) -> Random:
        assert self.journal
        moves = sum(not isinstance(act, Joined | Left | Configured | Step) for act in self.journal.acts)
        return Random(f"{self.journal.heading.seed}/{moves}")

    @property
    def earlier(self) -> list[GameState]:
        """They are read once a game. Those against a rival of another strength do not count."""
        if self._earlier is None and (journal := self.journal):
            latest = islice(read_journals(START_STATES, []), GAMES_REMEMBERED if self.stores else 0)
            alike = (each for each in latest if each.heading.game == journal.heading.game and each.finished)
            self._earlier = [(each.settings.rival, each.state) for each in alike if each.path != journal.path][::-1]
        return [state for rival, state in self._earlier or () if not state.rival or rival == self.settings.rival]

    @property
    def is_playing(self) -> bool:
        return bool(self.journal and not self.journal.finished)

    def begin(self, name: str) -> None:
        game = self.games[name]
        if not self.is_playing:
            self.release()  # only now, since a finished game can still be corrected
            with self.storing():
                if self.stores:
                    delete_voices_of_stopped_games(START_STATES)
            self.journal = Journal.start(name, game.start, self.lexicon.language.code, self.seed, stored=self.stores)
            self.seed += 1
        self._earlier = None
        self._kit = game.make_kit(self.lexicon, self.room.can_hear)
        self.room.show(Playing(name, game.counts))
        self._catch_up()

    def set_aside(self) -> None:
        self.release()
        self.journal = None
        self._show_standings()

    def reopen(self) -> None:
        self.record(Continued())
        self._save_game_prints()

    def resume(self, *, wanted: bool) -> None:
        journal, self.unfinished = self.unfinished, None
        assert journal and journal.path
        if not wanted:
            with self.storing():
                delete_voices_of(journal)
            journal.release()
            return
        prints = self._load_prints(game_prints_path(journal.path))
        for act in journal.acts:  # in order, so that everyone has the same key as before
            if isinstance(act, Joined) and act.is_rival:
                self._seat(self.seats.adding_rival(act.player))
            elif isinstance(act, Joined):
                own = prints.get(act.player)
                self._seat(self.seats.adding(act.player, act.called, None if own is None else len(own)), own or ())
            elif isinstance(act, Left):
                self._seat(self.seats.without(act.player))
        self.journal, self.settings = journal, journal.settings
        self.record(Resumed())

    def record(self, act: Act) -> GameState:
        assert self.journal
        before = self.journal.state
        with self.storing():
            self.journal.record(act)
        after = self.journal.state
        for category, word in before.taught ^ after.taught:  # a word is known while the ruling that taught it stands
            self._teach(category, Entry((Form(word),), Level.RARE), known=(category, word) in after.taught)
        if isinstance(act, Finished):
            with self.storing():
                if self.journal.path:
                    game_prints_path(self.journal.path).unlink(missing_ok=True)
        elif before.over and not after.over:
            self._catch_up()
        self._show_standings(final=isinstance(act, Finished))
        return after

    def add_word(self, category: str, word: str) -> None:
        self._teach(category_id(category, self.lexicon.entries), Entry((Form(word),)), known=True)

    def spoken_form(self, word: str) -> str | None:
        listed = {form.written: form.spoken for line in self.settings.own_list for form in parse_entry(line).forms}
        return listed.get(word) or self.lexicon.own_spoken_forms.get(word)

    def release(self) -> None:
        if journal := self.journal or self.unfinished:
            journal.release()

    def configure(self, settings: Settings) -> None:
        self.settings = settings
        self._catch_up()

    def reseat(self, seats: Seats, prints: Sequence[VoicePrint], *, recalled: bool = False) -> str | None:
        """Gives back any other player who sounds like the newest."""
        self._seat(seats, prints)
        if recalled:
            self.room.voices.recalled[seats.players[-1]] = Recalled(prints[0], [])
        was_playing = bool(self.is_playing and self.state and seats.taken and seats.players[-1] in self.state.players)
        if prints and was_playing:
            self._save_game_prints()
        self._catch_up()
        self._show_standings()
        return seats.owner(self.room.voices.sounds_like(seats.players[-1])) if prints else None

    def remembered(self, player: str) -> list[VoicePrint] | None:
        prints = next(iter(self._load_prints(remembered_path(player)).values()), None) if self.stores else None
        # One print that was made without CAM++ would keep the whole table from using it.
        return None if self.room.voices.model and any("vector" not in each for each in prints or ()) else prints

    def remember(self, player: str, *, agreed: bool) -> str | None:
        """Gives back the line to ask first, if any. A print is only ever replaced by its owner's."""
        recalled = self.room.voices.recalled.get(player)
        if not agreed and not recalled:  # after a resume, or when the name is another player's too
            return None if self.remembered(player) else "remember_you"
        if not agreed and recalled and recalled.is_doubtful:
            return "same_person"
        with self.storing():
            if self.stores:
                save_prints(remembered_path(player), {player: self._prints()[player]})
        return None

    @contextmanager
    def storing(self) -> Iterator[None]:
        """A disk that refuses never stops the game. The host says so once."""
        try:
            yield
        except (OSError, Problem) as error:
            if not self.disk_refused:
                place = getattr(error, "filename", None) or data_folder()
                reason = (
                    f"Cannot save in {place}: {error.strerror or 'it is busy'}."
                    if isinstance(error, OSError)
                    else error
                )
                self.room.notify(Complaint(reason, "disk", place))
            self.disk_refused = True
            self.room.note_fault("disk_refused")

    def _seat(self, seats: Seats, prints: Sequence[VoicePrint] = ()) -> None:
        self.seats, voices = seats, self.room.voices
        voices.prints = {name: voice for name, voice in voices.prints.items() if seats.owner(name)}
        voices.recalled = {name: voice for name, voice in voices.recalled.items() if seats.owner(name)}
        if prints:
            voices.prints.update(zip(seats.taken[-1].voices, prints, strict=True))
        if seats.microphones > 1:
            voices.channels = [seats.with_key(key) or "" for key in range(1, seats.microphones + 1)]
        vars(self).pop("understanding", None)

    def _catch_up(self) -> None:
        """Bring the journal of a game that is under way in step with the settings and the seats."""
        if not (journal := self.journal) or journal.finished:
            return
        if journal.state.over and Continued() in journal.acts:  # those who played it still hold its result
            return
        if self.settings != journal.settings:
            self.record(Configured(self.settings))
        playing = journal.state.players
        newcomers = (seat for seat in self.seats.taken if seat.player not in playing)
        changes: list[Act] = [Joined(seat.player, seat.called, seat.is_rival) for seat in newcomers]
        changes += [Left(player) for player in playing if player not in self.seats.players]
        if changes:
            self._save_game_prints()
        for change in changes:
            self.record(change)

    def _save_game_prints(self) -> None:
        with self.storing():
            if self.journal and self.journal.path and (prints := self._prints()):
                save_prints(game_prints_path(self.journal.path), prints)

    def _teach(self, category: str, entry: Entry, *, known: bool) -> None:
        house = HouseWords(self.lexicon.language.code)
        (self.lexicon.add if known else self.lexicon.remove)(category, entry)
        vars(self).pop("understanding", None)  # and with it goes the vocabulary of the race
        with self.storing():
            if self.stores and known:
                house.add(category, entry)
            elif self.stores:
                house.remove(category, entry.name)

    def _prints(self) -> SeatPrints:
        known = (seat for seat in self.seats.taken if seat.voices or seat.uses_key)
        return {seat.player: [self.room.voices.prints[name] for name in seat.voices] for seat in known}

    def _load_prints(self, path: Path) -> SeatPrints:
        try:
            return load_prints(path)
        except Problem as problem:
            self.room.notify(Complaint(problem, "unreadable", path))
            return {}

    def _show_standings(self, *, final: bool = False) -> None:
        scores = self.journal.state.scores if self.journal else {}
        rows = (Standing(s.player, s.called, s.key, scores.get(s.player, 0), bool(s.voices)) for s in self.seats.taken)
        self.room.show(Standings(tuple(rows), final))
