"""Titles above a list or a part of it, and a spreadsheet's header row."""

import re
from itertools import pairwise

from voice_game.lists.known import headings, is_a_name
from voice_game.lists.rows import Aside, Row, is_most, split, unquoted
from voice_game.lists.trimmings import trimmed
from voice_game.words.folding import Tokens, fold, tokens

MOST_TITLES = 3  # lines, at the top
CELLS = re.compile(r"[\t;,]")

_UNDERLINE = re.compile(r"[-=_~*]{3,}")
_ENDS_ON_A_COLON = re.compile(r":[\s_.*]*$")  # as "Name: ______" does too


def take_off_headings(rows: list[Row], raws: list[str], code: str) -> list[str]:
    """Gives back the cells of the header row, if there is one. `raws` is the whole file."""
    header: list[str] = []
    found: list[Row] = []
    for place, (row, following) in enumerate(pairwise(rows)):
        if row.marker is not None:
            continue
        is_at_top = place == len(found) < MOST_TITLES
        is_a_title = _ENDS_ON_A_COLON.search(row.text) or _starts_a_part(row, following)
        if is_a_title or (is_at_top and _is_a_title(rows, place, raws[row.number].strip(), code)):
            found.append(row)
            header = list(map(unquoted, split(row.text, CELLS))) if is_at_top else header
    if len(rows) > 2 and rows[-2].marker and rows[-1].marker is None and _is_a_sentence(rows[-1].text, code):
        found.append(rows[-1])  # "Test on Friday!"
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


def _is_a_sentence(text: str, code: str) -> bool:
    return text[:1].isupper() and len(text.split()) > 2 and not is_a_name(text, code)


def _is_a_title(rows: list[Row], place: int, following: str, code: str) -> bool:
    """`following` is the file's next line."""
    row, below = rows[place], rows[place + 1 :]
    if _UNDERLINE.fullmatch(following) or _reads_as_a_title(row, below, code, is_first=not place):
        return True
    marked = next((at for at, each in enumerate(below[:MOST_TITLES]) if each.marker is not None), None)
    if marked is not None:
        first = below[marked].marker
        is_an_entry = first == marked + place + 2 or (not first and row.text.islower())  # that lacks its marker
        rest = below[marked + 1 :]
        return not is_an_entry and is_most(sum(each.marker is not None for each in rest), rest)
    cells, widths = split(row.text, CELLS), {len(split(each.text, CELLS)) for each in below}
    is_a_table = min(widths) > 1 and len(below) > 1 and not any("; " in each.text for each in (row, *below))
    if is_a_table and len(cells) == 1:
        return row.text[:1].isupper() and not is_a_name(row.text, code)
    if is_a_table and fold(cells[0]) in headings("word_columns") and ", " not in row.text:
        return True
    # Capitals set it apart from words in lower case, when it is a table's first row or has a blank line under it.
    stands_out = all(unquoted(cell)[:1].isupper() for cell in cells) and all(each.text.islower() for each in below)
    is_set_apart = not following and len(below) > 1 and below[-1].number - below[0].number == len(below) - 1
    return stands_out and (is_a_table or is_set_apart) and not is_a_name(cells[0], code)


def _reads_as_a_title(row: Row, below: list[Row], code: str, *, is_first: bool) -> bool:
    """By its words. A list may begin with *answer*, or with *word* and *work*."""
    words, is_capital = tokens(trimmed(row.text, code)[0]), row.text[:1].isupper()
    stands_out = is_capital and all(each.text[:1].islower() for each in below)
    if len(words) == 1:
        is_usual = is_first and words[0] in headings("alone") and fold(below[0].text)[:2] != words[0][:2]
        return is_usual or (stands_out and words[0] in headings("word_columns"))
    if is_made_of_headings(words):
        return True
    is_a_label = "," in row.text.partition(":")[2] or tokens(below[0].text)[:1] == words[:1]
    telling = [word for word in words if len(word) > 3 and word in headings("titles") | headings("word_columns")]
    is_dated = is_capital and any(map(str.isdigit, words))
    return bool(telling) and (stands_out or is_dated) and not is_a_label and not is_a_name(row.text, code)
