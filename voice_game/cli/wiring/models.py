"""Opening the models, and fetching those that are missing."""

import os
from functools import cache
from pathlib import Path

from voice_game.basics.errors import Problem
from voice_game.basics.models import FOLDER_VARIABLE, download, download_in_background, manifest
from voice_game.cli.wiring.shortfalls import Shortfalls
from voice_game.cli.wiring.words import open_language
from voice_game.hearing.recogniser import Recogniser
from voice_game.hearing.voices import VoiceModel, Voices
from voice_game.hearing.vosk_recogniser import VoskRecogniser

SPARE = ("spare-encoder", "spare-decoder", "spare-tokeniser")
SPARE_LANGUAGE = "en"
SPARE_IN_USE = "The usual speech model is missing, so the spare is used. It is slower, and mishears more."


@cache
def _fetch(role: str, wait: bool) -> Path | Problem:
    """Tried once a run. A folder that the user named is used as it stands."""
    if not (model := manifest().get(role)):
        return Problem(f"The manifest of models has no {role}.")
    if model.path.exists():
        return model.path
    missing = Problem(f"{model.path} is missing: run `voice-game models` to fetch it.")
    if os.environ.get(FOLDER_VARIABLE):
        return missing
    if not wait:
        download_in_background(model)
        return missing
    try:
        download(model, model.path)
    except Problem as problem:
        return problem
    return model.path


def model_path(role: str, *, wait: bool = True) -> Path:
    """Without `wait`, a missing model is fetched for the next start."""
    if isinstance(found := _fetch(role, wait), Problem):
        raise found
    return found


def _on_disk(*roles: str) -> bool:
    return all(role in manifest() and manifest()[role].path.exists() for role in roles)


def has_only_spare(lang: str) -> bool:
    return lang == SPARE_LANGUAGE and _on_disk(*SPARE) and not _on_disk(f"words-{lang}")


def load_recogniser(lang: str) -> Recogniser:
    """The better of those on the disk. It fetches nothing."""
    if not has_only_spare(lang):
        return VoskRecogniser(manifest()[f"words-{lang}"].path, open_language(lang))
    from voice_game.hearing.spare import SpareRecogniser  # most tables never need it

    encoder, decoder, tokeniser = (manifest()[role].path for role in SPARE)
    return SpareRecogniser(encoder, decoder, tokeniser, open_language(lang))


def fetch_recogniser(lang: str) -> None:
    """Vosk's model, or failing that the spare. With the spare already here, nobody waits for Vosk's."""
    try:
        model_path(f"words-{lang}", wait=not has_only_spare(lang))
    except Problem:
        if lang != SPARE_LANGUAGE or not all(isinstance(_fetch(role, True), Path) for role in SPARE):
            raise


def open_recogniser(lang: str) -> Recogniser:
    fetch_recogniser(lang)
    return load_recogniser(lang)


def open_voice_model(*, wait: bool = True) -> VoiceModel:
    return VoiceModel(model_path("voices", wait=wait))


def open_hearing(
    lang: str, short: Shortfalls, *, voices: bool, warning: str = "no_recogniser"
) -> tuple[Recogniser | None, Voices]:
    """As much of it as there is. Only a start that could not otherwise hear waits for a download."""
    is_first_start = not _on_disk(f"words-{lang}") and not has_only_spare(lang)
    recogniser = short.attempt_model(lambda: open_recogniser(lang), f"words-{lang}", warning)
    if recogniser and has_only_spare(lang):
        short.warnings.append("spare_recogniser")
    if not (recogniser and voices):
        return recogniser, Voices(None)
    return recogniser, Voices(short.attempt_model(lambda: open_voice_model(wait=is_first_start), "voices"))
