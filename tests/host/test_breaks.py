"""What is in hand outlives a break: leaving, joining, a pause, an undo or a stop."""

import pytest
from parts import borrowed
from party import ANA, BEN, CLEO, Party, vote

from voice_game.audio.clock import frames
from voice_game.events import Asked, Called, Menu, TimeLeft
from voice_game.host.catalogue import START_STATES
from voice_game.storage.house_words import HouseWords
from voice_game.storage.journal import claim_unfinished, read_journals
from voice_game.words.entries import parse_entry
from voice_game.words.verdict import Fit, judge_written


@pytest.fixture
def teachable(lexicon):
    with borrowed(lexicon):
        yield Party(lexicon)


def pause(p):
    p.type("pause")
    yield "paused"
    p.type("continue")


def join(p, name="Cleo"):
    p.type("new player")
    yield "new_name"
    p.type(name)
    yield "seated_with_key"


def leave(p, name):
    p.type(f"{name} is leaving")
    yield "left"


def win(p, seat, word):
    yield Called
    p.say(seat, word)
    yield {"won", "won_more"}


def test_a_word_goes_with_a_player_who_leaves_during_its_vote(cli, tmp_path):
    (tmp_path / "pets.txt").write_text("quail\n")
    typing = "Ana: quorbling\nAna is leaving\nyes\nyes\nBen: quail\n"
    done = cli(
        "texto", "--players", "Ana,Ben,Cy", "--categories", "pets.txt", typing=typing, VOICE_GAME_MODELS=str(tmp_path)
    )
    assert "I don't know quorbling" in done.stdout
    assert "Ben wins, with 1 card!" in done.stdout


def test_the_ballot_of_one_who_leaves_no_longer_counts(teachable):
    def script(p):
        yield Called
        p.say(CLEO, "ozzlebeast")
        yield from vote(p, "no")
        yield "your_vote"
        yield from leave(p, "Ana")
        for seat in (BEN, CLEO):
            yield "your_vote"
            p.say(seat, "yes")
        yield "won"

    assert teachable.play(script, players=3, calls="OB").state.taught == {("animal", "ozzlebeast")}


def test_a_leader_who_has_left_is_in_no_standings_and_holds_no_record(typed, cli):
    def script(p):
        yield from win(p, ANA, "otter")
        yield from win(p, ANA, "bear")
        yield from leave(p, "Ana")
        yield from win(p, BEN, "cat")
        assert (yield "winner").text == "Ben wins, with 1 card!"
        assert (yield "scores").text == "Cleo, 0."

    typed.play(script, players=3, calls="OBC")
    printed = cli("history").stdout
    assert "Texto: Ben 1, Cleo 0, Ana 2 (left)\n" in printed
    assert "Best Texto score: Ben, 1\n" in printed
    assert "Fastest answer: Ben, cat, " in printed


def test_a_tied_record_names_everyone_and_nobody_holds_one_at_nought(lexicon, cli):
    def scoreless(p):
        yield "no_winner"

    def tied(p):
        yield from win(p, ANA, "otter")
        yield from win(p, BEN, "bear")
        yield "winners"

    Party(lexicon).play(scoreless, calls="O", patience=0.1)
    assert "Best" not in cli("history").stdout
    Party(lexicon).play(tied, calls="OB")
    assert "score: Ana and Ben, 1\nFastest answer: Ana, otter and Ben, bear, " in cli("history").stdout


@pytest.mark.parametrize(("name", "again"), [("Ben", "BEN"), ("Zoë", "zoe")])
def test_one_who_comes_back_has_their_score_however_the_name_is_typed(typed, name, again):
    def script(p):
        yield from win(p, BEN, "otter")
        yield from leave(p, name)
        yield from join(p, again)
        yield from win(p, BEN, "bear")

    assert typed.play(script, players=["Ana", name], calls="OBC").state.scores == {"Ana": 0, name: 2}


