"""Synthesis and the reading."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from importlib.util import find_spec

import numpy as np
import pytest
from parts import VOICES, fresh_synthesiser, lacking, model_path
from sounds import blocks

from voice_game.audio.clock import BLOCK, RATE, frames
from voice_game.basics.errors import Problem
from voice_game.speaking import synthesiser as synthesis
from voice_game.speaking.pauses import with_short_pauses
from voice_game.speaking.reading import fitted, lay_out
from voice_game.speaking.synthesiser import Synthesiser
from voice_game.words.entries import read_entries
from voice_game.words.language import load_language
from voice_game.words.picto_cards import COLOURS


def pitch(clip):
    loud = [block for block in blocks(clip) if block.std() > clip.std()]
    likeness = np.fft.irfft(np.abs(np.fft.rfft(loud, 2 * BLOCK)) ** 2)
    return RATE / np.median(50 + likeness[:, 50:250].argmax(axis=1))


@pytest.fixture(scope="module")
def deck():
    folder = load_language("en").folder / "picto"
    return [entry.name for colour in COLOURS for entry in read_entries(folder / f"{colour}.txt")[0]]


def test_twenty_words_are_each_their_own_clip_a_second_apart(synthesiser, deck):
    """No two of espeak's clips are ever equal, so a word is known by its length, as another engine says it."""
    sound = lay_out(synthesiser, deck[:20], 1, bare=True).sound.reshape(20, RATE)
    assert len({slot.tobytes() for slot in sound}) == 20
    with fresh_synthesiser() as other:
        lengths = [len(fitted(other, word, 1)) for word in reversed(deck[:20])][::-1]
    assert [np.flatnonzero(slot)[-1] for slot in sound] == pytest.approx(lengths, abs=frames(0.03))
    assert all(np.abs(slot[:16]).max() > 0.006 and not slot[-frames(0.1) :].any() for slot in sound)


def test_the_longest_words_of_the_deck_fit_their_slots(synthesiser, deck):
    """scripts/lexicons/check_picto_deck.py renders them all."""
    assert max(len(fitted(synthesiser, word, 1)) for word in sorted(deck, key=len)[-150:]) <= frames(0.9)


def test_a_long_phrase_is_sped_up_at_the_same_pitch_and_an_endless_one_refused(synthesiser):
    phrase = "a long yellow limousine"
    usual, quick = synthesiser.clip(phrase), fitted(synthesiser, phrase, 1)
    assert len(quick) <= frames(0.9) < RATE < len(usual)
    assert pitch(quick) == pytest.approx(pitch(usual), rel=0.15)
    with pytest.raises(Problem, match="cannot be said"):
        fitted(synthesiser, phrase * 4, 1)


def test_a_speaker_that_swallows_two_seconds_loses_no_word_and_markers_can_be_off(synthesiser, deck):
    marked, plain = (lay_out(synthesiser, deck[:20], 1, markers=markers) for markers in (True, False))
    assert marked.onsets[0] > frames(2)
    assert blocks(marked.sound[: frames(2)]).any(axis=1).all()
    marks = np.unique(np.flatnonzero(marked.sound != plain.sound) // RATE)
    assert list(marks - marked.onsets[0] // RATE + 1) == [5, 10, 15]


@pytest.mark.slow
def test_the_same_lines_sound_the_same_every_time():
    """espeak can miss a change of speed, and keep the one before."""
    lines = [(f"number {n}", (0.7, 1.4)[n % 2], VOICES[n % 3]) for n in range(150)]

    def sounds():
        with fresh_synthesiser() as synthesiser:
            return [hash(synthesiser.clip(*line).tobytes()) for line in lines]

    with ThreadPoolExecutor() as pool:  # at once, since a busy machine brings it out
        first, *others = (run.result() for run in [pool.submit(sounds) for _ in range(3)])
    assert others == [first, first]


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGSTOP")
def test_a_hung_engine_is_restarted(synthesiser, monkeypatch):
    with closing(Synthesiser(["en"])) as fresh:
        fresh.clip("one")
        engine = fresh._engines[0].child
        engine.send_signal(signal.SIGSTOP)
        monkeypatch.setattr(synthesis, "PATIENCE", 3)
        assert len(fresh.clip("two"))
        assert engine.poll() is not None


def test_the_natural_voice_speaks_and_a_broken_one_falls_back(synthesiser, recogniser, tmp_path):
    if not find_spec("piper"):
        lacking("piper-tts is missing: run scripts/test.py")
    text = "what shall we play this evening"
    with closing(Synthesiser(["en-us"], model_path("speech-en"))) as natural:
        clip = natural.clip(text)
    assert pitch(clip) > 1.3 * pitch(synthesiser.clip(text))
    assert "evening" in recogniser.guess(np.pad(clip, 4000), 0, None)[0].tokens
    with closing(Synthesiser(["en-us"], tmp_path / "broken.onnx")) as fallen_back:
        assert len(fallen_back.clip(text)) == pytest.approx(len(synthesiser.clip(text)), rel=0.05)
    assert (natural.faults, fallen_back.faults) == (set(), {"natural_voice_failed"})


@pytest.mark.skipif(sys.platform != "linux", reason="only espeak has this fault")
def test_an_engine_takes_its_first_rate_at_once(synthesiser):
    """A rate that was only queued could be cancelled, and about one first clip in a hundred was then too fast."""
    program = """
from pyttsx3.drivers import _espeak
from voice_game.speaking import engine
voice = engine._SystemVoice(["en"])._engine
voice.setProperty("rate", 150)
engine._let_espeak_settle()
# pyttsx3's getProperty leaves out the argument that asks for the current value, and at random gets the default.
print(_espeak.dll.espeak_GetParameter(_espeak.RATE, 1))
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "150\n"


def test_short_pauses_lose_only_silence(synthesiser):
    clip = synthesiser.clip("Animal. Big B.")
    short = with_short_pauses(clip)
    assert len(short) < 0.9 * len(clip)
    assert float(np.square(short).sum()) == pytest.approx(float(np.square(clip).sum()), rel=0.001)
