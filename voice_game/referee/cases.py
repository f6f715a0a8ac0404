"""Recorded turns, ruled on block by block by the same ear and referee as live play. docs/referee.md has the format."""

import json
import time
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np

from voice_game.audio.clock import BLOCK, RATE, Samples
from voice_game.audio.recordings import read_recording
from voice_game.basics.errors import Problem
from voice_game.hearing.ear import Ear
from voice_game.hearing.levels import Levels
from voice_game.hearing.prints import is_voice_print, voice_print
from voice_game.hearing.recogniser import Recogniser
from voice_game.hearing.utterance import Utterance, Vocabulary
from voice_game.hearing.voices import VoiceModel, VoicePrint, Voices
from voice_game.referee.race import Referee
from voice_game.referee.ruling import Kind, Refusal, Ruling
from voice_game.referee.vocabulary import race_vocabulary
from voice_game.words.entries import parse_entry
from voice_game.words.folding import fold
from voice_game.words.lexicon import Lexicon, with_own

ENROLMENTS_KEPT = 256


class Case(msgspec.Struct, omit_defaults=True):
    id: str | int
    audio: str
    category: str
    letter: str
    lang: str = "en"
    players: dict[str, list[str]] | None = None  # recordings of each one's voice
    channels: list[str] | None = None
    # What a recorded game adds.
    prints: dict[str, str] = {}  # a file for each voice
    levels: list[float] = []  # how loudly the players had been speaking
    names: list[str] = []
    used: list[str] = []
    locked_out: list[str] = []
    by_sound: bool = False
    own_words: dict[str, list[str]] = {}  # by category, as lines of a word file
    also: list[str] = []  # commands and names that were listened for
    ruled: Any = None  # for the reader: a replay does not look at it


class Replayed(NamedTuple):
    utterance: Utterance
    consumed: int  # frames of the recording that had been heard by then
    handed: float  # when its last block was handed to the ear


def parse_case(line: str) -> Case:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise Problem("This line is not JSON.") from error
    try:
        return msgspec.convert(fields, Case)
    except (msgspec.ValidationError, UnicodeError) as error:
        which = f"Case {fields['id']}" if isinstance(fields, dict) and "id" in fields else "This case"
        raise Problem(f"{which} is malformed: {error}.") from error


def listen(
    recogniser: Recogniser, vocabulary: Vocabulary, recording: Samples, voices: Voices | None = None
) -> Iterator[Replayed]:
    ear = Ear(recogniser, voices)
    ear.listen_for(vocabulary)
    padded = np.pad(recording, ((0, -len(recording) % BLOCK), (0, 0)))
    for frame in range(0, len(padded), BLOCK):
        handed = time.perf_counter()
        if utterance := ear.hear(frame, padded[frame : frame + BLOCK]):
            yield Replayed(utterance, min(frame + BLOCK, len(recording)), handed)
    handed = time.perf_counter()
    if utterance := ear.close():
        yield Replayed(utterance, len(recording), handed)


def describe(ruling: Ruling | None) -> dict[str, str | None]:
    if not ruling:
        return {"ruling": "none", "player": None, "word": None}
    if ruling.kind == Kind.ASK_IF_ANSWER:  # the format has one ruling for every question about the word
        return {"ruling": Kind.ASK_WORD, "player": ruling.player, "word": None}
    return {"ruling": ruling.kind, "player": ruling.player, "word": ruling.word}


