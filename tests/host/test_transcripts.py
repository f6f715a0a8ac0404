"""Seeded evenings at the keyboard, held to what the host said when they were recorded.

When the host's words are meant to change, run this file with REWRITE_TRANSCRIPTS=1, and read the diff.
"""

import os
from pathlib import Path
from random import Random

import pytest
from parts import borrowed
from party import NAMES, Party

from voice_game.events import Asked, Called, Line

FOLDER = Path(__file__).parent / "transcripts"
SETTINGS = [{}, {}, {"young": True, "repeats": "allowed"}, {"head_start": "Ana"}, {"classic": True}]
COMMANDS = ["pause", "skip", "undo", "challenge", "challenge", "rules", "stop", "that was Ben", "options", "new player"]
REPLIES = {
    "ready": ["ready", "ready", "ready", "not yet"],
    "nobody_there": ["ready"],
    **{phrase: ["continue"] for phrase in ("paused", "rules_texto", "rules_picto")},
    "really_stop": ["no"],
    "your_vote": ["yes", "yes", "no"],
    "who_said": NAMES[:2],
    "who_drew_last": NAMES[:2],
    "whose_word": NAMES[:2],
    "whose_answer": NAMES[:2],
    "challenge_which": ["my word", "that one"],
    "which_option": ["more time", "easy", "done"],
    "another_option": ["done"],
    "new_name": ["Dev", "never mind"],
}
OBJECTIONS = {"skipping", "undoing", "give_it_to"}


def race(p, dice, seat):
    match dice.choice(["right"] * 6 + ["unsigned", "key", "unknown", "wrong", "silent"] + ["command"] * 4):
        case "right":
            p.say(seat, p.answer())
        case "unsigned":
            p.type(p.answer())
        case "key":
            p.press(seat)
            p.type(dice.choice([p.answer(), "hmm"]))
        case "unknown":
            p.say(seat, f"{p.call.letter}azzle{dice.choice('bdfg')}")
        case "wrong":
            p.say(seat, dice.choice(["table", f"{p.call.letter}o"]))
            p.say(seat, dice.choice([p.answer(), "score", "repeat", "challenge"]))
        case "command":
            p.say(seat, dice.choice(COMMANDS))


def quiz(p, dice, seat, asked):
    if asked.bell:
        if dice.random() < 0.7:
            p.press(seat)
    elif dice.random() < 0.9:
        text = dice.choice([p.drawings[asked.box]] * 4 + ["pass", "table", "table", dice.choice(COMMANDS)])
        p.say(NAMES.index(asked.player), text)


def transcript(lexicon, seed):
    dice = Random(seed)

    def script(p):
        while True:
            event = yield {Called, Asked, "what_next", *REPLIES, *OBJECTIONS}
            seat = dice.randrange(len(p.state.players))
            if isinstance(event, Called):
                race(p, dice, seat)
            elif isinstance(event, Asked):
                quiz(p, dice, seat, event)
            elif event.phrase == "what_next":
                return
            elif event.phrase in REPLIES:
                p.type(dice.choice(REPLIES[event.phrase]))
            elif dice.random() < 0.3:
                p.say(seat, "no")

    party = Party(lexicon)
    party.play(script, ["texto", "picto"][seed % 2], 3, seed=seed, cards=16, rounds=2, **dice.choice(SETTINGS))
    return "".join(f"{event.text}\n" for event in party.events if isinstance(event, Line))


@pytest.mark.parametrize("seed", range(8))
def test_the_host_says_what_it_said_before(lexicon, seed):
    with borrowed(lexicon):
        path, said = FOLDER / f"{seed}.txt", transcript(lexicon, seed)
    if os.environ.get("REWRITE_TRANSCRIPTS"):
        path.write_text(said, "utf-8")
    assert said == path.read_text("utf-8")
