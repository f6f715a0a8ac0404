"""People who ask in their own words, at the keyboard: the host is never silent, and never a trap."""

import pytest
from party import ANA, BEN, CLEO, win

from voice_game.audio.clock import frames
from voice_game.bots.stacked import stacked
from voice_game.events import Asked, Called, Line, Typed
from voice_game.games.texto import Call, Reason
from voice_game.host.catalogue import START_STATES
from voice_game.storage.journal import Journal, claim_unfinished, read_journals


def later(p, seconds, act):
    p.twin.later = {**(p.twin.later or {}), p.twin.now + frames(seconds): act}


def test_hang_on_pauses_only_if_no_answer_follows_within_three_seconds(typed):
    def script(p):
        yield Called
        p.say(ANA, "hang on")
        later(p, 2.5, lambda: p.say(ANA, p.answer()))
        assert (yield {"won", "paused"}).phrase == "won"
        yield Called
        p.say(ANA, "hang on")
        later(p, 1, lambda: p.say(ANA, "table"))  # a wrong answer is an answer too
        later(p, 6, lambda: p.say(ANA, "hold on a second"))
        began = p.room.now
        yield "paused"
        assert frames(9) <= p.room.now - began < frames(9.5)

    typed.play(script)


def test_wait_still_objects(typed):
    def script(p):
        first = yield Called
        p.say(ANA, "let's skip this one")
        yield "skipping"
        p.say(BEN, "wait")
        assert (yield Called) == first

    typed.play(script)


def test_a_card_moves_on_when_everyone_does_not_know(typed):
    def script(p):
        yield Called
        p.say(ANA, "I don't know")
        p.say(ANA, "no idea")
        yield "anyone_else_knows"
        later(p, 8, lambda: p.say(BEN, "I give up"))
        began = p.room.now
        yield "with_example"
        assert frames(11) <= p.room.now - began < frames(12)

    assert typed.play(script).state.turns[0].ruled.reason == Reason.SKIPPED


def test_hints_leave_the_race_open_and_lead_to_one_word(typed):
    def script(p):
        yield Called
        p.type("can we have a clue?")
        clue = (yield "clue").text
        word = next(word for word, text in p.lexicon.language.clues["animal"].items() if text == clue)
        p.type("another hint")
        assert (yield "first_letters").text == f"It starts W, {word[1].upper()}."
        p.type("hint")
        yield "no_more_hints"
        assert word in (yield "with_example").text.lower()

    assert typed.play(script, calls="W").said.count("calling") == 1


def test_a_key_that_was_pressed_only_to_ask_for_a_hint_locks_nobody_out(typed):
    def script(p):
        yield Called
        p.press(ANA)
        p.type("hint")
        yield "clue"
        later(p, 8, lambda: p.say(ANA, p.answer()))
        yield "won"

    assert "locked_out" not in typed.play(script, calls="B").said


@pytest.mark.parametrize(("reply", "then"), [("yes", "paused"), ("no", "with_example"), ("bear", "won")])
def test_a_doubtful_request_is_confirmed_while_the_race_stays_open(typed, reply, then):
    def script(p):
        yield Called
        p.say(ANA, "we could do with a break")
        yield "confirm_pause"
        p.say(BEN, reply)
        assert (yield {"paused", "with_example", "won"}).phrase == then

    typed.play(script, calls="B")


def test_what_is_not_understood_is_answered_in_two_ways_but_never_in_a_race(typed):
    def script(p):
        yield "which_game"
        lines = []
        for _ in range(3):
            p.type("something with dragons")
            lines.append((yield "puzzled").text)
        assert lines[0] != lines[1] and all("Texto, Picto Rush, or rules" in line for line in lines)
        p.type("let's play Texto")
        yield Called
        p.say(ANA, "can you pass the crisps")
        p.say(BEN, "stop kicking me")
        later(p, 10, lambda: p.type("host, sing a song"))
        began = p.room.now
        assert "hint" in (yield {"puzzled", "really_stop", "skipping"}).text
        assert p.room.now - began >= frames(10)

    typed.play(script, game=None)


