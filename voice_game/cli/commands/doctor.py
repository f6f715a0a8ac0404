"""`voice-game doctor`: opens what a game would, but downloads nothing, and says how to mend what fails."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from voice_game.audio.devices import DIRECTIONS, names
from voice_game.basics.errors import Problem
from voice_game.basics.models import manifest
from voice_game.cli.wiring.equipment import Equipment
from voice_game.cli.wiring.models import SPARE, has_only_spare, load_recogniser
from voice_game.cli.wiring.words import open_language
from voice_game.doctor.examination import Doctor, Report
from voice_game.doctor.summary import summary
from voice_game.doctor.watchdog import time_limit
from voice_game.hearing.recogniser import Recogniser
from voice_game.hearing.voices import VoiceModel
from voice_game.host.dialogue.phrases import Phrases
from voice_game.speaking.synthesiser import Mute, Synthesiser

TIME_LIMIT = 240  # seconds: well over what it takes to find every fault and say it slowly

T = TypeVar("T")


def run(args: Namespace) -> int:
    phrases = Phrases(open_language(args.lang))
    report = Report(phrases, partial(print, flush=True))
    hung = report.text("fault", finding=report.text("hung"))
    with time_limit(TIME_LIMIT, hung), Equipment(args, phrases) as equipment:
        synthesiser = equipment.open_synthesiser()
        synthesiser.warm_up()
        recogniser = _check_models(report)
        speaks = _check_speech(synthesiser, report)
        stream = equipment.open_stream(microphones=1)
        for direction in DIRECTIONS:
            report.show(report.text(f"{direction}s"))
            for name in names(direction) or [report.text("none")]:
                report.show(f"  {report.text('in_use', name=name) if name == stream.in_use.get(direction) else name}")
        for notice in equipment.shortfalls.notices:
            report.add_fault(notice)
        Doctor(stream, recogniser, synthesiser if speaks else None, equipment.delivery, report).examine()
        report.show("\n".join(["", report.text("to_paste"), "```", *summary(report, stream), "```"]))
    return int(bool(report.faults))


def _check_models(report: Report) -> Recogniser | None:
    lang = report.phrases.language.code
    if spare := has_only_spare(lang):
        report.add("note", "spare_in_use")
    recogniser = _check_model(SPARE[0] if spare else f"words-{lang}", lambda _: load_recogniser(lang), lang, report)
    _check_model("voices", VoiceModel, lang, report)
    return recogniser


def _check_model(role: str, load: Callable[[Path], T], lang: str, report: Report) -> T | None:
    if not (model := manifest().get(role)):
        report.add("fault", "no_model_listed")
        return None
    purpose = report.text("voices_model" if role == "voices" else "words_model")
    place = model.path.parent if role in SPARE else model.path  # the spare is a folder of files
    report.show(f"{purpose} ({place})")  # not part of the finding, or the path would be read aloud
    if not model.path.exists():
        report.add("fault", "model_missing", role=role, model=purpose, lang=lang)
        return None
    try:
        loaded = load(model.path)
    except Problem as problem:
        if problem.kind:  # it is no fault of the model's
            report.add_fault(problem)
            return None
        report.add("fault", "model_broken", role=role, model=purpose, lang=lang)
        return None
    report.add("ok", "model_loads", role=role, model=purpose)
    return loaded


def _check_speech(synthesiser: Synthesiser, report: Report) -> bool:
    try:
        synthesiser.clip(report.text("word"))
    except Mute as mute:
        report.add_fault(mute)
        return False
    if synthesiser.faults:
        report.add("note", "wrong_accent")
    else:
        report.add("ok", "voice")
    return True
