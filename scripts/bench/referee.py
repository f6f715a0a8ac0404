"""Our referee beside the two usual recipes, at other levels, and what it costs. docs/measurements.md has the method.

Each line of a file is {"case": CASE, "truth": TRUTH}. For a right answer, TRUTH has its "word", the "player" who said
it, and when it "starts" and how long it "lasts", in seconds. A TRUTH with no "word" must not be accepted.
"""

import argparse
import json
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
import vosk
from rapidfuzz import fuzz, process

from voice_game.audio.clock import BLOCK, RATE, Samples
from voice_game.cli.wiring.models import model_path, open_recogniser, open_voice_model
from voice_game.cli.wiring.words import open_lexicon
from voice_game.hearing.ear import Ear
from voice_game.referee.cases import Case, Replay
from voice_game.words.folding import fold
from voice_game.words.verdict import judge_written

PARTS = ("cost", "recipes", "variants")
FUZZY_CUTOFF = 80

Row = dict[str, Any]
Change = Callable[[Samples], Samples]


class Turn(NamedTuple):
    case: Case
    truth: dict[str, Any]


def unchanged(samples: Samples) -> Samples:
    return samples


def quieter(samples: Samples) -> Samples:
    return (np.round(samples * 0.1 * 32768) / 32768).astype(np.float32)  # as a 16-bit microphone would give it


VARIANTS: dict[str, Change] = {  # of the turn: the enrolment stays as it was
    "as recorded": unchanged,
    "20 dB quieter": quieter,
    "20 dB louder, clipped": lambda samples: (samples * 10).clip(-1, 1),
}


class Bench(Replay):
    def __init__(self, lang: str, folder: Path) -> None:
        self.lexicon, self.recogniser = open_lexicon(lang), open_recogniser(lang)
        super().__init__(self.lexicon, self.recogniser, open_voice_model(), folder)
        self.change: Change = unchanged

    def recording(self, case: Case) -> Samples:
        return self.change(super().recording(case))

    def as_said(self, turn: Turn, row: Row) -> bool:
        def entry(word: str) -> str:
            sense = judge_written(self.lexicon, turn.case.category, turn.case.letter, word).sense
            return fold(sense.entry.name if sense else word)

        return accepted(row) and entry(row["word"]) == entry(turn.truth["word"])

    def usual_recipe(self, model: Any, case: Case, *, limited: bool) -> Row:
        """Stock Vosk with its own end of utterance: limited to the card's answers, or open and then corrected."""
        fitting = (sense for sense in self.lexicon.senses[case.category] if case.letter in sense.letters)
        answers = {" ".join(said): sense.form.written for sense in fitting for said in self.lexicon.sayings(sense)}
        grammar = [answer for answer in answers if all(model.vosk_model_find_word(w) >= 0 for w in answer.split())]
        kaldi = vosk.KaldiRecognizer(model, RATE, *[json.dumps([*grammar, "[unk]"])] * limited)
        pcm = (self.recording(case).mean(axis=1) * 32767).astype(np.int16)
        for end in range(BLOCK, len(pcm) + BLOCK, BLOCK):
            handed = time.perf_counter()
            if kaldi.AcceptWaveform(pcm[end - BLOCK : end].tobytes()) or end >= len(pcm):
                text = json.loads(kaldi.Result() if end < len(pcm) else kaldi.FinalResult())["text"]
                cutoff = 100 if limited else FUZZY_CUTOFF
                if match := process.extractOne(text, list(answers), scorer=fuzz.ratio, score_cutoff=cutoff):
                    spent = 1000 * (time.perf_counter() - handed)
                    return {"ruling": "win", "word": answers[match[0]], "heard_until": end / RATE, "compute_ms": spent}
        return {"ruling": "none"}


def accepted(row: Row) -> bool:
    return row["ruling"] in ("win", "ask_who")


def share(tests: Iterable[bool]) -> str:
    results = list(tests)
    return f"{100 * np.mean(results):.1f}% of {len(results)}" if results else "no cases"