@pytest.mark.parametrize("request_", ["we're ready", "who's winning?", "can I play too", "speak up", "a hint"])
def test_any_plain_request_ends_a_pause(typed, request_):
    def script(p):
        yield Called
        p.type("time out")
        assert "continue" in (yield "paused").text
        p.type(request_)
        if isinstance((yield {Called, "new_name"}), Line):
            p.type("cancel")
            yield Called

    assert typed.play(script).state.players == ("Ana", "Ben")


def test_silence_never_starts_a_game_and_the_question_stays_open(typed):
    def script(p):
        for question, reply in [("which_game", "Texto please"), ("first_name", "my name is Ana"), ("next_name", "go")]:
            yield question
            yield "nobody_there"
            later(p, 100, lambda reply=reply: p.type(reply))
            if question == "first_name":
                yield "is_playing"
                p.type("yes")
            assert not p.journal
        yield Called

    assert typed.play(script, game=None, players=0).state.players == ("Ana",)


def test_talk_is_not_silence(typed):
    def script(p):
        yield "ready"
        p.type("ready")
        for _ in range(3):
            assert not (yield {Asked, "paused"}).bell
            p.type("where did I put my glasses")

    typed.play(script, "picto", players=1)


def test_a_request_can_be_backed_out_of(typed):
    def script(p):
        yield from win(p, ANA)
        for request, question in [
            ("new player", "new_name"),
            ("that's not a word", "your_vote"),
            ("options", "which_option"),
        ]:
            yield Called
            p.type(request)
            yield question
            p.type("never mind" if request == "options" else "cancel")
        yield Called

    assert typed.play(script).state.scores == {"Ana": 1, "Ben": 0}
    assert not typed.state.pending


def test_the_choice_of_game_can_be_changed_while_joining(typed):
    def script(p):
        yield "first_name"
        p.type("Ana")
        yield "next_name"
        p.type("actually, can we play Picto Rush instead?")
        yield "next_name"
        p.type("that's everyone")
        yield "ready"

    typed.play(script, players=0)


@pytest.mark.parametrize(("wish", "game"), [("let's play the other game", "picto"), ("can we start again", "texto")])
def test_another_game_can_be_asked_for_in_mid_game_and_the_score_is_kept(typed, wish, game):
    def script(p):
        yield from win(p, ANA)
        yield Called
        p.type(wish)
        yield {"really_switch", "really_restart"}
        p.type("yes")
        yield {"who_drew_last", Called}

    assert (typed.play(script).journal.heading.game, typed.scores) == (game, [0, 0])
    assert list(read_journals(START_STATES, []))[-1].state.scores == {"Ana": 1, "Ben": 0}


def test_a_player_can_leave_or_disown_a_card_without_naming_anyone(typed):
    def script(p):
        yield from win(p, ANA)
        p.say(ANA, "that wasn't me")
        yield "who_said_it"
        p.type("Ben")
        yield "goes_to"
        yield Called
        p.say(CLEO, "I have to go")
        assert "Cleo" in (yield "left").text

    assert typed.play(script, players=3).state.scores["Ben"] == 1


def test_the_last_card_can_be_corrected_after_the_result(typed):
    def script(p):
        yield from win(p, ANA)
        yield "what_next"
        p.type("that was Ben")
        assert (yield "winner").text == "Ben wins, with 1 card!"
        yield "what_next"
        p.type("that was Ben")
        assert (yield {"winner", "what_next"}).phrase == "what_next"

    saved = Journal.read(typed.play(script, calls="B").journal.path, START_STATES)
    assert (saved.finished, saved.state.scores) == (True, {"Ana": 0, "Ben": 1})
    assert not claim_unfinished(read_journals(START_STATES, []))


def test_those_who_may_not_answer_hear_why_once(typed):
    def script(p):
        yield Called
        p.say(BEN, "bear")
        assert "Ana has a head start" in (yield "not_your_time").text
        later(p, 4, lambda: p.press(BEN))
        assert (yield "locked_out").text.startswith("Out of time, Ben")
        p.say(BEN, "bear")
        p.press(BEN)
        yield "with_example"

    assert typed.play(script, calls="B", head_start="Ana").said.count("still_out") == 1


