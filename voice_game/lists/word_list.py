"""A table's own file of words. One with the format's header is read by the format alone, and any other as a whole."""

import re
from pathlib import Path
from typing import NamedTuple

from voice_game.basics.errors import Complaint, Problem
from voice_game.basics.files import read_lines
from voice_game.lists.columns import cut_into_cells
from voice_game.lists.headings import take_off_headings
from voice_game.lists.markers import has_a_number, take_off_markers
from voice_game.lists.rows import Ambiguity, Aside, Row, unquoted
from voice_game.lists.trimmings import trimmed
from voice_game.words.entries import EMPTY_CELLS, REMARK, Entry, has_header, left_out, parse_entry, parse_line

MOST_ENTRIES = 100_000  # and as many lines
MOST_COMPLAINTS = 10
LONGEST_LINE = 5000  # characters
LONGEST_CELL = 10  # lines
MOST_FORMS, MOST_WORDS = 2, 3  # on a list's only line: more were probably meant as several answers
AMBIGUITIES = {
    Ambiguity.BOTH_COLUMNS: "has two words, and both were taken: if the second is a meaning, put a colon before it",
    Ambiguity.COMMA_KEPT: "has a comma, but was taken as one answer: if it is several, give each a line",
    Ambiguity.ONE_ANSWER: "was taken as one answer: if it is several, put commas between them",
}

_NO_WORDS = re.compile(r"[-=_~*\s\"]*|```\w*|sep=.?")  # a rule, a chat's code fence, or Excel's note of its separator
_NUMBER_SIGN = re.compile(r"^#(?=[,;\t]\w)")  # heads a column, and is no comment
_OPEN_CELL = re.compile(r'(?:^|[,;\t])"(?:[^"]|"")*$')
_CELL_CLOSES = re.compile(r'(?:[^"]|"")*"(?:[,;\t]|$)')


class WordList(NamedTuple):
    path: Path
    rows: list[Row]

    @property
    def entries(self) -> list[Entry]:
        return [entry for row in self.rows for entry in row.entries]

    @property
    def complaints(self) -> list[Complaint]:
        """For the first lines that were left out, and a count of the rest."""
        faults = [(row.number, fault) for row in self.rows for fault in row.faults]
        complaints = [left_out(self.path, *fault) for fault in faults[:MOST_COMPLAINTS]]
        if more := len(faults[MOST_COMPLAINTS:]):
            rest = Problem(f"{more} more were left out of {self.path}.", "more_left_out", count=more, place=self.path)
            complaints.append(Complaint(rest, "left_out", self.path))
        return complaints

    @property
    def doubts(self) -> list[Complaint]:
        """For the lines that could be read in another way. They quote no word, which may be a secret."""
        places = [(f"{self.path}, line {row.number},", row) for row in self.rows]
        return [
            Complaint(f"{place} {AMBIGUITIES[row.doubt]}.", row.doubt, f"{self.path}:{row.number}")
            for place, row in places
            if row.doubt
        ]

    def lines_with(self, aside: Aside) -> list[int]:
        return [row.number for row in self.rows if aside in row.asides]


def read_word_list(path: Path, code: str) -> WordList:
    """`code` is the language of the game."""
    raws = read_lines(path)
    while raws and not raws[-1].strip(EMPTY_CELLS):  # a spreadsheet may end with a million empty rows
        raws.pop()
    return WordList(path, parse_rows(path, raws, code))


def parse_rows(path: Path, raws: list[str], code: str) -> list[Row]:
    """A row for each line."""
    _check_length(path, len(raws))
    if has_header(path, raws):
        return [by_the_format(number, raw) for number, raw in enumerate(raws, 1)]
    rows = [_row(number, raw, whole) for number, (raw, whole) in enumerate(zip(raws, _unbroken(raws), strict=True), 1)]
    take_off_markers([row for row in rows if row.text], code)
    for row in rows:
        row.text = "" if row.text.startswith("#") else row.text  # it is a comment after all, and not "#1 cat"
    header = take_off_headings([row for row in rows if row.text], raws, code)
    cut_into_cells(listed := [row for row in rows if row.text], header, code)
    _check_length(path, sum(len(row.cells) for row in listed))
    for row in listed:
        for cell in row.cells:
            _take(row, cell, code)
    if len(listed) == 1 == len(listed[0].entries):
        forms = listed[0].entries[0].forms
        is_long = len(forms) > MOST_FORMS or (forms[0].written.islower() and len(forms[0].written.split()) > MOST_WORDS)
        listed[0].doubt = Ambiguity.ONE_ANSWER if is_long else listed[0].doubt
    return rows


def _check_length(path: Path, count: int) -> None:
    if count > MOST_ENTRIES:
        sentence = f"{path} is longer than the limit of {MOST_ENTRIES:,} lines or words: shorten it."
        raise Problem(sentence, "list_too_long", place=path, limit=MOST_ENTRIES)


def by_the_format(number: int, raw: str) -> Row:
    try:
        return Row(number, raw, entries=list(filter(None, [parse_line(raw)])))
    except ValueError as reason:
        return Row(number, raw, faults=[str(reason)])


def _unbroken(raws: list[str]) -> list[str]:
    """A spreadsheet's quoted cell may run over several lines. It is moved to the first of them."""
    lines = list(raws)
    for at in range(len(lines)):
        if len(lines[at]) <= LONGEST_LINE and lines[at].count('"') % 2 and _OPEN_CELL.search(lines[at]):
            following = range(at + 1, min(len(lines), at + LONGEST_CELL))
            end = next((each for each in following if '"' in lines[each]), None)
            if end and _CELL_CLOSES.match(lines[end]):
                lines[at : end + 1] = [" ".join(lines[at : end + 1]), *[""] * (end - at)]
    return lines


def _row(number: int, raw: str, whole: str) -> Row:
    cell = whole.strip(EMPTY_CELLS)
    if len(cell) > LONGEST_LINE:
        return Row(number, raw, faults=[f"a line has at most {LONGEST_LINE} characters"])
    text = _NUMBER_SIGN.sub("No", unquoted(cell))
    if _NO_WORDS.fullmatch(text) or (text.startswith("#") and not has_a_number(text)):
        return Row(number, raw)
    return Row(number, raw, REMARK.sub("", text).replace("\xa0", " ").strip(), is_one_cell=unquoted(cell) != cell)


def _take(row: Row, cell: str, code: str) -> None:
    text, had_a_remark = trimmed(cell, code)
    try:
        row.entries.append(parse_entry(text))
    except ValueError as reason:
        row.faults.append(str(reason))
    else:
        row.asides |= {Aside.REMARK} if had_a_remark else set()