def cost(bench: Bench, turns: list[Turn]) -> None:
    """At the largest tables. A ruling's time counts as speaking."""
    seats = max(len(turn.case.players or ()) for turn in turns)
    spent, heard = {True: 0.0, False: 0.0}, {True: 0.0, False: 0.0}
    for case in (turn.case for turn in turns if len(turn.case.players or ()) == seats):
        race, recording = bench.referee(case), bench.recording(case)
        ear = Ear(bench.recogniser, race.voices)
        ear.listen_for(bench.words(case)[1])
        for frame in range(0, len(recording) - BLOCK, BLOCK):
            began = time.process_time()
            if utterance := ear.hear(frame, recording[frame : frame + BLOCK]):
                race.hear(utterance)
            speaking = utterance is not None or ear.speaking_since is not None
            spent[speaking] += time.process_time() - began
            heard[speaking] += BLOCK / RATE
    speech, quiet = (100 * spent[speaking] / heard[speaking] for speaking in (True, False))
    print(f"{seats} players: {speech:.1f}% of a core while someone speaks, {quiet:.1f}% in silence")
    if sys.platform != "win32":
        import resource

        unit = 1 if sys.platform == "darwin" else 1024
        print(f"most resident: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6:.0f} MB")


def recipes(bench: Bench, turns: list[Turn]) -> None:
    stock = vosk.Model(str(model_path(f"words-{bench.lexicon.language.code}")))
    referees: dict[str, Callable[[Case], Row]] = {
        "ours": bench.rule,
        "Vosk limited to the card": lambda case: bench.usual_recipe(stock, case, limited=True),
        "open Vosk and rapidfuzz": lambda case: bench.usual_recipe(stock, case, limited=False),
    }
    ruled = [{name: rule(turn.case) for name, rule in referees.items()} for turn in turns]  # in turn: the same load
    for name in referees:
        right = [(turn, rows[name]) for turn, rows in zip(turns, ruled, strict=True) if "word" in turn.truth]
        wrong = [rows[name] for turn, rows in zip(turns, ruled, strict=True) if "word" not in turn.truth]
        delays = [
            1000 * (row["heard_until"] - turn.truth["starts"] - turn.truth["lasts"]) + row["compute_ms"]
            for turn, row in right
            if accepted(row)
        ]
        median, p95 = np.percentile(delays or [np.nan], [50, 95])
        print(
            f"{name}: right accepted as said {share(bench.as_said(*each) for each in right)}; "
            f"wrong accepted {share(map(accepted, wrong))}; delay median {median:.0f} ms, p95 {p95:.0f} ms"
        )


def variants(bench: Bench, turns: list[Turn]) -> None:
    for name, change in VARIANTS.items():
        bench.change = change
        ruled = [(turn, bench.rule(turn.case)) for turn in turns if "word" in turn.truth]
        winners = [(row["player"] if row["ruling"] == "win" else None, turn.truth["player"]) for turn, row in ruled]
        print(
            f"{name}: accepted as said {share(bench.as_said(*each) for each in ruled)}; "
            f"right winner {share(won == said for won, said in winners)}; "
            f"wrong winner {share(won not in (None, said) for won, said in winners)}"
        )
    bench.change = unchanged


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="in one folder with their sound, and in one language")
    parser.add_argument("--only", choices=PARTS, action="append")
    parser.add_argument("--every", type=int, default=1, help="take one case in this many")
    args = parser.parse_args()
    lines = [json.loads(line) for file in args.files for line in file.read_text("utf-8").splitlines()[:: args.every]]
    turns = [Turn(msgspec.convert(line["case"], Case), line["truth"]) for line in lines]
    bench = Bench(turns[0].case.lang, args.files[0].parent)
    bench.rule(turns[0].case)  # compiles the vocabulary
    for name, part in zip(PARTS, (cost, recipes, variants), strict=True):
        if name in (args.only or PARTS):
            part(bench, turns)


if __name__ == "__main__":
    main()
