"""How the computer plays. It is given only what any player knows: the call, the words it heard, and the scores."""

import math
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from voice_game.games.picto import Picto
from voice_game.games.texto import Texto
from voice_game.games.texto_deck import Difficulty

# Texto. With few answers to choose from, it thinks for longer and fails more often.
THINKING = {"easy": 5.5, "normal": 2.6, "hard": 1.4}  # seconds, before that
FAILING = {"easy": 0.3, "normal": 0.1, "hard": 0.05}
SPREAD = 0.35  # of the logarithm of its time
QUICKEST = 1.2  # seconds: no person is quicker
STEP = 0.15  # by which `normal` changes the logarithm of its time, after each card
MOST_CHANGE = 1.4

# Picto Rush
RECALL = {"easy": 0.3, "normal": 0.6, "hard": 0.85}
RECALL_STEP = 0.04  # by which `normal` changes that, for each point between it and the best player
RECALLS = (0.1, 0.97)
ENDS, EASIER_AT_THE_ENDS = 3, 0.1  # the first and last words of a list stay in anyone's mind


class Plan(NamedTuple):
    seconds: float
    word: str | None  # with none, it gives up then


def plan_answer(answers: Sequence[str], strength: Difficulty, games: Iterable[Texto], dice: Random) -> Plan:
    """`answers` are the well-known ones that are left. `games` are this table's against it, with today's last."""
    scarcity = 1 + 5 / math.sqrt(max(1, len(answers)))
    change = _change_of_pace(games) if strength == "normal" else 0
    seconds = max(QUICKEST, THINKING[strength] * scarcity * math.exp(change + dice.gauss(0, SPREAD)))
    if not answers or dice.random() < FAILING[strength] + 0.4 / len(answers):
        return Plan(2 * seconds, None)
    return Plan(seconds, dice.choice(answers))


def _change_of_pace(games: Iterable[Texto]) -> float:
    """Slower after each card that it wins, and quicker after each that it loses, so it settles at about half."""
    change = 0.0
    for game in games:
        for winner in filter(None, (turn.ruled.player for turn in game.turns)):
            change = min(MOST_CHANGE, max(-MOST_CHANGE, change + (STEP if winner == game.rival else -STEP)))
    return change


def recalls(box: int, boxes: int, strength: Difficulty, games: Iterable[Picto], dice: Random) -> bool:
    chance = RECALL[strength]
    for game in games if strength == "normal" else ():
        best = max((game.scores[player] for player in game.people), default=0)
        behind = best - game.scores.get(game.rival or "", best)
        chance = min(RECALLS[1], max(RECALLS[0], chance + RECALL_STEP * behind))
    return dice.random() < chance + EASIER_AT_THE_ENDS * (box <= ENDS or box > boxes - ENDS) * chance
