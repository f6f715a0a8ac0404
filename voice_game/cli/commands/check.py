"""`voice-game check`: the verdict on written answers."""

import json
import re
from argparse import Namespace
from pathlib import Path

from voice_game.basics.errors import Problem
from voice_game.basics.files import read_lines
from voice_game.cli.wiring.words import complain, open_lexicon, parse_call
from voice_game.words.folding import fold
from voice_game.words.lexicon import Lexicon
from voice_game.words.verdict import Fit, judge_written

SENTENCES = {
    Fit.FITS: "{word} fits {category} {letter}.",
    Fit.WRONG_LETTER: "{word} is in {category}, but does not start with {letter}.",
    Fit.WRONG_CATEGORY: "{word} is in {other}, not in {category}.",
    Fit.UNKNOWN: "{word} is in no lexicon.",
}

# The letter is the first field that is one character long, so spaces, commas and semicolons work as well as tabs.
ROW = re.compile(r'(?P<category>.{1,60}?)[\s,;]"?(?P<letter>\w)"?(?:[\s,;]+(?P<answer>[^\t]*)|$)')
HEADING = "categoryletteranswer"  # a spreadsheet's first row, once folded


def run(args: Namespace) -> int:
    if bool(args.batch) == bool(args.call) or 0 < len(args.call) < 3:
        raise Problem("Give a category, a letter and an answer (check animal O otter), or --batch FILE.")
    lexicon = open_lexicon(args.lang)
    if args.batch:
        return _batch(lexicon, args.batch)
    category, letter = parse_call(lexicon, *args.call[:2])
    answer = " ".join(args.call[2:])
    fit, sense = judge_written(lexicon, category, letter, answer)
    word = sense.form.written if sense else repr(answer)
    print(SENTENCES[fit].format(word=word, category=category, letter=letter, other=sense and sense.category))
    return 0


def _batch(lexicon: Lexicon, path: Path) -> int:
    status = 0
    for number, line in enumerate(read_lines(path), 1):
        if not fold(line) or fold(line) == HEADING or line.lstrip().startswith("#"):
            continue
        try:
            if not (row := ROW.match(line.strip())):
                raise Problem("A line holds a category, a letter and an answer, with tabs between.")
            category, letter = parse_call(lexicon, row["category"].strip(), row["letter"])
            fit, sense = judge_written(lexicon, category, letter, row["answer"] or "")
        except Problem as problem:
            complain(f"{path}, line {number}: {problem}")
            fit, sense, status = Fit.UNKNOWN, None, 1  # a bad line gets a verdict too, to keep the rest in step
        print(json.dumps({"verdict": fit, "word": sense and sense.entry.name}))
    return status
