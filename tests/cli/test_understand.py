"""`voice-game understand`, and through it what the host makes of people's own words."""

import json

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st

from voice_game.audio.clock import RATE, frames
from voice_game.cli.main import main
from voice_game.host.loop.moments import MOMENTS, Moments
from voice_game.words.language import load_language
from voice_game.words.lexicon import load_lexicon


@pytest.fixture
def understand(lexicon, monkeypatch, capsys):
    monkeypatch.setattr("voice_game.cli.commands.understand.open_lexicon", lambda lang: lexicon)
    return lambda *words: (main(["understand", *map(str, words)]), *capsys.readouterr())


@pytest.fixture(scope="module")
def meant(lexicon):
    moments = {"en": Moments(lexicon, None), "fr": Moments(load_lexicon(load_language("fr"))[0], None)}

    def meant(moment, text, lang="en"):
        reply = moments[lang].understand(moment, text)
        return reply and " ".join([*reply.meaning, "" if reply.is_sure else "?"]).split()

    return meant


@pytest.mark.parametrize(
    ("moment", "text", "meaning"),
    [
        ("menu", "Let's play Texto", "texto"),
        ("menu", "um, I can't see", "memory"),
        ("joining", "Hello, I'm Virginia", "name Virginia"),
        ("joining", "my name is zephyrine", "name Zephyrine"),
        ("joining", "The Rock", "name The Rock"),
        ("joining", "I'm Sam and this is Lily", "name Sam"),
        ("joining", "and this is Lily, she's five", "name Lily"),
        ("menu", "I'm blind, do I need the screen?", "memory ?"),
        ("race", "Ben is five", "children Ben"),
        ("joining", "morning all, I'm Oscar", "name Oscar"),
        ("joining", "my name is Oscar, hi", "name Oscar"),
        ("joining", "it's rose wine", ""),
        ("joining", "pass the olive oil", ""),
        ("joining", "grandma", "name Grandma"),
        ("joining", "I'm hungry", ""),
        ("joining", "what a lovely evening", ""),
        ("question", "no thank you", "no"),
        ("question", "yes, that one", "yes ?"),
        ("question", "no, we're all fine", "no ?"),
        ("question", "no, wait, yes", "yes"),
        ("question", "of course not", "no"),
        ("question", "no, it's fine", ""),
        ("question", "yes, but not now", ""),
        ("question", "no, the oven is off", ""),
        ("race", "Could you say that again, please?", "repeat"),
        ("race", "hang on", "pause"),
        ("race", "I don't know", "skip"),
        ("race", "my grandson is only five", "children"),
        ("race", "no, Ben said it first", "that_was Ben"),
        ("race", "let's play Picto Rush", "switch"),
        ("race", "you'll wake the twins, turn it down", "quieter ?"),
        ("race", "quail", "answer quail"),
        ("race", "can you pass the crisps", ""),
        ("race", "stop kicking me", ""),
        ("race", "don't skip your dinner", ""),
        ("race", "Ben, stop", ""),
        ("race", "quit hogging the blanket", ""),
        ("quiz", "I forgot", "pass"),
        ("quiz", "who has taken my pencil", ""),
        ("bell", "Me! I know!", "ring"),
        ("bell", "bad luck", ""),
        ("paused", "we're back", "continue"),
        ("over", "let's stop", "goodbye"),
        ("over", "Texto", "again"),
    ],
)
def test_english(meant, moment, text, meaning):
    assert (meant(moment, text) or []) == meaning.split()


@pytest.mark.parametrize(
    ("moment", "text", "meaning"),
    [
        ("joining", "Bonjour, je m'appelle Léa", "name Léa"),
        ("race", "c'etait quoi la lettre", "repeat"),
        ("race", "Ben doit partir", "leave Ben"),
        ("race", "passe-moi le sel", ""),
        ("over", "on en refait une !", "again"),
    ],
)
def test_french(meant, moment, text, meaning):
    assert (meant(moment, text, "fr") or []) == meaning.split()


@given(st.sampled_from(MOMENTS), st.text(max_size=40))
def test_any_line_gets_a_meaning_or_none(meant, moment, text):
    assert meant(moment, text) != []


def test_one_line_is_explained_in_plain_words(understand):
    assert understand("race", "that", "was", "Ben") == (0, "That means that_was (Ben).\n", "")
    assert "talk" in understand("race", "nice weather")[1]


@pytest.mark.parametrize(("words", "cause"), [("lunch hello", "no moment"), ("race", "Give"), ("race x.wav", "x.wav")])
def test_bad_input_gets_one_sentence(understand, recogniser, words, cause):
    status, printed, complaint = understand(*words.split())
    assert (status, printed, complaint.count("\n"), cause in complaint) == (1, "", 1, True)


def test_a_batch_has_lines_and_recordings_and_stays_in_step(understand, recogniser, say, tmp_path):
    soundfile.write(tmp_path / "ask.wav", np.pad(0.5 * say("what was the category"), frames(0.6)), RATE)
    (tmp_path / "batch.tsv").write_bytes(b"\xef\xbb\xbfrace\task.wav\r\n\r\nlunch\thello\r\nJOINING\tI'm Zoe\tx\r\n")
    status, printed, complaint = understand("--batch", tmp_path / "batch.tsv")
    meanings = [tuple(json.loads(line).values()) for line in printed.splitlines()]
    assert meanings == [("repeat", None), (None, None), ("name", "Zoe")]
    assert (status, "line 3" in complaint) == (1, True)
