"""`voice-game models`, and the opening of models for the other commands."""

import os
from argparse import Namespace
from functools import cache
from pathlib import Path

from voice_game.errors import Problem
from voice_game.hearing.models import FOLDER_VARIABLE, download, manifest
from voice_game.hearing.recogniser import Recogniser
from voice_game.hearing.voices import VoiceModel
from voice_game.words.language import load_language


def run(args: Namespace) -> int:
    load_language(args.lang)
    for model in (manifest()[f"words-{args.lang}"], manifest()["voices"]):
        if not model.path.exists():
            download(model, model.path)
        print(f"{model.path} ({model.licence})")
    return 0


@cache
def _fetch(role: str) -> Path | Problem:
    """Tried once a run. A folder that the user named is used as it stands."""
    model = manifest()[role]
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
    return Recogniser(model_path(f"words-{lang}"))


def open_voice_model() -> VoiceModel:
    return VoiceModel(model_path("voices"))
