"""Recorded turns, ruled on block by block by the same ear and referee as live play. docs/referee.md has the format."""

import json
import time
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from voice_game.audio.clock import BLOCK, RATE, Samples
from voice_game.audio.recordings import read_recording
from voice_game.errors import Problem
from voice_game.hearing.ear import Ear
from voice_game.hearing.recogniser import Recogniser
from voice_game.hearing.utterance import Utterance, Vocabulary
from voice_game.hearing.voices import VoiceModel, VoicePrint, Voices
from voice_game.referee.race import Race
from voice_game.referee.vocabulary import race_vocabulary
from voice_game.words.folding import fold
from voice_game.words.lexicon import Lexicon


def utterances(ear: Ear, recording: Samples) -> Iterator[tuple[Utterance, int, float]]:
    """Each utterance, with the frames consumed and the time at which its last block was handed over."""
    padded = np.pad(recording, ((0, -len(recording) % BLOCK), (0, 0)))
    for frame in range(0, len(padded), BLOCK):
        handed = time.perf_counter()
        if utterance := ear.hear(frame, padded[frame : frame + BLOCK]):
            yield utterance, min(frame + BLOCK, len(recording)), handed
    handed = time.perf_counter()
    if utterance := ear.close():
        yield utterance, len(recording), handed


class Replay:
    """Rules on cases in one language."""

    def __init__(self, lexicon: Lexicon, recogniser: Recogniser, voice_model: VoiceModel | None) -> None:
        self.lexicon, self._recogniser, self._voice_model = lexicon, recogniser, voice_model
        self._vocabulary = race_vocabulary(lexicon)
        self._no_words = Vocabulary({})
        self._enrolled: Callable[[tuple[Path, ...]], VoicePrint | None] = cache(self._enrol)

    def _ear(self, vocabulary: Vocabulary) -> Ear:
        ear = Ear(self._recogniser)
        ear.listen_for(vocabulary)
        return ear

    def _enrol(self, paths: tuple[Path, ...]) -> VoicePrint | None:
        said = [heard for path in paths for heard, *_ in utterances(self._ear(self._no_words), read_recording(path))]
        return self._voice_model.voice_print(said) if self._voice_model and said else None

    def rule(self, case: dict[str, Any], category: str, letter: str, folder: Path) -> dict[str, Any]:
        recording = read_recording(folder / case["audio"])
        players = case.get("players") or {}
        prints = {name: self._enrolled(tuple(folder / file for file in files)) for name, files in players.items()}
        voices = Voices(self._voice_model, {name: voice for name, voice in prints.items() if voice})
        race = Race(self.lexicon, self._recogniser, voices, category, letter, names=set(map(fold, players)))
        for utterance, consumed, handed in utterances(self._ear(self._vocabulary), recording):
            if ruling := race.hear(utterance):
                spent = round(1000 * (time.perf_counter() - handed))
                return _row(case, ruling.kind, ruling.player, ruling.word, consumed, spent)
        return _row(case, "none", None, None, len(recording), 0)


def _row(case: dict[str, Any], kind: str, player: str | None, word: str | None, heard: int, ms: int) -> dict[str, Any]:
    return {"id": case["id"], "ruling": kind, "player": player, "word": word, "heard_until": heard / RATE, "compute_ms": ms}


def parse_case(line: str) -> dict[str, Any]:
    try:
        case = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise Problem("This line is not JSON.") from error
    if not isinstance(case, dict) or "id" not in case:
        raise Problem('A case is a JSON object with an "id".')
    for name in ("audio", "category", "letter"):
        if not isinstance(case.get(name), str):
            raise Problem(f'Case {case["id"]} has no "{name}".')
    players = case.get("players") or {}
    if not isinstance(players, dict) or not all(_is_names(files) for files in players.values()):
        raise Problem(f'In case {case["id"]}, "players" must give each name a list of files.')
    return case


def _is_names(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)
