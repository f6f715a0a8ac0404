"""The floor at a table where some speak and some type, and for senders that name no prompt."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from party import ANA, BEN, CLEO, Party

from voice_game.audio.clock import frames
from voice_game.events import Asked, Called, Floor, Heard, Press, Prompted, Typed, Typing
from voice_game.host.dialogue.phrases import Phrases
from voice_game.host.dialogue.readings import without_doubtful_keys
from voice_game.words.language import load_language

SPEAKING = {"en": r"shout|\bsays?\b|\bsaid\b|\bding\b", "fr": r"\bcri[ez]|\bdi(s|t|tes|re)\b|\bredis"}
# Lines about speech that are said only with a microphone, and those where the word tells nobody to speak.
HARMLESS = {"all_silent", "give_voice", "give_voice_if_right", "first_of_team", "next_of_team", "playing_back"}
HARMLESS |= {"spell_it", "too_early", "a_countdown", "already_used", "was_a_repeat", "hidden"}
HARMLESS |= {"lines_left_out", "no_recogniser"}


def in_seconds(p, seconds, act):
    p.twin.later = (p.twin.later or {}) | {p.twin.now + frames(seconds): act}


def test_a_rivals_shout_waits_for_one_who_is_typing_and_is_not_taken_for_hers(spoken):
    def script(p):
        for word, winner in (("otter", "Ana"), ("table", "Ben")):
            yield Called
            in_seconds(p, 0.3, lambda: p.press(ANA))
            in_seconds(p, 0.6, lambda word=word: p.room.inbox.put(Typing(word[0], 1)))
            in_seconds(p, 5, lambda word=word: p.type(word, ANA))
            p.say(BEN, p.answer(), after=0.8)
            assert winner in (yield "won").text

    assert spoken.play(script, calls="OE").scores == [1, 1]


def test_a_silent_key_gives_way_after_two_seconds_to_a_rivals_shout(spoken):
    def script(p):
        yield Called
        called = p.twin.now
        in_seconds(p, 0.3, lambda: p.press(ANA))
        p.say(BEN, "elephant", after=0.8)
        assert "Ben" in (yield "won").text
        assert p.twin.now < called + frames(4)

    spoken.play(script, calls="EB")


def test_a_line_for_an_earlier_prompt_is_dropped_and_one_that_names_none_answers_the_present(typed):
    def script(p):
        yield Called
        prompt = [event for event in p.events if isinstance(event, Prompted)][-1].number
        p.room.inbox.put(line := Typed("otter", 1, prompt=prompt))
        yield Called
        for late in (line, Press(1, prompt=prompt), Typed("skip", prompt=prompt)):
            p.room.inbox.put(late)
        p.press(BEN)
        p.press(CLEO)
        assert [(yield Floor), (yield Floor)] == [Floor(2), Floor(2, (3,))]
        p.type("owl")
        yield "won"

    assert typed.play(script, players=3, calls="OOB", repeats="allowed").scores == [1, 1, 0]


def test_a_signed_line_waits_its_turn_behind_the_keys(typed):
    def script(p):
        yield Called
        for line in ("1", "2", "Cleo: otter", "table", "3 owl", "chair"):
            p.room.inbox.put(Typed(line, piped=True))
        assert (yield "won").text == "Otter, Cleo!"

    typed.play(script, players=3, calls="OB")


@pytest.mark.parametrize("line", ["2 rounds", "1 2 rounds", "Ana: 2 rounds"])
def test_a_piped_option_may_begin_with_a_number(typed, line):
    def script(p):
        yield "who_drew_last"
        for each in ("options", line):
            p.room.inbox.put(Typed(each, piped=True))
        yield "option_set"

    assert typed.play(script, "picto").keeper.settings.rounds == 2


def test_a_word_that_is_refused_for_its_time_is_not_captioned(typed):
    def script(p):
        yield Called
        p.say(BEN, "otter")
        yield "not_your_time"

    assert Heard("otter") not in typed.play(script, calls="OB", head_start="Ana").events


@pytest.mark.parametrize("code", SPEAKING)
def test_with_no_microphone_nobody_is_told_to_speak(code):
    table = load_language(code).table("phrases")

    def about_speech(phrases):
        texts = phrases._data["lines"] | phrases._data["labels"]
        return {name for name, text in texts.items() if re.search(SPEAKING[code], str(text).lower())} - HARMLESS

    phrases = Phrases(load_language(code))
    assert "rules_texto" in about_speech(phrases)
    phrases.word_for(microphone=False)
    assert about_speech(phrases) == set()
    assert all(set(texts) <= set(table[part]) for part, texts in table["typed"].items())


def test_a_table_with_no_microphone_gets_the_typed_lines(lexicon):
    def script(p):
        yield Called
        p.type("rules")
        assert "Press your key" in (yield "rules_texto").text

    Party(lexicon).play(script)


@given(st.text("abé ", min_size=1, max_size=8).filter(lambda word: word.count("é") < 3), st.data())
def test_the_word_is_among_the_readings_of_a_line_with_rivals_keys_in_it(word, data):
    line = word
    for key in data.draw(st.lists(st.sampled_from("é'3"), min_size=1, max_size=15)):
        place = data.draw(st.integers(0, len(line)))
        line = line[:place] + key + line[place:]
    assert word in without_doubtful_keys(line, "é'3")


def test_a_piped_key_signs_the_next_line_while_another_is_asked_and_a_piped_challenge_is_voted_on_at_once(typed):
    def script(p):
        yield "ready"
        for line in ("ready", "1", "dog", "cat", "cat", "challenge", "no", "no"):
            p.room.inbox.put(Typed(line, piped=True))
        yield "now_wrong"

    assert typed.play(script, "picto", own_list=("cat",) * 3 + ("cats",)).scores == [0, 2]


def test_a_voice_is_not_taken_for_the_answer_of_one_who_is_typing_it(spoken):
    def script(p):
        yield "ready"
        p.press(ANA)
        asked = yield Asked
        word = p.drawings[asked.box]
        in_seconds(p, 0.3, lambda: p.room.inbox.put(Typing(word[0], 2)))
        in_seconds(p, 4, lambda: p.type(word, BEN))
        p.say(ANA, p.drawings[3 - asked.box], after=0.6)
        assert (yield {"correct", "incorrect"}).phrase == "correct"

    spoken.play(script, "picto", own_list=("umbrella", "banana"), quick=True)
