"""The conversation of Picto Rush, played at the keyboard."""

import io

from hypothesis import given, settings
from hypothesis import strategies as st
from party import ANA, BEN, CLEO, NAMES, Party, vote
from rich.console import Console

from voice_game.audio.clock import BLOCK, frames
from voice_game.events import Asked, Line, ListWord
from voice_game.screens.lines import Lines
from voice_game.screens.terminal import Terminal
from voice_game.screens.view import View

SECRETS = tuple(f"xq{letter}word" for letter in "abcdefghij")


def begin(p):
    yield "ready"
    p.type("ready")


def test_everyone_reads_once_and_right_answers_score_two(typed):
    def script(p):
        yield "who_drew_last"
        p.type("Ben")
        for reader in ("Ben", "Ana"):
            assert reader in (yield "round").text
            yield from begin(p)
            for _ in range(6):
                asked = yield Asked
                p.say(NAMES.index(asked.player), p.drawings[asked.box] if asked.player == "Ana" else "pass")
                if asked.player == "Ben":
                    assert (yield Asked).bell
        assert (yield "winner").text == "Ana wins, with 12 points!"

    typed.play(script, "picto")


def test_synonyms_and_plurals_are_right_and_anothers_shout_is_no_answer(typed):
    def script(p):
        yield from begin(p)
        for _ in range(2):
            asked = yield Asked
            seat = NAMES.index(asked.player)
            p.say(1 - seat, {1: "pass", 2: "table"}[asked.box])
            p.say(seat, {1: "couch", 2: "cats"}[asked.box])
            assert (yield {"correct", "passed", "incorrect"}).phrase == "correct"

    assert typed.play(script, "picto", own_list=("sofa; couch", "cat")).scores == [2, 2]


def test_an_early_ring_is_ignored_and_silence_after_a_ring_loses_the_point(typed):
    def script(p):
        yield from begin(p)
        yield Asked
        p.press(ANA)
        p.say(BEN, "pass")
        assert (yield Asked).bell
        p.press(BEN)
        p.press(CLEO)
        assert (yield Asked).player == "Cleo"
        yield "no_answer"

    assert typed.play(script, "picto", players=3, own_list=SECRETS).scores == [0, 0, -1]


def test_a_challenge_reveals_the_word_only_once_its_question_is_closed(typed):
    def script(p):
        yield from begin(p)
        asked = yield Asked
        p.say(BEN, "thing")
        yield "incorrect"
        p.say(BEN, "challenge")
        assert (yield Asked).bell
        p.press(ANA)
        yield Asked
        p.say(ANA, p.drawings[asked.box])
        line = yield "was_that_right"
        assert line.secret
        assert p.drawings[asked.box] in line.text
        yield from vote(p, "yes", "yes")
        yield "now_right"

    assert typed.play(script, "picto", own_list=SECRETS).scores == [0, 2]


def test_an_interrupted_reading_is_replaced_and_repeat_never_reads_it_again(typed):
    def script(p):
        yield from begin(p)
        first = yield ListWord
        p.type("pause")
        yield "paused"
        p.type("continue")
        yield from begin(p)
        yield Asked
        assert first.word not in p.drawings.values()
        p.type("repeat")
        assert isinstance((yield {"question", ListWord}), Line)

    typed.play(script, "picto", players=1)


def test_the_list_is_read_back_after_the_round_on_request(typed):
    def script(p):
        yield from begin(p)
        p.say(ANA, p.drawings[(yield Asked).box])
        yield "what_next"
        p.type("read the list")
        assert (yield ListWord).word == "cat"

    typed.play(script, "picto", players=1, own_list=("cat",))


def test_settings_that_cannot_work_are_refused_with_the_reason(lexicon):
    def script(p):
        yield "classic_needs_two"
        yield "which_option"
        p.type("everyone draws")
        yield "another_option"
        p.type("done")
        yield "ready"

    def short_list(p):
        yield "list_too_short"

    Party(lexicon).play(script, "picto", players=1, classic=True)
    Party(lexicon).play(short_list, "picto", players=3, own_list=("cat", "dog"))


@settings(max_examples=10)
@given(st.integers(2, 4), st.randoms(use_true_random=False))
def test_no_list_word_is_on_any_screen_after_its_second(lexicon, players, dice):
    """A lone player is told each word that they miss."""

    def script(p):
        while (
            not isinstance(event := (yield {"ready", "paused", Asked, "what_next"}), Line)
            or event.phrase != "what_next"
        ):
            if isinstance(event, Line):
                p.type("ready" if event.phrase == "ready" else "continue")
            elif event.bell:
                p.press(dice.randrange(players))
            else:
                p.say(
                    dice.randrange(players), dice.choice([p.drawings[event.box], *SECRETS, "pass", "repeat", "score"])
                )

    party = Party(lexicon).play(script, "picto", players=players, own_list=SECRETS)
    scrollback, view, shown = io.StringIO(), View(), {}
    console = Console(file=io.StringIO(), width=40, height=24)
    lines, terminal = Lines(party.phrases, scrollback), Terminal(party.phrases, console)
    for time, event in zip(party.times, party.events, strict=True):
        assert all(time - shown[word] <= frames(1) + BLOCK for word in SECRETS if word in repr(view))
        if isinstance(event, ListWord):
            shown[event.word] = time
        view = view.after(event)
        lines.show(event)
        terminal.show(event)
        if isinstance(event, ListWord | Asked):
            with console.capture() as screen:
                console.print(terminal.render())
            expected = [event.word] if isinstance(event, ListWord) else []
            assert [word for word in SECRETS if word in screen.get().lower()] == expected
    assert set(shown) == set(SECRETS)
    assert "xq" not in scrollback.getvalue().lower() + repr(view)


def test_a_ringer_cannot_escape_by_a_command_nor_anyone_undo_a_revealed_word(typed):
    def script(p):
        yield from begin(p)
        yield Asked
        p.say(BEN, "pass")
        yield Asked
        p.press(ANA)
        yield Asked
        p.type("rules")
        yield "rules_picto"
        p.type("continue")
        assert (yield Asked).rang
        yield "point_off"
        p.say(ANA, "challenge")
        yield from vote(p, "no", "no")
        yield "it_stands"
        p.type("undo")
        yield "already_revealed"

    assert typed.play(script, "picto", own_list=SECRETS).scores == [-1, 0]
