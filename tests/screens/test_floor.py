"""Several hands on one keyboard. Each test is played in a real browser, and at the terminal."""

import pytest
from hands import ENTER
from party import ANA, BEN, CLEO, DEV, NAMES

from voice_game.events import Asked, Called, ListWord

LIST = ("umbrella", "banana", "rocket")


def first_question(hands, words=LIST, **settings):
    """Ben is asked. Gives back the word."""
    hands.start("picto", 3, own_list=words, **settings)
    hands.until("ready")
    hands.press(ANA)
    asked = hands.until(Asked)
    assert asked.player == "Ben"
    return hands.party.drawings[asked.box]


def open_bell(hands):
    word = first_question(hands)
    hands.answer("pass")
    assert hands.until(Asked).bell
    return word


def first_card(hands, calls, players=4, **settings):
    hands.start("texto", players, calls, **settings)
    hands.until(Called)


def test_rivals_keys_queue_and_stay_out_of_the_text(hands):
    first_card(hands, "EO")
    hands.type("1e2a4gle")
    assert hands.box == "eagle"
    assert "Ana has the floor · next: Ben, Dev" in hands.screen
    assert 10 < hands.timer <= 15
    hands.type(ENTER)
    assert hands.until("won").text == "Eagle, Ana!"

    hands.until(Called)
    hands.type("1c2a4t" + ENTER + ENTER)
    assert "That doesn't fit, Ana" in hands.screen
    assert "Ben has the floor · next: Dev" in hands.screen
    assert hands.box == ""
    hands.answer("owl")
    assert hands.party.scores == [1, 1, 0, 0]


def test_keys_that_come_before_the_host_has_replied_keep_their_order(hands):
    first_card(hands, "E")
    hands.type("3e1agle" + ENTER, gap=0)
    assert hands.until("won").text == "Eagle, Cleo!"


def test_a_late_ring_does_not_spoil_the_ringers_answer(hands):
    word = open_bell(hands)
    hands.type(f"1{word[:3]}3{word[3:]}")
    assert "Ana has the floor · next: Cleo" in hands.screen
    hands.type(ENTER)
    assert hands.party.scores == [1, 0, 0]


@pytest.mark.parametrize(("right", "scores"), [(True, [-1, 0, 1]), (False, [-1, 0, 0])])
def test_a_late_ringer_is_next_and_may_pass_for_nothing(hands, right, scores):
    word = open_bell(hands)
    hands.type("13cat" + ENTER)
    assert "Cleo has the floor" in hands.screen
    hands.answer(word if right else "pass")
    assert hands.party.scores == scores


@pytest.mark.parametrize("gap", [0, 0.04])
def test_an_answer_that_follows_the_ring_at_once_counts(hands, gap):
    word = open_bell(hands)
    hands.type(f"3{word}{ENTER}", gap)
    hands.until("correct", within=2)
    assert hands.party.scores == [0, 0, 1]


def test_an_early_ring_is_ignored_while_the_asked_player_types(hands):
    word = first_question(hands)
    hands.type(f"1{word[:2]}3{word[2:]}")
    assert "next" not in hands.screen.lower()
    hands.type(ENTER)
    assert hands.party.scores == [0, 2, 0]


def test_stray_letters_and_the_last_turns_text_are_gone_with_the_next_key(hands):
    first_card(hands, "EOB")
    hands.type("xq2")
    assert hands.box == ""
    hands.answer("eagle")
    hands.until(Called)
    hands.type("half a wo")
    hands.until(Called)
    assert hands.box == ""
    hands.answer("3bear")
    assert hands.party.scores == [0, 1, 2, 0]


def test_a_vote_out_of_turn_counts_once_and_is_acknowledged(hands):
    first_card(hands, "OB", players=3)
    hands.answer("1ozzlebeast")
    hands.until("your_vote")
    for _ in range(2):
        hands.answer("3yes")
    assert [ballot.player for ballot in hands.party.state.ballots] == ["Cleo"]
    assert "Yes 1 · No 0" in hands.screen
    assert "ozzlebeast" in hands.screen.lower()
    assert "Not understood" not in hands.screen
    hands.answer("no")
    assert "Yes 1 · No 1" in hands.screen
    assert [(ballot.player, ballot.aye) for ballot in hands.party.state.ballots] == [("Cleo", True), ("Ana", False)]


