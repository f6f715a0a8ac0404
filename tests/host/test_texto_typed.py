"""The conversation of Texto, played at the keyboard."""

import pytest
from party import ANA, BEN, CLEO, Party, vote

from voice_game.events import Called, Heard
from voice_game.storage.house_words import HouseWords
from voice_game.words.lexicon import load_lexicon


def test_a_full_game_runs_to_its_winner(typed):
    def script(p):
        for turn in range(59):
            yield Called
            p.say(BEN if turn % 3 else ANA, p.answer())
        assert (yield "winner").text == "Ben wins, with 39 cards!"

    assert typed.play(script).scores == [20, 39]


def test_the_seed_sets_the_deal_whoever_plays(lexicon):
    def script(p):
        yield Called

    decks = [Party(lexicon).play(script, players=n, seed=seed).state.deck for n, seed in [(2, 7), (3, 7), (2, 8)]]
    assert decks[0] == decks[1] != decks[2]


def test_a_wrong_word_costs_nothing_and_a_timeout_doubles_the_stake(typed):
    def script(p):
        yield Called
        p.say(ANA, "table")
        example = yield "with_example"
        assert example.text.split()[2][0].upper() == p.call.letter
        assert (yield Called).stake == 2
        p.say(ANA, p.answer())
        yield "won_more"

    assert typed.play(script, calls="BCD").scores == [2, 0]
    assert typed.said.count("calling") == 2


@pytest.mark.parametrize(("repeats", "scores"), [("refused", [1, 0]), ("allowed", [1, 1]), ("challenged", [1, 0])])
def test_repeats(typed, repeats, scores, tmp_path):
    def script(p):
        yield Called
        p.say(ANA, "hippopotamus")
        yield Called
        p.say(BEN, "hippos")
        yield "already_used" if repeats == "refused" else "won"
        if repeats == "challenged":
            p.say(ANA, "challenge")
            yield "was_a_repeat"
            yield "nobody_takes_it"

    assert typed.play(script, calls="HHH", repeats=repeats).scores == scores


def test_a_players_name_is_still_an_animal_when_it_is_typed(typed):
    def script(p):
        yield Called
        p.say(ANA, "Robin")
        assert "Robin" in (yield "won").text

    assert typed.play(script, players=["Ana", "Robin"], calls="R").scores == [1, 0]


@pytest.mark.parametrize(("claims", "scores"), [([BEN], [0, 1]), ([ANA, BEN], [0, 0]), ([], [0, 0])])
def test_who_said_that_needs_exactly_one_claim(typed, claims, scores):
    def script(p):
        yield Called
        p.type("otter")
        yield "who_said"
        for seat in claims:
            p.press(seat)
        yield "won" if len(claims) == 1 else "tie"

    assert typed.play(script, calls="OB").scores == scores


def test_a_key_with_no_fitting_answer_locks_that_player_out(typed):
    def script(p):
        yield Called
        p.press(ANA)
        yield "locked_out"
        p.say(ANA, "otter")
        p.press(BEN)
        p.type("owl")
        assert (yield "won").text == "Owl, Ben!"

    typed.play(script, calls="O")


@pytest.mark.parametrize(
    ("ballots", "outcome", "taught"),
    [
        (["yes", "yes", "yes"], "won", True),
        (["yes", "no", "yes"], "won", False),
        (["yes", "no", "no"], "calling", False),
        (["yes", "no"], "nobody_takes_it", False),
    ],
)
def test_an_unknown_word_goes_to_a_vote(lexicon, ballots, outcome, taught):
    def script(p):
        yield Called
        p.say(ANA, "ozzlebeast")
        yield "unknown_word"
        yield from vote(p, *ballots)
        line = yield {"won", "calling", "nobody_takes_it"}
        assert line.phrase == outcome
        assert line.phrase != "calling" or line.text.startswith("Go on")

    Party(load_lexicon(lexicon.language)[0]).play(script, players=3, calls="OB")
    files = HouseWords("en").files()
    assert ("animal" in files and "ozzlebeast" in files["animal"][0].read_text()) == taught


