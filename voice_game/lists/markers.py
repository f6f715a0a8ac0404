"""Bullets, tick boxes and numbering. *(500) Days of Summer* and *12 Angry Men* keep theirs, in a list that has none."""

import re
from itertools import pairwise

from voice_game.lists.known import is_a_name
from voice_game.lists.rows import Row, is_most
from voice_game.words.numbers import ROMAN

LEAST_IN_ORDER = 3  # numbers, when they do not start at one

_BULLET = re.compile(
    r"""(?: [-*+>\u2013\u2014]+ \s+ | -(?=[^\W\d_]) | o(?:\t|\s\s) | \[[\sxX\u2713\u2714]?\] | \(\s?\)
          | [\u00b7\u00a7\u2022\u2023\u2043\u2219] | [\u2190-\u21ff\u2794-\u27be]  # dots, and arrows
          | [\u2460-\u24ff\u25a0-\u25ff] | [\u2610-\u2612\u2713-\u2718]  # shapes, and ticks
          | [\ue000-\uf8ff]  # Word's, from its symbol fonts
        ) \ufe0f? \s*""",
    re.VERBOSE,
)
_SURE_NUMBER = re.compile(r"(\d{1,3})(?:\u00b0?[.)]\s|\t|\ufe0f?\u20e3)\s*")
_MAYBE_NUMBER = re.compile(
    r"""(?: \( (\d{1,3}|[a-zA-Z]|[ivx]+) \)                                         # (1) and (a)
          | Q? (\d{1,3}|[a-zA-Z]|[ivx]+|[IVX]+) (?: \) | [.:]\s(?![A-Z]\.) )        # a) and iv., but no A. A. Milne
          | \d{1,2}\.(\d{1,2}) \s                                                  # 1.1
          | \#?"? (\d{1,3}) "? (?: \s*[;,](?!\d\d\d\b) | \s*[-\u2013\u2014:./\u00b0]+(?!\d) | \s )  # 1,cat and 1 - cat
        ) \s* (?=\S)""",
    re.VERBOSE,
)
_NEXT_ON_THE_LINE = re.compile(r"[\s,;]{1,20}\(?\d{1,3}(?:[.)]|\s-)\s+|\t\d{1,3} (?=\w)")
_UNFILLED = re.compile(r"\d{1,3}\s?[-.),;\t][\s,;_.]*")


def has_a_number(text: str) -> bool:
    return bool(_MAYBE_NUMBER.match(text))


def take_off_markers(rows: list[Row], code: str) -> None:
    unfilled = [row for row in rows if _UNFILLED.fullmatch(row.raw.lstrip())]
    if any(_SURE_NUMBER.match(row.text) or has_a_number(row.text) for row in rows):
        for row in unfilled:
            row.text = ""
    rows = [row for row in rows if row.text]
    maybe: dict[int, re.Match[str]] = {}
    for place, row in enumerate(rows):
        if sure := _SURE_NUMBER.match(row.text):
            row.marker, row.text = int(sure[1]), row.text[sure.end() :]
        elif _BULLET.match(row.text):
            row.marker = 0
        elif (found := _MAYBE_NUMBER.match(row.text)) and not is_a_name(row.text, code):
            maybe[place] = found
    if _is_numbered(rows, maybe):
        for place, found in maybe.items():
            rows[place].marker, rows[place].text = min(_values(found)), rows[place].text[found.end() :]
    for row in rows:
        while row.marker is not None and (bullet := _BULLET.match(row.text)):
            row.text = row.text[bullet.end() :]
        if row.marker and not row.is_one_cell:
            row.text = _NEXT_ON_THE_LINE.sub("\v", row.text)  # "1. cat  2. dog"


def _values(found: re.Match[str]) -> set[int]:
    """*i* may be the first or the ninth."""
    label = next(filter(None, found.groups())).lower()
    if label.isdigit():
        return {int(label)}
    return {ROMAN.get(label, 0), ord(label) - ord("a") + 1 if len(label) == 1 else 0} - {0} or {0}


def _is_numbered(rows: list[Row], maybe: dict[int, re.Match[str]]) -> bool:
    """Whether most lines below any title have a marker, and their numbers count up, but for a gap or a new start."""
    labels = [(place, _values(maybe[place]) if place in maybe else {row.marker}) for place, row in enumerate(rows)]
    marked = [(place, values) for place, values in labels if values != {None}]
    if not maybe or not is_most(len(marked), rows[marked[0][0] :]) or 2 * len(marked) < len(rows) - 2:
        return False
    numbered = [(place, {value or 0 for value in values}) for place, values in marked if values != {0}]
    if not any(re.search(r"[^\W\d_]", found.string[found.end() :]) for found in maybe.values()):
        return False  # it is a list of numbers
    (first, values), has_bullet_first = numbered[0] if numbered else (0, {1}), marked[0][1] == {0}
    starts_at_one = 1 in values or (has_bullet_first and min(values) <= first + 1)
    if len(marked) == 1:
        return starts_at_one and len(rows) <= 2 and not maybe[marked[0][0]][0].strip().isdigit()
    steps = [
        1 in later or any(value + at - before in later for value in earlier)
        for (before, earlier), (at, later) in pairwise(numbered)
    ]
    return 2 * sum(steps) >= len(steps) if starts_at_one else len(numbered) >= LEAST_IN_ORDER and all(steps)
