"""A new table is asked what it needs and taught by playing. An old one gets on with it."""

import pytest
from party import ANA, BEN, Party

from voice_game.cli.arguments import parse
from voice_game.cli.wiring.past import read_past
from voice_game.cli.wiring.settings import chosen_settings
from voice_game.events import Called, Standings
from voice_game.host.players.newcomers import Past


def join(p, *names):
    for name in (*names, "that's everyone"):
        yield {"first_name", "next_name"}
        p.type(name)


@pytest.mark.parametrize(
    ("replies", "young", "numbered"),
    [
        (["no"], False, False),
        (["my daughter is five"], True, False),
        (["I'm blind"], False, True),
        (["yes", "no", "yes"], False, True),
        (["both"], True, True),
    ],
)
def test_one_question_finds_out_what_the_table_needs(typed, replies, young, numbered):
    def script(p):
        yield from join(p, "Ana")
        for reply in replies:
            yield {"any_needs", "needs_children", "needs_memory"}
            p.type(reply)
        assert (yield Called).label == ("an animal" if young else "animal")

    settings = typed.play(script, players=0, past=Past()).keeper.settings
    assert (settings.young, settings.numbered) == (young, numbered)


def test_the_same_needs_are_understood_in_mid_game(typed):
    def script(p):
        yield Called
        p.type("we've got little ones")
        yield "preset_children"
        labels = set()
        for _ in range(5):
            labels.add((yield Called).label)
            p.say(ANA, p.answer())
        assert "a thing in the house" in labels
        yield Called
        p.type("I can't see")
        yield "preset_memory"

    settings = typed.play(script).keeper.settings
    assert settings.young and settings.numbered


def test_each_game_is_taught_once_by_a_practice_that_does_not_count(typed):
    def script(p):
        yield from join(p, "Ana", "Ben")
        yield "any_needs"
        p.type("no")
        assert (yield Called).stake == 0
        p.type("a clue please")
        yield "clue"
        p.say(ANA, "horse")
        yield "practice_won"
        for wish in ("again", "Picto Rush"):
            assert (yield Called).stake == 1
            p.say(BEN, "horse")
            yield "what_next"
            assert p.scores == [0, 1]
            p.type(wish)
        yield "practice_question"
        p.type(p.drawings[2])
        yield "practice_right"
        yield "who_drew_last"

    assert typed.play(script, players=0, calls="H", past=Past()).scores == [0, 0]


def test_a_table_that_has_played_is_neither_asked_nor_taught(typed):
    def script(p):
        yield from join(p, "ana")
        assert (yield Called).stake == 1

    assert "any_needs" not in typed.play(script, players=0, past=Past({"texto": {"Ana"}})).said


@pytest.mark.parametrize(
    ("arguments", "dealt"),
    [("", 20), ("texto", 60), ("--cards 30", 30), ("--preset printed", 60), ("--preset short", 20)],
)
def test_only_the_bare_command_deals_part_of_the_deck(lexicon, arguments, dealt):
    settings = chosen_settings(parse(arguments.split()), lexicon.language, {})
    assert min(settings.cards, settings.first_cards or settings.cards) == dealt


def test_the_rest_of_the_deck_is_offered_at_the_end(typed):
    def script(p):
        for seat, cards, question in [(ANA, 2, "what_next_or_rest"), (BEN, 3, "what_next")]:
            for _ in range(cards):
                yield Called
                p.say(seat, p.answer())
            assert p.names[seat] in (yield "winner").text
            yield question
            p.type("let's keep going")

    assert typed.play(script, cards=6, first_cards=3).scores == [2, 3]


def test_by_voice_a_blind_player_joins_in_her_own_words_and_is_known_next_time(spoken):
    def first(p):
        yield "which_game"
        p.say(ANA, "let's play text oh")
        yield "first_name"
        for index, words in enumerate(["hi", "my name is", "Jennifer"]):
            p.say(ANA, words, after=0.4 + 1.6 * index)
        p.names = ["Jennifer"]
        yield Standings
        yield "next_name"
        p.say(ANA, "that's everyone")
        yield "any_needs"
        p.say(ANA, "I can't see")
        yield "preset_memory"
        yield Called
        p.say(ANA, "hippopotamus")
        yield "practice_won"
        yield Called
        p.say(ANA, "what was the category")
        yield "calling"
        p.say(ANA, "give us a clue", after=3)
        yield "clue"
        p.say(ANA, "elephant")
        yield "what_next"
        p.say(ANA, "that's enough for today")
        yield "remember_you"
        p.say(ANA, "yes please")
        yield "goodbye"

    def second(p):
        assert (yield "same_table").text == "Jennifer again?"
        p.say(ANA, "yes please")
        assert (yield Called).stake == 1

    spoken.play(first, game=None, players=0, calls="E", past=read_past([]))
    assert not {"name_again", "puzzled"} & set(spoken.said)
    again = Party(spoken.lexicon, spoken.synthesiser, spoken.recogniser, spoken.voice_model)
    assert again.play(second, players=0, past=read_past([])).keeper.settings.numbered