@pytest.mark.parametrize(("cards_played", "told"), [(0, False), (1, True), (2, False)])
def test_a_deck_is_said_to_keep_its_size_only_when_it_does(typed, cards_played, told):
    def script(p):
        for _ in range(cards_played):
            yield Called
            p.type("skip")
        yield {Called, "what_next"}
        p.type("options")
        yield "which_option"
        p.type("ten cards")
        yield "another_option"

    assert ("from_next_deck" in typed.play(script, cards=3).said) == told


def miss(p):
    """Gives back the word, and a seat that may ring."""
    yield "ready"
    p.type("ready")
    asked = yield Asked
    seat = p.names.index(asked.player)
    p.say(seat, "I forgot")
    yield "passed"
    assert (yield Asked).bell
    return p.drawings[asked.box], 1 - seat


@pytest.mark.parametrize(
    ("calls", "points"),
    [(["Me! I know!", "WORD"], 1), (["WORD"], 1), (["me"], -1), (["table"], 0), (["oh what a shame"], 0)],
)
def test_the_bell_is_any_eager_call_or_the_word_and_talk_costs_nothing(typed, calls, points):
    def script(p):
        word, seat = yield from miss(p)
        for call in calls:
            p.say(seat, call.replace("WORD", word))
            yield {"you_rang", "correct", "correct_ringer", "nobody_rang"}
        if calls == ["me"]:
            yield "point_off"
        assert p.scores[seat] == points

    typed.play(script, "picto", own_list=("cat", "sofa", "kite", "drum"))


def test_the_player_who_missed_cannot_ring(typed):
    def script(p):
        word, seat = yield from miss(p)
        p.say(1 - seat, word)
        yield "had_a_try"
        yield "nobody_rang"

    assert typed.play(script, "picto", own_list=("cat", "sofa")).scores == [0, 0]


def test_the_bell_waits_for_the_yes_that_the_host_asked_for(typed):
    def script(p):
        yield from miss(p)
        later(p, 11, lambda: p.type("we could do with a break"))  # a typist's bell is open for 12 seconds
        yield "confirm_pause"
        later(p, 4, lambda: p.type("yes"))
        assert (yield {"paused", "incorrect", "nobody_rang"}).phrase == "paused"

    typed.play(script, "picto", own_list=("cat", "sofa"))


def test_hang_on_is_forgotten_once_the_question_is_answered(typed):
    def script(p):
        yield from win(p, ANA)
        p.type("challenge")
        for seat in (ANA, BEN):
            yield "your_vote"
            p.say(seat, "hang on")
            p.say(seat, "yes")
        assert (yield {"paused", "winner"}).phrase == "winner"

    typed.play(script, calls="B")


def test_an_objection_to_giving_up_brings_the_call_back(typed):
    def script(p):
        first = yield Called
        p.type("I don't know")
        p.type("no idea")
        yield "skipping"
        p.say(BEN, "wait")
        assert (yield Called) == first

    typed.play(script)


def test_a_script_seats_whatever_names_it_gives(typed):
    def script(p):
        yield "first_name"
        for line in ("big bob", "red team", "start"):
            p.room.inbox.put(Typed(line, piped=True))
        yield Called

    assert typed.play(script, players=0).state.players == ("Big Bob", "Red Team")


def test_a_game_that_cannot_be_played_here_is_refused_before_another_is_left(typed):
    def script(p):
        p.room.shows_lists = False
        yield "which_game"
        p.type("Picto Rush")
        yield "no_way_to_read"
        yield "which_game"
        p.type("Texto")
        yield from win(p, ANA)
        p.type("can we try the other game")
        yield "no_way_to_read"
        yield Called
        p.type("how many cards are left?")
        assert (yield "scores").text == "Ana, 1. 58 cards to go."

    typed.play(script, game=None, players=1)


def test_a_lone_typist_is_not_asked_whose_word_was_missed(typed):
    def script(p):
        yield Called
        p.type("banana")
        p.type("I want to challenge that")
        assert (yield {"whose_word", "does_it_count"}).phrase == "does_it_count"

    typed.play(script, players=1, calls="B")


def test_an_answer_may_begin_with_a_name_for_the_host(typed):
    def script(p):
        yield Called
        p.say(ANA, "computer programmer")
        yield "won"

    typed.keeper.games = stacked([Call("profession", "C")])
    typed.play(script, cards=2)
