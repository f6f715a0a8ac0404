"""Several things on a line: more words, or a word's meaning. The whole list shows which."""

import re

from voice_game.lists.headings import is_made_of_headings
from voice_game.lists.known import headings, is_a_name, share_known
from voice_game.lists.rows import Ambiguity, Aside, Row, is_most, split, unquoted
from voice_game.lists.trimmings import trimmed
from voice_game.words.folding import fold, tokens
from voice_game.words.language import languages, load_language

PLAINLY_A_LIST = 3  # words on one line
SENTENCE = 3  # words a cell, on average

_TAB = re.compile(r"\t| {3,}(?![ |\[#;(])")
_COMMA, _SEMICOLON, _NUMBERED = re.compile(","), re.compile(";"), re.compile("\v")
_DASH = re.compile(r"\s[-\u2013\u2014]\s")
_SURELY_A_MEANING = r"[-=]?>|=|[\u2190-\u21ff\u2794-\u27be]"
_MEANING = re.compile(rf"{_SURELY_A_MEANING}|(?<!\d):|:(?!\d)|-\s|[\u2013\u2014]|\|")


def cut_into_cells(rows: list[Row], header: list[str], code: str) -> None:
    """`code` is the language of the game."""
    _take_off_labels(rows, code)
    with_meanings = sum(_has_a_meaning(row.text, code) and not _has_a_subtitle(row.text, code) for row in rows)
    has_meanings = with_meanings > 1 and is_most(with_meanings, rows)
    separator = _separator(rows, header, code, has_meanings=has_meanings)
    for row in rows:
        row.cells = _cells(row, separator, code, has_meanings=has_meanings)
    if separator:
        _keep_word_columns([row for row in rows if "\v" not in row.text], header, code)
    for row in rows:
        row.cells = [_without_meaning(row, unquoted(cell), code, has_meanings) for cell in row.cells if cell]


def _take_off_labels(rows: list[Row], code: str) -> None:
    """As in "Week 3: cat, dog", or "Animals: cat, dog" when every line is so."""
    parts = [(row, *row.text.partition(":")) for row in rows if ":" in row.text]
    are_labels = len(parts) == len(rows) and all(_labels_a_list(label, rest, code) for _, label, _, rest in parts)
    for row, label, _, rest in parts:
        if rest.strip() and (are_labels or is_made_of_headings(tokens(label))):
            row.text = rest.strip()
            row.asides.add(Aside.HEADING)


def _labels_a_list(label: str, rest: str, code: str) -> bool:
    cells = split(rest, _COMMA)
    is_a_list = len(cells) > 1 and ":" not in rest and _length(cells) < SENTENCE
    return is_a_list and label[:1].isupper() and not is_a_name(f"{label} {rest}", code)


def _has_a_subtitle(text: str, code: str) -> bool:
    title, _, subtitle = text.partition(":")
    return title[:1].isupper() and subtitle.strip()[:1].isupper() and is_a_name(title, code)


def _has_a_meaning(text: str, code: str) -> bool:
    return len(list(filter(None, split(text, _MEANING)))) > 1 and not is_a_name(text, code)


def _separator(rows: list[Row], header: list[str], code: str, *, has_meanings: bool) -> re.Pattern[str] | None:
    """A semicolon parts the forms of one answer, unless a header row shows that it parts columns."""
    with_tabs = sum(len(split(row.text, _TAB)) > 1 for row in rows)
    if with_tabs and (not header or is_most(with_tabs, rows)):
        return _TAB
    dashed = [cells for row in rows if len(cells := split(row.text, _DASH)) >= PLAINLY_A_LIST and _are_short(cells)]
    if dashed and 2 * len(dashed) >= len(rows):
        return _DASH
    if header and is_most(sum(len(split(row.text, _SEMICOLON)) > 1 for row in rows), rows):
        return _SEMICOLON
    cut = [cells for row in rows if len(cells := _by_commas(row, code, has_meanings=has_meanings)) > 1]
    is_a_list = any(len(cells) >= PLAINLY_A_LIST or cells[1][:1].islower() for cells in cut)
    is_wrapped = is_a_list and len(rows) == 2 * len(cut)  # its last word has a line of its own
    return _COMMA if is_most(len(cut), rows) or is_wrapped else None