def test_a_head_start_is_announced_only_while_its_player_is_at_the_table(typed):
    def script(p):
        yield Called
        assert "head_start" not in p.said
        yield from join(p)
        assert "Cleo" in (yield "head_start").text
        yield Called
        p.type("stop")
        yield "really_stop"
        p.type("no")
        yield Called
        yield from leave(p, "Cleo")
        yield from win(p, ANA, "otter")

    assert typed.play(script, calls="OB", head_start="CLEO").said.count("head_start") == 1


@pytest.mark.parametrize("pause_or_join", [pause, join])
def test_a_challenge_vote_in_texto_goes_on_after_a_break(typed, pause_or_join):
    def script(p):
        yield from win(p, ANA, "otter")
        p.say(BEN, "challenge")
        yield from vote(p, "no")
        yield "your_vote"
        yield from pause_or_join(p)
        yield "does_it_count"
        for seat, name in list(enumerate(p.state.players))[1:]:
            assert name in (yield "your_vote").text
            p.say(seat, "no")
        yield "nobody_takes_it"

    assert not any(typed.play(script, calls="OB").scores)


@pytest.mark.parametrize("pause_or_join", [pause, join])
def test_a_challenge_vote_in_picto_goes_on_after_a_break(typed, pause_or_join):
    def script(p):
        yield "ready"
        p.type("ready")
        p.say(BEN, p.drawings[(yield Asked).box])
        yield "correct"
        p.say(ANA, "challenge")
        yield from vote(p, "no")
        yield "your_vote"
        yield from pause_or_join(p)
        for seat in range(1, len(p.state.players)):
            yield "your_vote"
            p.say(seat, "no")
        yield "now_wrong"

    assert not any(typed.play(script, "picto", own_list=("cat", "hat")).scores)


def test_a_vote_outlives_a_stop_and_no_other_command_drops_it(typed, lexicon):
    def script(p):
        yield from win(p, ANA, "otter")
        p.say(BEN, "challenge")
        yield from vote(p, "no")
        yield "your_vote"
        p.type("skip")
        yield "one_thing_at_a_time"
        yield "your_vote"

    def later(p):
        assert (yield "your_vote").text == "Ben?"
        p.say(BEN, "no")
        yield "nobody_takes_it"

    typed.play(script, calls="OB")
    assert Party(lexicon).play(later, players=0, journal=claim_unfinished(read_journals(START_STATES, []))).scores == [
        0,
        0,
    ]


@pytest.mark.parametrize("wording", ["that was Cleo", "host, that was Cleo"])
def test_that_was_cleo_at_who_said_that_leaves_the_card_before_alone(typed, wording):
    def script(p):
        yield from win(p, ANA, "otter")
        yield Called
        p.type("buffalo")
        yield "who_said"
        p.type(wording)
        yield "won"

    assert typed.play(script, players=3, calls="OBC").scores == [1, 0, 1]


@pytest.mark.parametrize("command", ["undo", "challenge"])
def test_a_taught_word_goes_when_its_ruling_does(teachable, command):
    def is_known(p):
        stored = "animal" in HouseWords("en").files()
        assert (judge_written(p.lexicon, "animal", "O", "ozzlebeast").fit == Fit.FITS) == stored
        return stored

    def script(p):
        yield Called
        p.say(ANA, "ozzlebeast")
        yield from vote(p, "yes", "yes")
        yield "won"
        assert is_known(p)
        p.type(command)
        if command == "challenge":
            yield from vote(p, "no", "no")
        yield {"undone", "nobody_takes_it"}
        assert not is_known(p)

    teachable.play(script, calls="OB")


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("an eggplant", "does_it_count"),
        ("échalote", "does_it_count"),
        ("how about an eggplant", "does_it_count"),
        ("er, tomato", "not_that_letter"),
    ],
)
def test_a_challenge_finds_the_first_letter_as_the_race_does(teachable, text, outcome):
    def script(p):
        yield Called
        p.say(ANA, text)
        yield "with_example"
        p.say(ANA, "challenge")
        assert (yield {"does_it_count", "not_that_letter"}).phrase == outcome

    teachable.lexicon.add("food", parse_entry("échalote"))  # or the race itself would put it to a vote
    teachable.play(script, calls="EB", patience=0.1)


