"""`voice-game understand`: what the host makes of a line or a recording."""

import csv
import json
from argparse import Namespace
from functools import cache
from pathlib import Path

from voice_game.audio.recordings import read_recording
from voice_game.basics.errors import Problem
from voice_game.basics.files import read_lines
from voice_game.cli.wiring.models import open_recogniser
from voice_game.cli.wiring.words import complain, open_lexicon
from voice_game.host.dialogue.requests import Reply
from voice_game.host.loop.moments import MOMENTS, Moments
from voice_game.screens.editor import LONGEST_LINE

LONGEST_ROW = 2000  # characters


def run(args: Namespace) -> int:
    if bool(args.batch) == bool(args.said) or len(args.said) == 1:
        raise Problem('Give a moment and some words (understand race "who is winning?"), or --batch FILE.')
    lexicon = open_lexicon(args.lang)

    @cache
    def moments(*, spoken: bool) -> Moments:
        return Moments(lexicon, open_recogniser(lexicon.language.code) if spoken else None)

    def understand(moment: str, said: str, folder: Path) -> Reply | None:
        if not said:
            raise Problem("Give a moment, a tab, and what is said.")
        if moment.lower() not in MOMENTS:
            raise Problem(f"There is no moment {moment[:40]!r}: choose from {', '.join(MOMENTS)}.")
        if said.lower().endswith(".wav"):
            return moments(spoken=True).understand(moment.lower(), read_recording(folder / said).mean(axis=1))
        return moments(spoken=False).understand(moment.lower(), said[:LONGEST_LINE])

    if not args.batch:
        print(_in_words(understand(args.said[0], " ".join(args.said[1:]), Path())))
        return 0
    status = 0
    for number, line in enumerate(read_lines(args.batch), 1):
        cells = next(csv.reader([line[:LONGEST_ROW]], delimiter="\t"), [])
        moment, said, *_ = [*filter(None, map(str.strip, cells)), "", ""]
        if not moment or moment.startswith("#") or moment.lower() == "moment":  # that is a spreadsheet's first row
            continue
        try:
            reply = understand(moment, said, args.batch.parent)
        except Problem as problem:
            complain(f"{args.batch}, line {number}: {problem}")
            reply, status = None, 1  # it gets a reply too, to keep the rest in step
        meaning, value = reply.meaning if reply else (None, None)
        print(json.dumps({"meaning": meaning, "value": value or None}), flush=True)
    return status


def _in_words(reply: Reply | None) -> str:
    if not reply:
        return "The host takes that for talk, or does not understand it."
    meaning = f"{reply.meaning.name} ({reply.meaning.detail})" if reply.meaning.detail else reply.meaning.name
    return f"That means {meaning}." if reply.is_sure else f"That is no listed wording, but probably means {meaning}."