class Replay:
    """Rules on cases in one language. Their files are named relative to `folder`."""

    def __init__(self, lexicon: Lexicon, recogniser: Recogniser, voice_model: VoiceModel | None, folder: Path) -> None:
        self._lexicon, self._recogniser, self._voice_model, self._folder = lexicon, recogniser, voice_model, folder
        self._enrol = lru_cache(ENROLMENTS_KEPT)(self._enrolment)
        self._words = lru_cache(1)(self._compile)

    def words(self, case: Case) -> tuple[Lexicon, Vocabulary]:
        own = tuple((category, tuple(lines)) for category, lines in case.own_words.items())
        return self._words(own, tuple(case.also))

    def voices(self, case: Case) -> Voices:
        enrolled = {name: self._enrol(tuple(files)) for name, files in (case.players or {}).items()}
        stored = {name: _read_print(self._path(file)) for name, file in case.prints.items()}
        voices = Voices(self._voice_model, {name: voice for name, (voice, _) in enrolled.items() if voice} | stored)
        voices.levels = Levels([*(peak for _, peaks in enrolled.values() for peak in peaks), *case.levels])
        voices.channels = case.channels or []
        return voices

    def read(self, name: str) -> Samples:
        return read_recording(self._path(name))

    def recording(self, case: Case) -> Samples:
        recording = self.read(case.audio)
        if not case.channels:
            recording = recording.mean(axis=1, keepdims=True)
        elif len(case.channels) != recording.shape[1]:
            raise Problem(f'{case.audio} has {recording.shape[1]} channels, but "channels" has {len(case.channels)}.')
        return recording

    def referee(self, case: Case) -> Referee:
        names = set(map(fold, [*(case.players or ()), *case.names]))
        return Referee(
            self.words(case)[0], self._recogniser, self.voices(case), case.category, case.letter,
            set(map(fold, case.used)), names, set(case.locked_out), case.by_sound,
        )  # fmt: skip

    def rule(self, case: Case, *, why: bool = False) -> dict[str, Any]:
        """The first thing that the host would do. A repeat leaves the race open, so a later ruling replaces it."""
        recording, referee, (_, vocabulary) = self.recording(case), self.referee(case), self.words(case)
        row = {"id": case.id, **describe(None), "heard_until": len(recording) / RATE, "compute_ms": 0}
        refusals: list[Refusal] = []
        for utterance, consumed, handed in listen(self._recogniser, vocabulary, recording, referee.voices):
            ruling = referee.hear(utterance)
            refusals += referee.refusals
            if ruling:
                spent = round(1000 * (time.perf_counter() - handed))
                row |= {**describe(ruling), "heard_until": consumed / RATE, "compute_ms": spent}
                if ruling.kind != Kind.REPEAT:
                    break
        return row | {"refused": list(map(_explained, refusals))} if why else row

    def _path(self, name: str) -> Path:
        if not name.isprintable():
            raise Problem(f"{name!r} is not the name of a file.")
        return self._folder / name

    def _enrolment(self, files: tuple[str, ...]) -> tuple[VoicePrint | None, list[float]]:
        recordings = [self.read(file).mean(axis=1, keepdims=True) for file in files]
        said = [heard.utterance for each in recordings for heard in listen(self._recogniser, Vocabulary({}), each)]
        return voice_print(self._voice_model, said) if said else None, [each.peak for each in said]

    def _compile(self, own: Sequence[tuple[str, Sequence[str]]], also: Sequence[str]) -> tuple[Lexicon, Vocabulary]:
        lexicon, language, entries = self._lexicon, self._lexicon.language, dict(self._lexicon.entries)
        for category, lines in own:
            try:
                entries[category] = with_own(language, category, entries.get(category, []), map(parse_entry, lines))
            except ValueError as reason:
                raise Problem(f'A line of "own_words" cannot be understood: {reason}.') from reason
        if own:
            lexicon = Lexicon(language, entries)
        return lexicon, race_vocabulary(lexicon, map(language.tokens, also))


def _explained(refusal: Refusal) -> dict[str, Any]:
    attempt = refusal.attempt
    heard = " ".join(word.text for word in attempt.words)
    return {"start": attempt.start / RATE, "end": attempt.end / RATE, "heard": heard, "why": refusal.why}


def _read_print(path: Path) -> VoicePrint:
    try:
        with np.load(path) as stored:
            voice = dict(stored)
    except Exception as error:  # numpy and zipfile raise half a dozen kinds for a damaged file
        raise Problem(f"{path} is missing, or is not a voice print.") from error
    if not is_voice_print(voice):
        raise Problem(f"{path} is not a voice print.")
    return voice
