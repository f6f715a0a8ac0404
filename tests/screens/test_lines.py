"""The plain lines that a pipe or a screen reader gets."""

import io

from voice_game.events import Called, Cleared, Heard, Line, Notice
from voice_game.host.dialogue.phrases import Phrases
from voice_game.screens.lines import Lines


def test_for_a_screen_reader_nothing_spoken_is_printed_and_nothing_in_a_race(lexicon):
    out = io.StringIO()
    lines = Lines(Phrases(lexicon.language), out, discreet=lambda: True)
    for event in [Line("won", "Otter!"), Called("animal", "", "O", "blue", "", 1, 1), Heard("owl"), Notice("a\x1b[2J")]:
        lines.show(event)
    assert out.getvalue() == ""
    lines.show(Cleared())
    assert out.getvalue() == "a [2J\n"
