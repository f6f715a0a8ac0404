"""What the table says once the last card has been played."""

from party import ANA, BEN, CLEO, Party, win

from voice_game.events import Called
from voice_game.host.catalogue import START_STATES
from voice_game.host.players.newcomers import Past
from voice_game.storage.journal import claim_unfinished, read_journals


def test_a_player_who_leaves_afterwards_is_still_in_a_corrected_game(typed):
    def script(p):
        yield from win(p, ANA)
        yield "what_next"
        p.say(ANA, "I have to go")
        yield "what_next"
        p.type("that was Ben")
        assert (yield "winner").text == "Ben wins, with 1 card!"

    assert typed.play(script, players=3, calls="B").state.players == ("Ana", "Ben", "Cleo")


def test_a_rematch_asked_for_before_the_result_still_gets_the_result(typed):
    def script(p):
        yield from win(p, BEN)
        p.type("let's play again")
        assert (yield {"winner", "really_restart"}).phrase == "winner"
        yield Called

    typed.play(script, calls="B")
    assert [journal.finished for journal in read_journals(START_STATES, [])] == [False, True]


def test_a_last_card_that_is_played_again_gets_a_result_again(typed):
    def script(p):
        for _ in range(2):
            yield from win(p, ANA)
            yield "winner"
            yield "what_next"
            p.type("undo")

    typed.play(script, calls="B")


def test_the_rest_of_the_deck_has_no_practice_and_leaves_out_who_has_gone(typed):
    def script(p):
        yield from win(p, CLEO)
        for wish in ("Ana is leaving", "the rest"):
            yield "what_next_or_rest"
            p.type(wish)
        assert (yield Called).stake == 1

    typed.play(script, players=3, cards=4, first_cards=2, past=Past({"texto": {"Ana"}}, is_whole=True))
    assert typed.state.players == ("Ben", "Cleo")


def test_a_finished_game_stays_locked_while_it_can_be_corrected(typed):
    def script(p):
        yield from win(p, ANA)
        yield "what_next"
        assert not next(read_journals(START_STATES, [])).claim()

    typed.play(script, calls="B")


def test_needs_and_other_games_are_understood_at_the_offer_to_resume(typed, lexicon):
    def offer(*replies):
        def script(p):
            for reply in replies:
                yield "resume_offer"
                p.type(reply)
            yield {Called, "first_name"}

        journal = claim_unfinished(read_journals(START_STATES, []))
        return Party(lexicon).play(script, game=None, players=0, journal=journal, offer=True)

    typed.play(lambda p: win(p, ANA))
    assert "game_chosen" in offer("let's play Picto Rush").said
    assert offer("I can't see", "yes").journal.settings.numbered
