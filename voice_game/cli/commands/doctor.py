"""`voice-game doctor`: opens what a game would, but downloads nothing, and says how to mend what fails."""

from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import TypeVar

from voice_game.audio.devices import DIRECTIONS, names
from voice_game.audio.live import Live
from voice_game.basics.errors import Complaint, Problem
from voice_game.basics.models import manifest
from voice_game.cli.wiring.devices import chosen_delivery, open_stream
from voice_game.cli.wiring.models import SPARE, has_only_spare, load_recogniser
from voice_game.cli.wiring.shortfalls import Shortfalls
from voice_game.cli.wiring.words import open_language
from voice_game.doctor.examination import Doctor, Report
from voice_game.doctor.watchdog import time_limit
from voice_game.hearing.recogniser import Recogniser
from voice_game.hearing.voices import VoiceModel
from voice_game.host.dialogue.phrases import Phrases
from voice_game.speaking.synthesiser import Mute, Synthesiser

LONGEST_VISIT = 240  # seconds: well over what it takes to find every fault and say it slowly

T = TypeVar("T")


def run(args: Namespace) -> int:
    phrases, short = Phrases(open_language(args.lang)), Shortfalls()
    language, report = phrases.language, Report(phrases, partial(print, flush=True))
    with time_limit(LONGEST_VISIT, report.text("fault", finding=report.text("hung"))), ExitStack() as stack:
        delivery = chosen_delivery(args, phrases, short)
        synthesiser = stack.enter_context(closing(Synthesiser(phrases.voice_tags)))
        synthesiser.warm_up()
        recogniser = _recogniser(language.code, report)
        _model("voices", VoiceModel, language.code, report)
        speaks = _speaks(synthesiser, phrases, report)
        stream = stack.enter_context(closing(open_stream(delivery, phrases, short, microphones=1)))
        _list_devices(stream, report)
        for notice in short.notices:
            report.add_sentence("fault", phrases.notice(notice))
        Doctor(stream, recogniser, synthesiser if speaks else None, delivery, report).examine()
    return int(bool(report.faults))


def _recogniser(lang: str, report: Report) -> Recogniser | None:
    if spare := has_only_spare(lang):
        report.add("note", "spare_in_use")
    return _model(SPARE[0] if spare else f"words-{lang}", lambda _: load_recogniser(lang), lang, report)


def _model(role: str, load: Callable[[Path], T], lang: str, report: Report) -> T | None:
    if not (model := manifest().get(role)):
        report.add("fault", "no_model_listed")
        return None
    purpose = report.text("voices_model" if role == "voices" else "words_model")
    place = model.path.parent if role in SPARE else model.path  # the spare is a folder of files
    report.show(f"{purpose} ({place})")  # apart from the finding, which may be spoken
    if not model.path.exists():
        report.add("fault", "model_missing", model=purpose, lang=lang)
        return None
    try:
        loaded = load(model.path)
    except Problem:
        report.add("fault", "model_broken", model=purpose, lang=lang)
        return None
    report.add("ok", "model_loads", model=purpose)
    return loaded


def _speaks(synthesiser: Synthesiser, phrases: Phrases, report: Report) -> bool:
    try:
        synthesiser.clip(report.text("word"))
    except Mute as mute:
        report.add_sentence("fault", phrases.notice(Complaint(mute, "mute")))
        return False
    report.add("ok", "voice")
    return True


def _list_devices(stream: Live, report: Report) -> None:
    for direction in DIRECTIONS:
        report.show(report.text(f"{direction}s"))
        for name in names(direction) or [report.text("none")]:
            report.show(f"  {report.text('in_use', name=name) if name == stream.in_use.get(direction) else name}")