def test_a_key_in_anothers_head_start_is_refused_and_its_word_is_hidden(hands):
    first_card(hands, "OB", players=["Lily", "Mum"], head_start="Lily")
    hands.wait(1)
    hands.type("2otter")
    assert "Head start for Lily: 2" in hands.screen
    assert hands.box == "•••••"
    hands.wait(2)
    assert "Head start" not in hands.screen
    hands.type(ENTER)
    assert "Press your key again" in hands.screen
    assert "otter" not in hands.screen
    assert hands.party.scores == [0, 0]
    hands.answer("2owl")
    assert hands.party.scores == [0, 1]


def test_a_word_begun_without_a_key_in_a_head_start_cannot_be_claimed_by_another(hands):
    first_card(hands, "OB", players=["Lily", "Mum"], head_start="Lily")
    hands.type("otter")
    hands.wait(3)
    hands.answer("")
    hands.until("who_said")
    hands.press(BEN)
    hands.until("not_your_time")


def test_a_childs_first_miss_gets_the_kind_word_and_another_try(hands):
    first_card(hands, "OB", players=["Lily", "Mum"], young=True)
    hands.answer("1c2at")
    assert "Good word, wrong letter." in hands.screen
    assert "Lily has the floor · next: Mum" in hands.screen
    hands.answer("owl")
    hands.until("won")
    hands.until(Called)
    hands.answer("1table")
    hands.until("try_another")
    hands.answer("chair")
    hands.until("does_not_fit")
    assert hands.party.scores == [1, 0]


@pytest.mark.parametrize("patience", [1, 2])
def test_the_floor_has_a_visible_timer_that_patience_stretches(hands, patience):
    first_card(hands, "EB", patience=patience)
    hands.type("1ele")
    assert hands.timer == 15 * patience
    hands.wait(12 * patience)
    assert hands.timer == 3 * patience
    for letter in "phant":  # each key that she finds buys time to look for the next
        hands.type(letter)
        hands.wait(3.5 * patience)
    hands.type(ENTER)
    assert hands.party.scores == [1, 0, 0, 0]


def test_a_slow_child_finishes_a_long_word_and_a_stray_letter_is_not_the_next_players_answer(hands):
    word = first_question(hands, ("monster truck racing",) * 3)
    hands.type(word + ENTER, gap=2.7)
    hands.until(Asked)
    hands.answer("g")
    hands.answer(word)
    assert hands.party.scores == [0, 2, 2]


def test_a_right_answer_counts_when_its_time_runs_out_without_enter(hands):
    first_card(hands, "EB")
    hands.type("1eagle2")
    hands.wait(1)
    assert hands.until("won", "locked_out").text == "Eagle, Ana!"


def test_a_lock_out_is_named_and_is_not_called_time_up(hands):
    first_card(hands, "EB", players=2)
    hands.type("1x")
    hands.until("locked_out")
    assert hands.box == ""
    assert "sits out" in hands.screen.lower().replace("sitting", "sits")
    hands.answer("1eagle")
    assert "eagle" not in hands.screen
    hands.answer("2cat")
    assert hands.until("with_example").text.startswith("Everyone is out.")


def test_the_floor_that_is_used_for_a_command_is_given_back(hands):
    first_card(hands, "EB")
    hands.answer("1score")
    assert "has the floor" not in hands.screen
    hands.answer("1eagle")
    assert hands.party.scores == [1, 0, 0, 0]


def test_on_azerty_the_number_row_is_the_seats_and_words_keep_their_accents(sit_down, keyboard):
    hands = sit_down(keyboard, "fr")
    hands.azerty = True
    first_card(hands, "EEOB")
    hands.answer("répète")
    assert "a la main" not in hands.screen
    hands.press(BEN)
    hands.type('élé"phant')
    assert hands.box == "éléphant"
    assert "Ben a la main · ensuite : Cleo" in hands.screen
    hands.type(ENTER)
    assert hands.until("won").text == "Éléphant, Ben !"
    hands.until(Called)
    hands.answer("&éé'cuérééeuil")  # Ben and Dev mash their keys
    hands.until(Called)
    hands.press(DEV)
    hands.answer("éours")
    assert hands.party.scores == [1, 1, 0, 1]


