"""Dealing a Texto deck in which every call can be answered."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from string import ascii_uppercase
from typing import Literal

from voice_game.games.texto import COLOURS, Call, Card

Difficulty = Literal["easy", "normal", "hard"]
Supply = Mapping[Call, int]  # how many times each call may be made

FULL_DECK = 60
FAIR_CALL = 5  # well-known answers
ROOMY_CALL = 8
FEWEST_LETTERS = 6  # for a category, at any difficulty


def fair_letters(known: Mapping[str, int], easy: Mapping[str, int], difficulty: Difficulty) -> list[str]:
    """From the number of well-known answers for each letter, and the number of those that a child knows."""
    fewest_first = sorted(known, key=lambda letter: (known[letter], letter))
    fair = [letter for letter in fewest_first if known[letter] >= FAIR_CALL]
    if difficulty == "hard":
        return fair[: max(FEWEST_LETTERS, len(fair) // 2)]
    counts, enough = (easy, FAIR_CALL) if difficulty == "easy" else (known, ROOMY_CALL)
    best = sorted(fair, key=lambda letter: (-counts.get(letter, 0), -known[letter]))
    return best[: max(FEWEST_LETTERS, sum(counts.get(letter, 0) >= enough for letter in best))]


def deal(supply: Supply, cards: int, dice: Random, made: Iterable[Call] = ()) -> tuple[Card, ...]:
    """Categories are spread evenly over the game, and a call comes again only when the others have had their turn."""
    times = Counter(made)
    calls: list[Call] = []
    for _ in range(cards - 1):
        calls.append(_next_call(supply, times, dice, calls[-1:]))
        times[calls[-1]] += 1
    return stack(calls, dice)


def stack(calls: Sequence[Call], dice: Random) -> tuple[Card, ...]:
    """The deck that makes these calls, in this order."""
    faces = [dice.choice(calls).category, *(call.category for call in calls)]
    colours = [dice.choice(COLOURS) for _ in faces]
    backs = [_back(call.letter, colour, dice) for call, colour in zip(calls, colours[1:], strict=True)]
    return tuple(map(Card, faces, colours, [*backs, "".join(dice.sample(ascii_uppercase, len(COLOURS)))]))


def _next_call(supply: Supply, times: Counter[Call], dice: Random, last: Sequence[Call]) -> Call:
    open_calls = [call for call in supply if times[call] < supply[call]] or list(supply)
    turns: Counter[str] = Counter()
    for call, count in times.items():
        turns[call.category] += count
    just_had = {call.category for call in last}
    categories = sorted({call.category for call in open_calls})
    category = min(categories, key=lambda name: (turns[name], name in just_had, dice.random()))
    return min(sorted(c for c in open_calls if c.category == category), key=lambda call: (times[call], dice.random()))


def _back(letter: str, colour: str, dice: Random) -> str:
    letters = dice.sample(ascii_uppercase.replace(letter, ""), len(COLOURS) - 1)
    letters.insert(COLOURS.index(colour), letter)
    return "".join(letters)
