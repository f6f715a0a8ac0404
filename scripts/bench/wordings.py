"""How much of what people say the host understands, and how often it takes talk for a request.

python scripts/bench/wordings.py [--voice MODEL.onnx ...] [--recordings FOLDER]

wordings.tsv was written by a model that had not seen the templates. Keep it a fair test: never copy from it.
"""

import argparse
import csv
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from recordings import from_seat, hum, in_the_room, read_clips

from voice_game.audio.clock import Samples, frames
from voice_game.cli.wiring.models import open_recogniser
from voice_game.cli.wiring.words import open_lexicon
from voice_game.host.loop.moments import Moments
from voice_game.speaking.synthesiser import Synthesiser
from voice_game.words.folding import fold

Row = dict[str, str]
NO_REQUEST = ("none", "answer")


def report(title: str, moments: Moments, cases: Iterable[tuple[Row, str | Samples]]) -> None:
    understood, mistaken, intruded = [], [], []
    for row, said in cases:
        reply = moments.understand(row["moment"], said)
        meaning, value = reply.meaning if reply else ("none", "")
        if row["meaning"] == "none":
            intruded.append(meaning not in NO_REQUEST)
        else:
            understood.append(meaning in row["meaning"].split("|") and fold(row["value"]) in ("", fold(value)))
            mistaken.append(not understood[-1] and meaning != "none")
    shares = {"understood": understood, "mistaken": mistaken, "talk taken for a request": intruded}
    print(f"{title}:", "; ".join(f"{name} {np.mean(of):.1%} of {len(of)}" for name, of in shares.items() if of))


def spoken(voices: list[Synthesiser], rows: list[Row]) -> Iterable[tuple[Row, Samples]]:
    for index, row in enumerate(rows):
        sound = np.pad(from_seat(voices[index % len(voices)].clip(row["said"]), index), frames(0.6))
        yield row, sound + hum(len(sound), index)


def real_voices(moments: Moments, folder: Path) -> None:
    clips = read_clips(folder)
    words = [clip for clip in clips if clip.kind == "word"]
    requests = moments.keeper.understanding.commands.choices
    sets = {
        "yes and no": [("question", clip.text, clip) for clip in words if clip.text in ("yes", "no")],
        "other words in a race": [("race", "none", clip) for clip in words if not requests.meaning((clip.text,))],
        "sentences in a race": [("race", "none", clip) for clip in clips if clip.kind == "sentence"],
        "sentences in a pause": [("paused", "none", clip) for clip in clips if clip.kind == "sentence"],
    }
    for title, cases in sets.items():
        rows = [{"moment": moment, "meaning": meaning, "value": ""} for moment, meaning, _ in cases]
        sounds = (in_the_room(clip, seat) for seat, (_, _, clip) in enumerate(cases))
        report(title, moments, zip(rows, sounds, strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--voice", type=Path, action="append", default=[], help="an English Piper voice to say them")
    parser.add_argument("--recordings", type=Path)
    args = parser.parse_args()
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for lang in ("en", "fr"):
        typed = ((row, row["said"]) for row in rows if row["lang"] == lang)
        report(f"typed, {lang}", Moments(open_lexicon(lang), None), typed)
    if args.voice or args.recordings:
        moments = Moments(open_lexicon("en"), open_recogniser("en"))
    if args.voice:
        voices = [Synthesiser(["en-us"], model) for model in args.voice]
        report("spoken, en", moments, spoken(voices, [row for row in rows if row["lang"] == "en"]))
    if args.recordings:
        real_voices(moments, args.recordings)


if __name__ == "__main__":
    main()