def test_an_obscenity_is_neither_shown_nor_put_to_a_vote(typed):
    def script(p):
        yield Called
        p.say(ANA, "fucker")
        yield "with_example"

    typed.play(script, calls="F")
    assert "unknown_word" not in typed.said
    assert not any(isinstance(event, Heard) for event in typed.events)


@pytest.mark.parametrize(
    ("ballots", "scores", "stake"), [(["no", "no", "yes"], [0, 0, 0], 2), (["yes", "yes", "no"], [1, 0, 0], 1)]
)
def test_a_late_challenge_counts_and_the_open_card_is_dealt_again(typed, ballots, scores, stake):
    def script(p):
        yield Called
        p.say(ANA, p.answer())
        open_card = yield Called
        p.say(BEN, "challenge")
        yield from vote(p, *ballots)
        fresh = yield Called
        assert (fresh.category, fresh.letter) != (open_card.category, open_card.letter)
        assert (fresh.stake, fresh.turns_left) == (stake, open_card.turns_left)

    assert typed.play(script, players=3).scores == scores


def test_a_word_that_the_host_passed_over_can_be_stood_up_for(lexicon):
    def script(p):
        yield Called
        p.say(BEN, "banana")
        p.say(BEN, "challenge")
        yield from vote(p, "yes", "yes")
        yield "won"

    assert Party(load_lexicon(lexicon.language)[0]).play(script, calls="BC").scores == [0, 1]


def test_no_vote_can_change_a_letter(typed):
    def script(p):
        yield Called
        p.say(BEN, "otter")
        p.say(BEN, "challenge")
        yield "not_that_letter"

    assert typed.play(script, calls="BC").scores == [0, 0]


def test_the_last_card_can_be_challenged_before_the_result(typed):
    def script(p):
        yield Called
        p.say(ANA, "otter")
        yield "won"
        p.say(BEN, "that was Ben")
        assert (yield "winner").text == "Ben wins, with 1 card!"

    typed.play(script, calls="O")


def test_a_correction_that_is_objected_to_goes_to_a_vote(typed):
    def script(p):
        yield Called
        p.say(ANA, p.answer())
        yield "won"
        p.say(CLEO, "that was Cleo")
        yield "give_it_to"
        p.say(ANA, "no")
        yield from vote(p, "no", "no", "yes")
        yield "it_stands"

    assert typed.play(script, players=3).scores == [1, 0, 0]


def test_undo_takes_back_the_turn_and_deals_a_fresh_call(typed):
    def script(p):
        first = yield Called
        p.say(ANA, p.answer())
        yield "won"
        p.say(BEN, "undo")
        again = yield Called
        assert again.turns_left == first.turns_left
        assert (again.category, again.letter) != (first.category, first.letter)

    assert typed.play(script).scores == [0, 0]


def test_a_pause_buys_no_thinking_time(typed):
    def script(p):
        first = yield Called
        p.say(ANA, "pause")
        yield "paused"
        p.say(BEN, "pause")
        yield "still_paused"
        p.say(BEN, "continue")
        again = yield Called
        assert again.turns_left == first.turns_left
        assert (again.category, again.letter) != (first.category, first.letter)

    typed.play(script)


def test_a_skip_goes_through_unless_someone_objects(typed):
    def script(p):
        first = yield Called
        p.say(ANA, "skip")
        yield "skipping"
        p.say(BEN, "no")
        assert (yield Called) == first
        p.say(ANA, "skip")
        yield "with_example"
        assert (yield Called).stake == 2

    typed.play(script)


def test_repeat_score_and_help_leave_the_race_open(typed):
    def script(p):
        call = yield "calling"
        p.say(ANA, "repeat")
        assert (yield "calling") == call
        p.say(ANA, "score")
        assert (yield "scores").text == "Ana, 0. Ben, 0. 59 cards to go."
        p.say(ANA, "help")
        yield "help_in_game"
        p.say(ANA, p.answer())
        yield "won"

    assert typed.play(script).scores == [1, 0]


