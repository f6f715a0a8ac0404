"""The ear and the voices, on synthesised speech through the real models."""

import numpy as np
import pytest
import soxr
from sounds import WORDS, a_microphone_each, enrol, heard, room

from voice_game.audio.clock import BLOCK, RATE, frames
from voice_game.hearing.channels import separate
from voice_game.hearing.ear import Ear
from voice_game.hearing.edges import LONGEST_IN_A_RACE
from voice_game.hearing.prints import is_voice_print
from voice_game.hearing.takes import without_noise
from voice_game.hearing.utterance import Utterance
from voice_game.hearing.voices import Voices
from voice_game.hearing.vosk_recogniser import ANY_WORD, VoskRecogniser


@pytest.fixture
def bens_word(recogniser, say):
    return heard(recogniser, room((say("elephant", 0), 0.6)))[0]


def test_a_word_is_heard_where_it_was_said(recogniser, say):
    (utterance,) = heard(recogniser, room((say("tiger"), 1.0)))
    assert utterance.tokens == ("tiger",)
    assert abs(utterance.onset - frames(1.0)) < frames(0.06)


@pytest.mark.parametrize("word", ["ox", "no"])
def test_a_very_short_word_is_heard(recogniser, synthesiser, word):
    clip = synthesiser.clip(word, 1.3, "m3")
    loud = np.flatnonzero(np.abs(clip) > 0.02)
    assert [each.tokens for each in heard(recogniser, room((clip[loud[0] :][: frames(0.3)], 0.6)))] == [(word,)]


@pytest.mark.parametrize("gain", [0.03, 30])
def test_a_whisper_of_a_level_and_a_clipped_shout_are_heard(recogniser, say, gain):
    recording = (room((say("elephant"), 0.6)) * gain).clip(-1, 1)
    assert [each.tokens for each in heard(recogniser, recording)] == [("elephant",)]


@pytest.mark.parametrize("level", [0, 0.05])
def test_hiss_and_exact_zeros_are_no_words(recogniser, level):
    hiss = np.random.default_rng(0).normal(0, level, (frames(30), 1)).astype(np.float32)
    assert not any(each.tokens for each in heard(recogniser, hiss))


def test_the_same_clip_is_timed_alike_in_turns_1_and_40(recogniser, say):
    clip = say("fox")
    said = heard(recogniser, room(*[(clip, 0.5 + 1.25 * turn) for turn in range(40)]))
    assert [each.tokens for each in said] == [("fox",)] * 40
    assert abs(said[-1].onset - said[0].onset - frames(1.25 * 39)) <= frames(0.03)
    assert abs(said[-1].words[0].start - said[-1].onset) <= frames(0.1)


def test_speech_that_never_ends_comes_in_pieces(recogniser, say):
    said = heard(recogniser, room((np.tile(say("banana banana banana")[800:-1600], 16), 0)))
    assert len(said) > 1
    assert all(len(each.samples) < LONGEST_IN_A_RACE + frames(1) for each in said)


def test_a_new_vocabulary_takes_over_in_mid_word(recogniser, say):
    ear, recording, said = Ear(recogniser), room((say("elephant"), 0.5), seconds=2.048), []
    for frame in range(0, len(recording), BLOCK):
        if ear.speaking_since and frame - ear.speaking_since > frames(0.25):
            ear.listen_for(WORDS)
        said.append(ear.hear(frame, recording[frame : frame + BLOCK]))
    assert [each.tokens for each in said if each] == [("elephant",)]


@pytest.mark.parametrize("only_host", [True, False])
def test_a_word_starts_nothing_if_it_is_the_hosts_own(recogniser, say, only_host):
    ear, recording = Ear(recogniser), room((say("tiger"), 0.2), seconds=1.536)
    starts = range(0, len(recording), BLOCK)
    said = [*(ear.hear(frame, recording[frame : frame + BLOCK], only_host=only_host) for frame in starts), ear.close()]
    assert any(said) != only_host


def test_cleaning_turns_noise_down_and_keeps_the_timing(say):
    clip = say("tiger")
    noisy = room((clip, 0.5))[:, 0] + np.random.default_rng(1).normal(0, 0.01, frames(1.1) + len(clip))
    before, word = slice(frames(0.1), frames(0.4)), slice(frames(0.5), frames(0.5) + len(clip))
    clean = without_noise(noisy, noisy[: frames(0.5)])
    assert clean[word].std() / clean[before].std() > 2 * noisy[word].std() / noisy[before].std()
    assert np.corrcoef(clean[word], clip)[0, 1] > 0.9


