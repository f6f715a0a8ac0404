"""Deleting what is kept about a player: their voice prints, and their name in past games."""

import contextlib
from itertools import count
from pathlib import Path
from typing import Any

import msgspec
from filelock import Timeout

from voice_game.basics.errors import Complaint, Problem
from voice_game.basics.files import ENCODINGS, data_folder, drafts_in
from voice_game.games.state import VOICES_DELETED
from voice_game.storage.journal import Configured, Journal, StartStates, games_folder, journal_paths, read_journals
from voice_game.storage.stored import damaged_folder, lock_on
from voice_game.storage.voices import game_prints_path, load_prints, remembered_path, save_prints
from voice_game.words.folding import find_name

NAME_FIELDS = ("player", "could_be", "head_start", "from_memory")  # the fields of an act that can hold a player's name


def forget(name: str | None, starts: StartStates) -> bool:
    """With no name, everyone is forgotten. Returns whether anything was kept."""
    refused: list[Complaint] = []
    list(read_journals(starts, []))  # this sets damaged journals aside, so that only the others count as refused
    found = busy = False
    try:
        for journal in read_journals(starts, refused):
            if journal.path and _named(journal, name):
                found = True
                if journal.claim():
                    # It is read again, since another copy may have added to it before the lock was had.
                    _make_nameless(latest := Journal.read(journal.path, starts), _named(latest, name))
                    journal.release()
                else:
                    busy = True
    finally:  # last, because reading may have set more files aside
        leftovers = _leftovers(name)
        for path in leftovers:
            path.unlink(missing_ok=True)
    if busy:
        raise Problem("One of those games is being played: stop it, then forget again.")
    if refused:
        raise Problem(f"One game may still hold names: {refused[0]}")
    return found or bool(leftovers)


def delete_voices_of(journal: Journal) -> None:
    """For a stopped game that has been claimed. If it is ever resumed, its players enrol again."""
    if journal.path and game_prints_path(journal.path).exists():
        game_prints_path(journal.path).unlink()
        journal.record(VOICES_DELETED)


def delete_voices_of_stopped_games(starts: StartStates) -> None:
    """When another begins. They will not be offered again, so nobody would get to turn them down."""
    for path in (path for path in journal_paths() if game_prints_path(path).exists()):
        with contextlib.suppress(Problem, Timeout), lock_on(path):
            delete_voices_of(Journal.read(path, starts))


def _leftovers(name: str | None) -> list[Path]:
    """Remembered voices, and whatever belongs to no game that can be read."""
    voices = data_folder() / "voices"
    prints_of_no_game = set(games_folder().glob("*.voices.json")) - set(map(game_prints_path, journal_paths()))
    broken = [*damaged_folder().glob("*"), *drafts_in(games_folder()), *drafts_in(voices)]
    if not name:
        return list({*prints_of_no_game, *broken, *voices.glob("*")})
    # The names in a game's broken prints may be the part that is lost, so they all go.
    theirs = [path for path in broken if ".voices.json" in path.name or remembered_path(name).name in path.name]
    theirs += [path for path in (*prints_of_no_game, *broken) if _mentions(path, name)]
    return [path for path in {*theirs, remembered_path(name)} if path.exists()]


def _named(journal: Journal, name: str | None) -> list[str]:
    return [each for each in _names_in(journal) if not name or find_name(name, [each])]


def _names_in(journal: Journal) -> list[str]:
    in_settings = (name for act in journal.acts if isinstance(act, Configured) for name in act.settings.named)
    return sorted({*journal.everyone, *in_settings})


def _mentions(path: Path, name: str) -> bool:
    """A damaged file cannot be parsed, so look at whatever stands between two quotation marks."""
    texts = (path.read_bytes().decode(encoding, "replace") for encoding in (*ENCODINGS, "utf-16"))
    return any(find_name(name, text.split('"')) for text in texts)


def _make_nameless(journal: Journal, named: list[str]) -> None:
    """The others keep their scores and records; the forgotten become numbers."""
    assert journal.path
    numbers = (f"#{number}" for number in count(1) if f"#{number}" not in journal.everyone)
    aliases = {player: next(numbers) for player in named if player in journal.everyone}

    def renamed(value: Any, field: str = "") -> Any:
        if isinstance(value, dict):
            return {name: renamed(inner, name) for name, inner in value.items()}
        if isinstance(value, list | tuple):
            return [renamed(inner, field) for inner in value]
        if field not in NAME_FIELDS or value not in named:
            return value
        # A setting may spell a player's name in another way, or be for someone who never sat down.
        return aliases.get(value) or aliases.get(
            find_name(value, aliases) or "", None if field == "head_start" else "#0"
        )

    prints_path = game_prints_path(journal.path)
    try:
        prints = load_prints(prints_path)
    except Problem:
        if prints_path.exists():  # otherwise it was damaged, and has been set aside
            raise
        prints = {}
    if kept := {player: voices for player, voices in prints.items() if player not in named}:
        save_prints(prints_path, kept)
    else:
        prints_path.unlink(missing_ok=True)
    journal.acts = [msgspec.convert(renamed(msgspec.to_builtins(act)), type(act)) for act in journal.acts]
    journal.rewrite()
