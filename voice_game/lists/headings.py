"""Titles above a list or a part of it, and a spreadsheet's header row."""

import re

from voice_game.lists.known import headings, is_a_name
from voice_game.lists.rows import Aside, Row, split, unquoted
from voice_game.words.folding import Tokens, fold, tokens

MOST_TITLES = 3  # lines, at the top
CELLS = re.compile(r"[\t;,]")

_UNDERLINE = re.compile(r"[-=_~*]{3,}")
_ENDS_ON_A_COLON = re.compile(r":[\s_.*]*$")  # as "Name: ______" does too


def take_off_headings(rows: list[Row], raws: list[str], code: str) -> list[str]:
    """Gives back the cells of the header row, if there is one. `raws` is the whole file."""
    header: list[str] = []
    found: list[Row] = []
    for place, row in enumerate(rows):
        below, is_at_top = rows[place + 1 :], place == len(found) < MOST_TITLES
        if row.marker is not None or not below:
            continue
        following = raws[row.number].strip()
        is_a_title = _ENDS_ON_A_COLON.search(row.text) or _starts_a_part(row, below[0])
        if is_a_title or (is_at_top and (_UNDERLINE.fullmatch(following) or _is_a_title(row, below, following, code))):
            found.append(row)
            header = list(map(unquoted, split(row.text, CELLS))) if is_at_top else header
    for row in found:
        row.text, row.asides = "", {Aside.HEADING}
    return header if len(header) > 1 else []


def is_made_of_headings(words: Tokens) -> bool:
    """*Week 3*, *Spelling list* or *Word, Meaning*. Alone, *week* is a word like any other."""
    named = [word for word in words if not word.isdigit()]
    if len(words) == 1:
        return words[0] in headings("word_columns")
    known = headings("word_columns") | headings("other_columns") | headings("titles")
    return any(len(word) > 2 for word in named) and known.issuperset(named)


def _starts_a_part(row: Row, following: Row) -> bool:
    words = tokens(row.text)
    return following.marker == 1 or (any(map(str.isdigit, words)) and is_made_of_headings(words))


def _is_a_title(row: Row, below: list[Row], following: str, code: str) -> bool:
    if is_made_of_headings(tokens(row.text)):
        return True
    marked = next((at for at, each in enumerate(below[:MOST_TITLES]) if each.marker is not None), None)
    if marked is not None:
        is_its_first = below[marked].marker == marked + 2 and row.number == 1  # a list whose first number is missing
        return not is_its_first and len(below) > marked + 1 and all(each.marker is not None for each in below[marked:])
    cells, widths = split(row.text, CELLS), {len(split(each.text, CELLS)) for each in below}
    is_a_table = min(widths) > 1 and len(below) > 1 and not any(";" in each.text for each in (row, *below))
    if is_a_table and len(cells) == 1:
        return row.text[:1].isupper()
    if is_a_table and fold(cells[0]) in headings("word_columns"):
        return True
    # Capitals set it apart from words in lower case, when it is a table's first row or has a blank line under it.
    stands_out = all(unquoted(cell)[:1].isupper() for cell in cells) and all(each.text.islower() for each in below)
    is_set_apart = not following and len(below) > 1 and below[-1].number - below[0].number == len(below) - 1
    return stands_out and (is_a_table or is_set_apart) and not is_a_name(cells[0], code)
