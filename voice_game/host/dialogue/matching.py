"""From words to a meaning: first a listed wording, and failing that the one that they are most like.

The tables are the prompt's replies, and last the commands.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from voice_game.host.dialogue.commands import NEEDS, THINKING_ALOUD
from voice_game.referee.choices import Choices, Meaning
from voice_game.words.folding import Tokens

# How like a wording something must be, from 0 to 1. Chosen with scripts/bench/wordings.py.
SURE = 0.8
LIKELY = 0.6
NEAR = 0.45  # not enough to act on, but it was probably meant for the host
LEAD = 0.04  # over any other meaning
EXPECTED = 0.07  # added for a reply to the question that was asked
# In words: a wording that opens a sentence of two parts, and one that closes it.
SHORTEST_OPENING, SHORTEST_CLOSING = 2, 3


class Resemblance(NamedTuple):
    meaning: Meaning | None = None
    table: int = 0  # which of the tables has it
    likeness: float = 0.0


def listed(tables: Sequence[Choices], guesses: Sequence[Tokens], *, heard: bool) -> Resemblance:
    """A guess that is a listed wording, unless another guess has another meaning of the same table."""
    matches = [match for words in guesses if (match := _listed(tables, words, heard=heard)).meaning]
    if not matches:
        return Resemblance()
    first = min(matches, key=lambda match: match.table)
    others = [match for match in matches if match.table == first.table and _differ(match, first)]
    return first if not others else Resemblance(likeness=NEAR)


def _listed(tables: Sequence[Choices], words: Tokens, *, heard: bool) -> Resemblance:
    """The wording that leaves least padding wins: "yes, stop the game" is more than a yes. Then the earlier table."""
    found = [choices.longest_match(words, heard=heard) for choices in tables]
    table = max(range(len(tables)), key=lambda index: found[index][1])
    return Resemblance(found[table][0], table, 1.0)


def likest(tables: Sequence[Choices], guesses: Sequence[Tokens], names: Collection[str]) -> Resemblance:
    """With no meaning, unless one is likely and leads the others."""
    matches = []
    for words in guesses:
        for table, choices in enumerate(tables):
            bonus = EXPECTED if choices is not tables[-1] else 0
            scores = choices.likeness.scores(words, names)
            if bonus and (opening := choices.meaning(words[:1])):  # what begins with a yes is never a no
                scores = {opening: scores.get(opening, 0)}
            matches += [Resemblance(meaning, table, score + bonus) for meaning, score in scores.items()]
            matches += [Resemblance(meaning, table, LIKELY) for meaning in _with_a_reason(choices, words, names)]
    best = max(matches, key=lambda match: (match.likeness, -match.table), default=Resemblance())
    others = (each.likeness for each in matches if _differ(each, best) and each.table <= best.table)
    is_clear = best.likeness >= LIKELY and best.likeness - max(others, default=0) >= LEAD
    return best if is_clear else Resemblance(likeness=best.likeness)


def _differ(one: Resemblance, other: Resemblance) -> bool:
    """To give up and to skip come to much the same, so neither casts doubt on the other."""
    meanings = (match.meaning or Meaning("") for match in (one, other))
    return len({(THINKING_ALOUD.get(name, name), detail) for name, detail in meanings}) > 1


def _with_a_reason(choices: Choices, words: Tokens, names: Collection[str]) -> Iterator[Meaning]:
    """A whole wording at either end: "hold on, I need a drink", or "you'll wake the baby, turn it down"."""
    templates = choices.language.templates
    for cut in range(1, len(words) - 1):
        meaning, length = choices.longest_match(words[:cut])
        if meaning and length >= SHORTEST_OPENING and words[cut] in templates.clause_openers:
            yield meaning
        meaning, length = choices.longest_match(words[cut:])
        is_turned = words[cut - 1] in templates.negations or words[cut - 1] in names  # "Ben, turn it down"
        if meaning and not is_turned and (length >= SHORTEST_CLOSING or (length > 1 and meaning.name in NEEDS)):
            yield meaning
