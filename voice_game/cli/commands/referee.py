"""`voice-game referee`: rulings on recorded turns."""

import json
from argparse import Namespace
from functools import cache

from voice_game.basics.errors import Problem
from voice_game.basics.files import read_lines
from voice_game.cli.wiring.models import SPARE_IN_USE, has_only_spare, open_recogniser, open_voice_model
from voice_game.cli.wiring.words import complain, open_lexicon, parse_call
from voice_game.referee.cases import Replay, parse_case


def run(args: Namespace) -> int:
    lines = read_lines(args.cases)
    try:
        voice_model = open_voice_model()
    except Problem as problem:
        complain(problem)
        voice_model = None

    @cache
    def replay_in(lang: str) -> Replay:
        replay = Replay(open_lexicon(lang), open_recogniser(lang), voice_model, args.cases.parent)
        if has_only_spare(lang):
            complain(SPARE_IN_USE)
        return replay

    status = 0
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        where = f"{args.cases}, line {number}"
        try:
            case = parse_case(line)
            where += f", case {case.id}"
            replay = replay_in(case.lang.lower())
            case.category, case.letter = parse_call(replay.words(case)[0], case.category, case.letter)
            print(json.dumps(replay.rule(case, why=args.why)), flush=True)
        except Problem as problem:
            complain(f"{where}: {problem}")
            status = 1
    return status