def test_microphones_are_parted_despite_the_spill(recogniser, say):
    recording = a_microphone_each((say("tiger", 0), 0.75), (say("banana", 1), 0.6))
    assert [share.channel for share in separate(recording)] == [0, 1]
    (utterance,) = heard(recogniser, recording)
    assert [(each.channel, each.tokens) for each in utterance.by_channel] == [(1, ("banana",)), (0, ("tiger",))]
    voices = Voices(None)
    voices.channels = ["Ben", "Ana", ""]
    assert voices.whose(utterance).player == "Ana"


@pytest.mark.parametrize("word", ["tiger", "elephant", "banana"])
def test_each_voice_is_named_with_the_model_and_by_texture_alone(recogniser, voice_model, say, prints, word):
    for name, voice in [("Ana", 1), ("Ben", 0)]:
        (utterance,) = heard(recogniser, room((say(word, voice), 0.6)))
        assert Voices(voice_model, prints).whose(utterance).player == name
        assert Voices(None, prints).whose(utterance).player == name


def test_a_high_voice_is_also_heard_lowered_and_timed_as_it_was_said(recogniser, voice_model, say, prints):
    def high(text, voice):
        return soxr.resample(say(text, voice), 1.3 * RATE, RATE)

    voices = Voices(voice_model, {"Ben": prints["Ben"], "Kim": enrol(recogniser, voice_model, high, 1)})
    recording = room((high("elephant", 1), 0.6), (say("tiger", 0), 3))
    child, adult = heard(recogniser, recording, voices=voices)
    assert (child.tokens, child.warp < 1, adult.warp) == (("elephant",), True, 1)
    assert abs(child.words[0].start - frames(0.6)) < frames(0.1)


def test_with_no_prints_nobody_is_named(voice_model, bens_word):
    assert Voices(voice_model).whose(bens_word) == (None, set())
    assert Voices(voice_model).sounds_like("Ana") is None


def test_a_table_of_one_knows_its_player_from_a_stranger(voice_model, prints, bens_word):
    assert Voices(voice_model, {"Ben": prints["Ben"]}).whose(bens_word).player == "Ben"
    assert Voices(voice_model, {"Ana": prints["Ana"]}).whose(bens_word).player is None


def test_twins_are_noticed_and_never_guessed_between(recogniser, campplus, say, prints, bens_word):
    twin = enrol(recogniser, campplus, say, 0, ["nineteen", "purple garden", "lovely weather", "see you", "twenty"])
    voices = Voices(campplus, {**prints, "Bill": twin})
    assert (voices.sounds_like("Bill"), voices.sounds_like("Ana")) == ("Ben", None)
    crowd = {f"Ben/{index}": prints["Ben"] for index in range(31)}
    assert Voices(campplus, {**crowd, "Ana": prints["Ana"]}).whose(bens_word) == (None, set(crowd))


def test_of_a_teams_prints_the_nearest_learns_and_stays_small(voice_model, prints, bens_word):
    voices = Voices(voice_model, prints)
    for _ in range(5):
        voices.learn(["Ana", "Ben"], bens_word)
    assert voices.prints["Ana"] is prints["Ana"]
    assert not any(np.array_equal(part, prints["Ben"][name]) for name, part in voices.prints["Ben"].items())
    assert is_voice_print(voices.prints["Ben"])
    assert sum(part.nbytes for part in voices.prints["Ben"].values()) < 60_000


def test_no_print_learns_from_two_voices_at_once(recogniser, voice_model, say, prints):
    (both,) = heard(recogniser, room((say("tiger", 1), 0.6), (say("tarantula", 0), 0.9)))
    voices = Voices(voice_model, prints)
    voices.learn(["Ben"], both)
    assert voices.prints["Ben"] is prints["Ben"]


@pytest.mark.parametrize("length", [0, 100, 8000])
def test_an_empty_utterance_has_no_voice(voice_model, prints, length):
    nothing = Utterance(0, length, 0, np.zeros(length, np.float32), ())
    assert Voices(voice_model, prints).speakers(nothing).whole.player is None


def test_a_decoder_that_has_heard_much_is_dropped_and_its_successor_guesses_the_same(recogniser, say):
    sound = np.pad(say("elephant"), 8000)
    before = recogniser.guess(sound, 0, None)
    VoskRecogniser.tidy(recogniser)
    assert ANY_WORD not in recogniser._decoders
    assert [guess.tokens for guess in recogniser.guess(sound, 0, None)] == [guess.tokens for guess in before]
