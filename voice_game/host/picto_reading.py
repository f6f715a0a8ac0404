"""Reading a Picto Rush list to the table, and showing each word for its second."""

import threading
from collections.abc import Iterable, Sequence

from voice_game.audio.clock import frames
from voice_game.basics.errors import Complaint, Problem
from voice_game.events import Cleared, CountIn, Event, ListWord
from voice_game.host.game import Unplayable
from voice_game.host.requests import Play, Talk
from voice_game.host.table import Table
from voice_game.speaking.reading import COUNTS, PACES, Reading, lay_out, rehearse, silent_reading
from voice_game.words.entries import parse_entry


def render_ahead(table: Table, lists: Iterable[Sequence[str]]) -> None:
    """So that "ready" is followed at once by the count-in."""
    if synthesiser := table.room.synthesiser:
        spoken = [text for words in lists for text in _spoken(table, words, numbered=table.settings.numbered)]
        threading.Thread(target=rehearse, args=(synthesiser, spoken, table.settings.pace), daemon=True).start()


def read_list(table: Table, words: Sequence[str]) -> Talk[bool]:
    """Whether it went out whole."""
    spoken = _spoken(table, words, numbered=table.settings.numbered)
    return (yield from _lay_out(table, words, spoken, table.settings.pace))


def read_back(table: Table, words: Sequence[str]) -> Talk[None]:
    pace = min(PACES[1], max(2.0, table.settings.pace + 1))  # with time for each number
    yield from _lay_out(table, words, _spoken(table, words, numbered=True), pace)


def _spoken(table: Table, words: Sequence[str], *, numbered: bool) -> list[str]:
    names = enumerate((parse_entry(word).name for word in words), 1)
    return [table.phrases.text("numbered_word", box=box, word=name) if numbered else name for box, name in names]


def _lay_out(table: Table, words: Sequence[str], spoken: Sequence[str], pace: float) -> Talk[bool]:
    try:
        synthesiser, markers = table.room.synthesiser, table.settings.markers
        reading = lay_out(synthesiser, spoken, pace, markers=markers) if synthesiser else silent_reading(words, pace)
    except Problem as problem:
        table.room.notify(Complaint(problem, "list"))
        yield table.remark("list_unreadable")
        raise Unplayable from problem
    whole: bool = yield Play(reading.sound, wait=True, shows=_captions(reading, words), words=" ".join(spoken))
    return whole


def _captions(reading: Reading, words: Sequence[str]) -> list[tuple[int, Event]]:
    """Each word for its own slot, and no longer (H17)."""
    shown = [
        (onset, ListWord(box, parse_entry(word).name))
        for box, (onset, word) in enumerate(zip(reading.onsets, words, strict=True), 1)
    ]
    count_in = [(reading.onsets[0] - frames(left), CountIn(left)) for left in range(COUNTS, 0, -1)]
    return [*count_in, *shown, (reading.onsets[-1] + reading.slot, Cleared())]
