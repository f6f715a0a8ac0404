"""From words to a meaning: first a listed wording, and failing that the one that they are most like.

The tables are the prompt's replies, and last the commands.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from voice_game.host.dialogue.commands import NEEDS, THINKING_ALOUD
from voice_game.host.dialogue.questions import NO, YES
from voice_game.referee.choices import Choices, Meaning
from voice_game.words.folding import Tokens
from voice_game.words.language import COMMON_TALK

# How like a wording something must be, from 0 to 1. Chosen with scripts/bench/wordings.py.
SURE = 0.8
LIKELY = 0.6
NEAR = 0.45  # not enough to act on, but it was probably meant for the host
LEAD = 0.04  # over any other meaning
EXPECTED = 0.07  # added for a reply to the question that was asked
# In words: a wording that opens a sentence of two parts, and one that closes it.
SHORTEST_OPENING, SHORTEST_CLOSING = 2, 3
LONGEST_ADDITION = 5  # words after a yes or a no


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
    return Resemblance() if _is_yes_and_no(tables[table], words) else Resemblance(found[table][0], table, 1.0)


def _is_yes_and_no(choices: Choices, words: Tokens) -> bool:
    """As "no, it's fine" is: it could mean either. "No, wait, yes" has changed its mind."""
    if len(words) < 3 or words in choices.phrases:
        return False
    rest, length = choices.longest_match(words[1:])
    return length > 1 and {choices.meaning(words[:1]), rest} == {YES, NO}


def likest(tables: Sequence[Choices], guesses: Sequence[Tokens], names: Collection[str]) -> Resemblance:
    """With no meaning, unless one is likely and leads the others."""
    matches = []
    for words in (each for each in guesses if not any(_is_yes_and_no(choices, each) for choices in tables)):
        for table, choices in enumerate(tables):
            bonus = EXPECTED if choices is not tables[-1] else 0
            scores = choices.likeness.scores(words, names)
            if bonus and (opening := choices.meaning(words[:1])):  # what begins with a yes is never a no
                scores = {opening: max(scores.get(opening, 0), LIKELY if _adds_little(tables, words, names) else 0)}
            matches += [Resemblance(meaning, table, score + bonus) for meaning, score in scores.items()]
            matches += [Resemblance(meaning, table, LIKELY) for meaning in _with_a_reason(choices, words, names)]
    best = max(matches, key=lambda match: (match.likeness, -match.table), default=Resemblance())
    others = (each.likeness for each in matches if _differ(each, best) and each.table <= best.table)
    is_clear = best.likeness >= LIKELY and best.likeness - max(others, default=0) >= LEAD
    return best if is_clear else Resemblance(likeness=best.likeness)


def _adds_little(tables: Sequence[Choices], words: Tokens, names: Collection[str]) -> bool:
    """Whether it is a plain yes or no and then a few everyday words, as in "no, we're all fine"."""
    language, first, rest = tables[0].language, words[:1], words[1:]
    opening = tables[0].meaning(first) if first in tables[0].likeliest else None
    is_everyday = all(language.talk.get(word, COMMON_TALK) < COMMON_TALK for word in rest)
    takes_it_back = opening == YES and not language.templates.negations.isdisjoint(rest)
    means_more = any(word in names for word in rest) or tables[-1].meaning(rest)
    return opening in (YES, NO) and len(rest) <= LONGEST_ADDITION and is_everyday and not (takes_it_back or means_more)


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
