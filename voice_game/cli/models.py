"""`voice-game models`, and the opening of models for the other commands."""

import os
from argparse import Namespace
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from voice_game.cli.common import open_language
from voice_game.cli.shortfalls import Shortfalls
from voice_game.errors import Problem
from voice_game.hearing.models import FOLDER_VARIABLE, download, manifest
from voice_game.hearing.recogniser import Recogniser
from voice_game.hearing.voices import VoiceModel
from voice_game.hearing.vosk_recogniser import VoskRecogniser


def run(args: Namespace) -> int:
    code = open_language(args.lang).code
    natural = [f"speech-{code}", f"speech-settings-{code}"] if find_spec("piper") else []
    for model in (manifest()[role] for role in (f"words-{code}", "voices", *natural) if role in manifest()):
        if not model.path.exists():
            download(model, model.path)
        print(f"{model.path} ({model.licence})")
    return 0


@cache
def _fetch(role: str) -> Path | Problem:
    """Tried once a run. A folder that the user named is used as it stands."""
    if not (model := manifest().get(role)):
        return Problem(f"The manifest of models has no {role}.")
    if model.path.exists():
        return model.path
    if os.environ.get(FOLDER_VARIABLE):
        return Problem(f"{model.path} is missing: run `voice-game models` to fetch it.")
    try:
        download(model, model.path)
    except Problem as problem:
        return problem
    return model.path


def model_path(role: str) -> Path:
    if isinstance(found := _fetch(role), Problem):
        raise found
    return found


def open_recogniser(lang: str) -> Recogniser:
    return VoskRecogniser(model_path(f"words-{lang}"), open_language(lang))


def open_voice_model() -> VoiceModel:
    return VoiceModel(model_path("voices"))


def open_hearing(
    lang: str, short: Shortfalls, *, voices: bool, warning: str = "no_recogniser"
) -> tuple[Recogniser | None, VoiceModel | None]:
    """As much of it as there is. Voices are of no use without words."""
    recogniser = short.attempt_model(lambda: open_recogniser(lang), f"words-{lang}", warning)
    return recogniser, short.attempt_model(
        open_voice_model, "voices", "no_voice_model"
    ) if recogniser and voices else None