def _by_commas(row: Row, code: str, *, has_meanings: bool) -> list[str]:
    """The commas of a meaning part nothing, unless each part has a meaning of its own."""
    cells = split(row.text, _COMMA)
    explained = [has_meanings and _has_a_meaning(cell, code) for cell in cells]
    is_in_a_meaning = explained[0] and not all(explained)
    return [row.text] if len(cells) == 1 or row.is_one_cell or is_in_a_meaning or is_a_name(row.text, code) else cells


def _cells(row: Row, separator: re.Pattern[str] | None, code: str, *, has_meanings: bool) -> list[str]:
    if "\v" in row.text:
        return split(row.text, _NUMBERED)
    if separator and separator is not _COMMA and len(cells := split(row.text, separator)) > 1:
        return cells
    cells = _by_commas(row, code, has_meanings=has_meanings)
    if len(cells) >= PLAINLY_A_LIST:
        cells[-1] = cells[-1].removeprefix(f"{load_language(code).ampersand} ")
    if separator is _COMMA or len(cells) == 1:
        return cells
    # Among lines of one answer each, capitals make it a name: "Paris, Texas".
    if row.text.islower() and (separator or len(cells) >= PLAINLY_A_LIST):
        return cells
    row.doubt = Ambiguity.COMMA_KEPT if row.text[:1].islower() or len(cells) >= PLAINLY_A_LIST else None
    return [row.text]


def _keep_word_columns(rows: list[Row], header: list[str], code: str) -> None:
    if not rows:
        return
    width = max(len(row.cells) for row in rows)
    names = list(map(fold, header[-width:] if any(row.marker for row in rows) else header))
    table = [[trimmed(unquoted(cell), code)[0] for cell in row.cells] for row in rows]
    columns = [[cells[at] for cells in table if cells[at:] and cells[at]] for at in range(width)]
    worded = [at for at, cells in enumerate(columns) if not all(fold(cell).isdigit() for cell in cells)]
    if not worded:
        return
    is_numbered = len(rows) > 1 and all(row.marker for row in rows) and not all(", " in row.text for row in rows)
    if named := [at for at in worded if names[at:] and names[at] in headings("word_columns")]:
        kept = named
    elif is_numbered or not headings("other_columns").isdisjoint(names[worded[0] + 1 :]):
        kept = worded[:1]
    elif len(rows) > 1 and is_most(sum(len(row.cells) == width for row in rows), rows):
        kept = [at for at in worded if at == worded[0] or _are_alike(columns[worded[0]], columns[at], len(worded))]
        kept = kept if kept == worded else worded[:1]
        rows[0].doubt = Ambiguity.BOTH_COLUMNS if len(kept) == 2 else rows[0].doubt
    else:
        return
    for row in rows:
        if any(cell for at, cell in enumerate(row.cells) if at in worded and at not in kept):
            row.asides.add(Aside.MEANING)
        row.cells = [cell for at, cell in enumerate(row.cells) if at in kept]


def _are_alike(first: list[str], other: list[str], width: int) -> bool:
    """Definitions are long, kinds and levels repeat themselves, and translations are in another language.

    More than two columns are usually a grid of words, so it takes more to drop them.
    """
    if _length(other) >= max(SENTENCE, _length(first) + 1) or len(set(other)) < len(other) - len(other) // 4:
        return False
    shares = [(share_known(first, code), share_known(other, code)) for code in languages()]
    known, known_too = max(shares)  # in the language that the first column seems to be in
    difference = known - known_too
    is_foreign = difference >= (1 / 2 if width == 2 else 1) and difference * len(other) >= min(width, PLAINLY_A_LIST)
    return not is_foreign


def _length(cells: list[str]) -> float:
    """In words, on average."""
    return sum(len(tokens(cell)) for cell in cells) / len(cells)


def _are_short(cells: list[str]) -> bool:
    return all(len(cell.split()) < SENTENCE for cell in cells)


def _without_meaning(row: Row, cell: str, code: str, has_meanings: bool) -> str:
    """In a list of plain words, a colon before a capital is a title's: *Alien: Romulus*."""
    if not _has_a_meaning(cell, code):
        return cell
    word, meaning, *_ = filter(None, split(cell, _MEANING))
    is_plain = re.search(_SURELY_A_MEANING, cell) or (meaning[:1].islower() and "|" not in cell)
    if not is_plain and not has_meanings:
        return cell
    row.asides.add(Aside.MEANING)
    return word