def test_a_fitting_word_beats_a_command_unless_the_host_is_named(typed):
    def script(p):
        yield "flip"
        p.type("film H")
        yield Called
        p.say(ANA, "host, help")
        yield "help_in_game"
        p.say(ANA, "help")
        yield "won"

    assert typed.play(script, own_cards=True).scores == [1, 0]


def test_two_silent_turns_pause_the_game_and_silence_does_not_stop_it(typed):
    def script(p):
        yield "paused"
        assert len(p.state.turns) == 2
        p.say(ANA, "stop")
        yield "really_stop"
        yield "really_stop"
        yield {"paused", Called}

    typed.play(script)


def test_players_join_and_leave_between_turns(typed):
    def script(p):
        yield Called
        p.type("new player")
        yield "new_name"
        p.type("cleo")
        yield Called
        p.say(CLEO, p.answer())
        yield "won"
        p.type("Ana is leaving")
        yield "left"

    assert typed.play(script).state.scores == {"Ben": 0, "Cleo": 1}


def test_a_ninth_seat_is_refused_and_names_that_clash_get_short_ones(typed):
    def script(p):
        assert (yield "goes_by").text == "We already have ana. I'll call you Ace."
        assert (yield "goes_by").text == "I could mix up the name Skip. I'll call you Bingo."
        assert "Zoe" in (yield "no_seat_for").text
        yield Called

    names = ["Ana", "ana", "Skip", "Dev", "Emma", "Finn", "Gail", "Hugo", "Zoe"]
    assert typed.play(script, players=names).state.players == ("Ana", "Ace", *names[2:8])


def test_an_option_of_each_kind_can_be_chosen_in_the_conversation(typed):
    options = ["5 cards", "hard", "allow repeats", "no timer", "only cities", "add animals", "head start for Ben"]

    def script(p):
        yield Called
        p.type("options")
        for option in [*options, "done"]:
            yield {"which_option", "another_option"}
            p.type(option)
        assert (yield Called).turns_left == 4
        for _ in range(4):
            p.say(BEN, p.answer())
            yield {Called, "what_next"}
        p.type("options")  # between games, those of either
        for option in ["classic", "three rounds", "two seconds a word", "no markers", "done"]:
            yield {"which_option", "another_option"}
            p.type(option)
        yield "what_next"

    settings = typed.play(script).keeper.settings
    assert settings == type(settings)(
        cards=5, difficulty="hard", repeats="allowed", patience=0, categories=("city", "animal"), head_start="Ben",
        classic=True, rounds=3, pace=2, markers=False,
    )  # fmt: skip


def test_that_was_ben_answers_who_said_that_and_leaves_the_last_card_alone(typed):
    def script(p):
        yield Called
        p.say(ANA, "otter")
        yield Called
        p.type("buffalo")
        yield "who_said"
        p.type("that was Ben")
        yield "won"

    assert typed.play(script, calls="OB").scores == [1, 1]


def test_an_ignored_key_does_not_take_the_next_players_answer(typed):
    def script(p):
        yield Called
        p.press(ANA)
        yield "locked_out"
        p.press(ANA)
        p.press(BEN)
        p.type("otter")
        yield "won"

    assert typed.play(script, calls="O").scores == [0, 1]


def test_a_late_challenge_finds_the_missed_word_behind_later_chatter(lexicon):
    def script(p):
        yield Called
        p.say(ANA, "onion")
        yield Called
        p.say(ANA, "hmm")
        p.say(ANA, "challenge")
        assert "onion" in (yield "does_it_count").text
        yield from vote(p, "yes", "yes")
        yield "goes_to"

    assert Party(load_lexicon(lexicon.language)[0]).play(script, calls="OBC").scores == [1, 0]
