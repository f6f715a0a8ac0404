"""`--record`: each ruling kept as a case that `voice-game referee` replays."""

import hashlib
import io
import os
import re
import time
from functools import partial
from itertools import count
from pathlib import Path

import msgspec
import numpy as np

from voice_game.audio.clock import Samples
from voice_game.audio.recordings import write_recording
from voice_game.basics.errors import Problem
from voice_game.basics.files import OWNER_ONLY, write_whole
from voice_game.hearing.voices import VoicePrint
from voice_game.referee.cases import Case, describe
from voice_game.referee.race import Referee
from voice_game.referee.ruling import Ruling
from voice_game.words.entries import Form
from voice_game.words.lexicon import Lexicon, load_lexicon

RECORDED = re.compile(r"cases\.jsonl|voice-[0-9a-f]{12}\.npz|\d{8}-\d{6}-\d+\.wav")


class Recorder:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._shipped: dict[str, set[Form]] = {}
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            for path in folder.iterdir():
                if RECORDED.fullmatch(path.name):  # earlier ones may be open to others
                    path.chmod(OWNER_ONLY)
        except OSError as error:
            raise Problem(f"Cannot record in {folder}: {error.strerror}.", "disk", place=folder) from error

    def keep(self, microphones: Samples, referee: Referee, lang: str, ruling: Ruling | None) -> None:
        """`microphones` is the sound from the race's opening to the ruling."""
        names = (f"{time.strftime('%Y%m%d-%H%M%S')}-{number}" for number in count(1))
        name = next(name for name in names if not (self._folder / f"{name}.wav").exists())
        commands_and_names = referee.vocabulary.also if referee.vocabulary else ()
        write_recording(self._folder / f"{name}.wav", microphones, private=True)
        try:
            case = Case(
                name,
                f"{name}.wav",
                referee.category,
                referee.letter,
                lang,
                channels=referee.voices.channels or None,
                prints={player: self._keep_print(voice) for player, voice in referee.voices.prints.items()},
                levels=[round(peak, 1) for peak in referee.voices.levels.peaks],
                names=sorted(referee.names),
                used=sorted(referee.used),
                locked_out=sorted(referee.locked_out),
                by_sound=referee.by_sound,
                own_words=self._own_words(referee.lexicon),
                also=[" ".join(phrase) for phrase in commands_and_names],
                ruled=describe(ruling),
            )
            with open(self._folder / "cases.jsonl", "ab", opener=partial(os.open, mode=OWNER_ONLY)) as cases:
                cases.write(msgspec.json.encode(case) + b"\n")
        except OSError as error:
            raise Problem(f"Cannot record in {self._folder}: {error.strerror}.") from error

    def _keep_print(self, voice: VoicePrint) -> str:
        """Named by its content, so a print is written again only when it has learnt something."""
        name = f"voice-{hashlib.sha256(voice['spectra'].tobytes()).hexdigest()[:12]}.npz"
        if not (self._folder / name).exists():
            packed = io.BytesIO()
            np.savez(packed, **voice)  # type: ignore[arg-type]
            write_whole(self._folder / name, packed.getvalue(), private=True)
        return name

    def _own_words(self, lexicon: Lexicon) -> dict[str, list[str]]:
        """The entries that whoever replays the case will not have."""
        if not self._shipped:
            shipped, _ = load_lexicon(lexicon.language)
            self._shipped = {category: {sense.form for sense in senses} for category, senses in shipped.senses.items()}
        own: dict[str, list[str]] = {}
        for category, senses in lexicon.senses.items():
            known = self._shipped.get(category, set())
            for entry, form in dict.fromkeys((sense.entry, sense.form) for sense in senses if sense.form not in known):
                forms = tuple(dict.fromkeys([entry.forms[0], form]))
                own.setdefault(category, []).append(str(entry._replace(forms=forms)))
        return own