def test_on_azerty_an_accent_does_not_ring(sit_down, keyboard):
    hands = sit_down(keyboard, "fr")
    hands.azerty = True
    hands.answer(first_question(hands, ("éléphant", "étoile", "écharpe")))
    assert hands.party.scores == [0, 2, 0]


def test_an_english_game_knows_an_azerty_keyboard_by_its_first_key(hands):
    hands.azerty = True
    first_card(hands, "EB")
    hands.press(BEN)
    hands.press(CLEO)
    assert "Ben has the floor · next: Cleo" in hands.screen


@pytest.mark.parametrize(
    ("word", "keys"), [("Apollo 13", "Apollo 13"), ("1917", " 1917"), ("polar bear", "polar 3bear")]
)
def test_a_digit_is_text_after_a_space_or_a_digit_unless_it_spoils_the_answer(hands, word, keys):
    first_question(hands, (word,) * 3)
    hands.type(keys)
    assert hands.box == keys
    hands.type(ENTER)
    assert hands.party.scores == [0, 2, 0]


def test_a_number_in_the_options_is_not_a_seats_key(hands):
    hands.start("picto", 3, own_list=LIST)
    hands.until("ready")
    hands.answer("options")
    hands.answer("2 rounds")
    assert hands.party.keeper.settings.rounds == 2


def test_a_name_that_is_typed_while_the_host_talks_is_kept(sit_down, keyboard, synthesiser):
    hands = sit_down(keyboard, synthesiser=synthesiser)
    hands.start("texto", 0)
    hands.until("first_name")
    hands.answer("Ana")
    hands.until("seated_with_key")
    hands.type("Maximiliana", gap=0.35)
    hands.until("next_name", within=0)
    hands.type(ENTER)
    hands.until("seated_with_key")
    assert hands.party.keeper.seats.players == ["Ana", "Maximiliana"]


def test_picto_counts_down_for_the_asked_player_and_for_the_bell(hands):
    first_question(hands)
    hands.wait(2.5)
    assert hands.timer == 13
    assert hands.until(Asked).bell
    hands.wait(2.5)
    assert hands.timer == 10
    hands.press(ANA)
    hands.wait(0.5)
    assert hands.timer == 15


@pytest.mark.parametrize(("reply", "then"), [("yes", "new_words"), ("no", Asked), ("", "drop_list")])
def test_skip_during_a_reading_asks_first(hands, reply, then):
    hands.start("picto", 3, own_list=LIST, pace=2)
    hands.until("ready")
    hands.press(ANA)
    hands.until(ListWord)
    hands.answer("skip")
    assert "Throw this list away?" in hands.screen
    hands.answer(reply)
    hands.until(then, within=8)
    assert len(hands.party.state.played) == (reply == "no")
    assert "nothing_to_skip" not in hands.party.said


@pytest.mark.parametrize("command", ["skip", "undo"])
def test_skip_and_undo_show_their_time_to_object(hands, command):
    first_card(hands, "EBC")
    hands.answer("1eagle")
    hands.until(Called)
    hands.answer(command)
    assert hands.timer == 8
    hands.press(DEV)
    hands.until(Called, within=1)
    assert len(hands.party.state.turns) == 1


def test_with_no_loudspeaker_the_rules_stay_until_they_are_dismissed(hands):
    first_card(hands, "EB")
    hands.answer("rules")
    hands.wait(120)
    assert "Most cards wins" in " ".join(hands.screen.split())
    assert hands.party.said[-1] == "rules_texto"
    hands.press(ANA)
    hands.until(Called, within=1)


@pytest.mark.parametrize(("rounds", "line"), [(2, "wait_for_next_round"), (1, "wait_for_next_game")])
def test_a_newcomer_to_picto_is_told_to_wait(hands, rounds, line):
    hands.start("picto", 1, rounds=rounds, list_length=2)
    hands.until("ready")
    hands.press(ANA)
    hands.until(Asked)
    hands.answer("new player")
    hands.answer(NAMES[BEN])
    assert hands.until(line).text in hands.screen
