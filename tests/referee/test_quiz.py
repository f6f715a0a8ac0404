"""Written answers in the Picto Rush quiz."""

import pytest

from voice_game.referee.quiz import Judgement, Quiz
from voice_game.words.entries import parse_entry
from voice_game.words.verdict import Fit, judge_written


@pytest.mark.parametrize(
    ("word", "written", "counts"),
    [
        ("pheasant", "pleasant", False),
        ("hippopotamus", "hipopotamos", True),
        ("elephant", "an elephent", True),
        ("elephant", "ilephant", False),
        ("otter", "otten", False),
    ],
)
def test_the_quiz_and_texto_judge_a_misspelling_alike(lexicon, word, written, counts):
    in_the_quiz = Quiz(lexicon, [parse_entry(word)], []).judge_written(1, written)
    in_texto = judge_written(lexicon, "animal", word[0].upper(), written).fit
    assert (in_the_quiz == Judgement.RIGHT, in_texto == Fit.FITS) == (counts, counts)