@pytest.mark.parametrize(
    ("game", "option"), [("picto", "take turns"), ("picto", "head start for Ana"), ("texto", "three rounds")]
)
def test_an_option_of_the_other_game_is_refused_and_is_not_on_the_menu(typed, game, option):
    def script(p):
        yield {"who_drew_last", Called}
        p.type("options")
        assert option not in [each.text for each in (yield Menu).options]
        yield "which_option"
        p.type(option)
        assert (yield {"not_in_this_game", "option_set"}).phrase == "not_in_this_game"

    settings = typed.play(script, game).keeper.settings
    assert settings == type(settings)()


def test_a_key_is_timed_as_it_is_pressed_even_when_the_loop_is_behind(typed):
    def script(p):
        yield Called
        p.twin.backlog = frames(1)
        p.say(ANA, "otter")
        yield "won"

    assert typed.play(script, calls="O").state.turns[0].ruled.seconds == pytest.approx(1, abs=0.05)


def test_a_pause_drops_neither_a_vote_nor_a_win_that_is_being_asked_about(typed):
    def script(p):
        yield Called
        p.type("otter")
        yield "who_said"
        yield from pause(p)
        yield "who_said"
        p.press(ANA)
        yield "won"
        p.say(BEN, "challenge")
        yield "your_vote"
        yield from pause(p)
        yield from vote(p, "no", "no")
        yield "nobody_takes_it"

    assert typed.play(script, calls="OB").scores == [0, 0]


@pytest.mark.parametrize("command", ["undo", "challenge", "wrong card", "that was Ben"])
def test_a_command_that_changes_nothing_keeps_the_card(typed, command):
    def script(p):
        first = yield Called
        p.say(ANA, command)
        assert (yield Called) == first

    typed.play(script)


def test_a_player_who_has_left_does_not_win(typed):
    def script(p):
        yield Called
        p.say(ANA, "otter")
        yield "won"
        p.type("Ana is leaving")
        yield "no_winner"

    typed.play(script, players=3, calls="O")


def test_an_objection_to_a_correction_outlives_a_pause(typed):
    def script(p):
        yield from win(p, ANA, "otter")
        p.type("that was Ben")
        yield "give_it_to"
        p.say(ANA, "no")
        yield "your_vote"
        yield from pause(p)
        assert (yield {"was_it", "give_it_to"}).phrase == "was_it"

    typed.play(script, calls="OB")


def test_that_was_cleo_during_a_vote_on_bens_word_corrects_the_card_before(teachable):
    def script(p):
        yield from win(p, ANA, "otter")
        yield Called
        p.say(BEN, "bazzle")
        yield "your_vote"
        p.type("that was Cleo")
        yield "goes_to"
        yield "unknown_word"

    assert teachable.play(script, players=3, calls="OB").scores == [0, 0, 1]


def test_a_race_that_opens_again_after_a_late_key_has_five_seconds(teachable):
    def script(p):
        while (yield TimeLeft).seconds != 2:
            pass
        p.press(ANA)
        p.type("ozzle")
        yield from vote(p, "no", "no")
        yield Called
        assert (yield TimeLeft).seconds == 5

    teachable.play(script, calls="O")


def test_a_vote_is_resumed_though_its_category_is_gone(cli, tmp_path):
    (tmp_path / "pets.txt").write_text("otter\nowl\n")
    no_models = {"VOICE_GAME_MODELS": str(tmp_path)}
    cli("texto", "--players", "Ana,Ben", "--categories", "pets.txt", typing="Ana: olmy\nyes\n", **no_models)
    (tmp_path / "pets.txt").unlink()
    printed = cli("resume", typing="yes\nundo\n", **no_models).stdout
    assert "Ana (key 1): 1" in printed
    assert "Taken back." in printed


def test_with_no_timer_a_table_that_has_gone_home_loses_no_card(typed):
    def script(p):
        yield Called
        p.twin.deadline = frames(31 * 60)
        assert (yield {"goodbye_saved", "with_example"}).phrase == "goodbye_saved"

    assert typed.play(script, patience=0).state.turns == ()
