"""Opening the models, and fetching those that are missing."""

import os
from functools import cache
from pathlib import Path

from voice_game.basics.downloading import download, download_in_background
from voice_game.basics.errors import Problem
from voice_game.basics.libraries import library
from voice_game.basics.models import FOLDER_VARIABLE, manifest
from voice_game.basics.networks import load_onnxruntime
from voice_game.cli.wiring.shortfalls import Shortfalls
from voice_game.cli.wiring.words import open_language
from voice_game.hearing.recogniser import Recogniser
from voice_game.hearing.voices import VoiceModel, Voices
from voice_game.hearing.vosk_recogniser import VoskRecogniser

# The spare is a second recogniser, for when Vosk's model cannot be had. These are its roles in the manifest.
SPARE = ("spare-encoder", "spare-decoder", "spare-tokeniser")
SPARE_LANGUAGE = "en"
SPARE_IN_USE = "The usual speech model is missing, so the spare is used. It is slower, and mishears more."


@cache
def _fetch(role: str, wait: bool) -> Path | Problem:
    """A failure is returned, not raised, so that it is cached too and no download is tried twice."""
    if not (model := manifest().get(role)):
        return Problem(f"The manifest of models has no {role}.")
    if model.path.exists():
        return model.path
    missing = Problem(f"{model.path} is missing: run `voice-game models` to fetch it.")
    if os.environ.get(FOLDER_VARIABLE):  # nothing is downloaded into a folder that the user named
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
    """Fetches a missing model. Without `wait`, it does so in the background for the next start, and raises now."""
    if isinstance(found := _fetch(role, wait), Problem):
        raise found
    return found


def on_disk(*roles: str) -> bool:
    return all(role in manifest() and manifest()[role].path.exists() for role in roles)


def has_only_spare(lang: str) -> bool:
    return lang == SPARE_LANGUAGE and on_disk(*SPARE) and not on_disk(f"words-{lang}")


def load_recogniser(lang: str) -> Recogniser:
    """Vosk, or the spare if only its model is on the disk. Nothing is fetched."""
    _load_the_ears_libraries()
    if not has_only_spare(lang):
        return VoskRecogniser(manifest()[f"words-{lang}"].path, open_language(lang))
    from voice_game.hearing.spare import SpareRecogniser  # most tables never need it

    encoder, decoder, tokeniser = (manifest()[role].path for role in SPARE)
    return SpareRecogniser(encoder, decoder, tokeniser, open_language(lang))


def _load_the_ears_libraries() -> None:
    """Now, so that a game goes to the keyboard if one of them is broken, and does not fail at the first word."""
    load_onnxruntime()
    for name in ("kaldi_native_fbank", "soxr"):
        library(name)


def _fetch_recogniser(lang: str) -> bool:
    """Vosk's model, or failing that the spare's. With the spare already here, nobody waits for Vosk's."""
    try:
        model_path(f"words-{lang}", wait=not has_only_spare(lang))
    except Problem:
        if lang != SPARE_LANGUAGE or not all(isinstance(_fetch(role, True), Path) for role in SPARE):
            raise
    return True


def open_recogniser(lang: str) -> Recogniser:
    _fetch_recogniser(lang)
    return load_recogniser(lang)


def open_voice_model() -> VoiceModel:
    return VoiceModel(manifest()["voices"].path if on_disk("voices") else model_path("voices"))


def fetch_hearing(lang: str, shortfalls: Shortfalls, *, voices: bool) -> bool:
    """Whether there is a recogniser to load. Players wait for downloads only when there is none on the disk at all."""
    is_first_start = not on_disk(f"words-{lang}") and not has_only_spare(lang)
    if not shortfalls.attempt_model(lambda: _fetch_recogniser(lang), f"words-{lang}", "no_recogniser"):
        return False
    if voices:
        shortfalls.attempt_model(lambda: model_path("voices", wait=is_first_start), "voices")
    return True


def load_hearing(lang: str, shortfalls: Shortfalls, *, voices: bool) -> tuple[Recogniser | None, Voices]:
    """What it can of the models that `fetch_hearing` found."""
    recogniser = shortfalls.attempt_model(lambda: load_recogniser(lang), f"words-{lang}", "no_recogniser")
    if recogniser and has_only_spare(lang):
        shortfalls.warnings.append("spare_recogniser")
    if not (recogniser and voices and on_disk("voices")):
        return recogniser, Voices(None)
    return recogniser, Voices(shortfalls.attempt_model(open_voice_model, "voices"))


def open_hearing(lang: str, shortfalls: Shortfalls, *, voices: bool) -> tuple[Recogniser | None, Voices]:
    is_here = fetch_hearing(lang, shortfalls, voices=voices)
    return load_hearing(lang, shortfalls, voices=voices) if is_here else (None, Voices(None))
