"""`voice-game referee`."""

import json
import subprocess
import sys

import numpy as np
import soundfile
import soxr
from sounds import ENROLMENT

from voice_game.audio.clock import RATE


def test_the_command_rules_on_what_it_can_and_names_the_rest(turn, tmp_path):
    word = turn(("Ben", "elephant"))
    soundfile.write(tmp_path / "turn.flac", soxr.resample(np.hstack([word, word]), RATE, 44100), 44100)
    soundfile.write(tmp_path / "ben.wav", turn(*[("Ben", phrase) for phrase in ENROLMENT], gap=0.5), RATE)
    soundfile.write(tmp_path / "blip.wav", np.zeros(1), 96000)
    (tmp_path / "text.wav").write_text("not sound")
    good = {"audio": "turn.flac", "category": "animal", "letter": "E", "players": {}}
    bad = {
        "missing": {"audio": "gone.wav"},
        "broken": {"audio": "text.wav"},
        "nul": {"audio": "a\0b"},
        "category": {"category": "dragons"},
        "letter": {"letter": 7},
        "language": {"lang": "xx"},
        "enrolment": {"players": {"Ben": ["gone.wav"]}},
        "channels": {"channels": ["Ana", "Ben", "Cleo"]},
        "print": {"prints": {"Ben": "text.wav"}},
        "own": {"own_words": {"animal": ["["]}},
    }
    cases = [{**good, "id": name, **change} for name, change in bad.items()]
    cases += [{**good, "id": "nobody"}, {**good, "id": "ben", "players": {"Ben": ["ben.wav"], "Mute": ["blip.wav"]}}]
    cases += [{**good, "id": "blip", "audio": "blip.wav"}]
    (tmp_path / "cases.jsonl").write_text("\n".join(["{", "[]", *map(json.dumps, cases)]))
    command = [sys.executable, "-m", "voice_game", "referee", str(tmp_path / "cases.jsonl")]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    rows = [(row["id"], row["ruling"], row["player"]) for row in map(json.loads, run.stdout.splitlines())]
    assert rows == [("nobody", "ask_who", None), ("ben", "win", "Ben"), ("blip", "none", None)]
    assert run.returncode == 1
    complaints = [line for line in run.stderr.splitlines() if "cases.jsonl, line" in line]
    assert all(f"ase {name}" in line for name, line in zip(bad, complaints[2:], strict=True))


def test_the_command_says_why_only_when_asked(cli, turn, tmp_path):
    soundfile.write(tmp_path / "turn.wav", turn(("Ben", "tiger")), RATE)
    (tmp_path / "cases").write_text(json.dumps({"id": 1, "audio": "turn.wav", "category": "animal", "letter": "E"}))
    assert "refused" not in json.loads(cli("referee", "cases").stdout)
    (refused,) = json.loads(cli("referee", "--why", "cases").stdout)["refused"]
    assert (refused["heard"], refused["why"]) == ("tiger", "wrong_letter")
