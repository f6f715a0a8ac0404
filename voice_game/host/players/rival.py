"""The computer's seat."""

from voice_game.host.dialogue.requests import Get, Reseat, Say, Talk, remark
from voice_game.host.dialogue.setup import Setup
from voice_game.words.folding import find_name


def sits_out(setup: Setup) -> bool:
    """One team has nobody to beat, and it cannot play from cards that only the reader has seen."""
    return setup.settings.together or (setup.settings.own_picto_cards and "own_picto_cards" in setup.options)


def seat_or_unseat_rival() -> Talk[None]:
    """As the settings ask, during a game."""
    setup: Setup = yield Get.SETUP
    seats, is_wanted = setup.seats, bool(setup.settings.rival) and not sits_out(setup)
    if seats.rival and not is_wanted:
        yield Reseat(seats.without(seats.rival))
    elif is_wanted and not seats.rival and seats.is_full:
        yield remark("no_seat_for_rival")
    elif is_wanted and not seats.rival:
        name = next(name for name in setup.phrases.rival_names if not find_name(name, seats.every_name))
        yield Reseat(seats.adding_rival(name))
        yield remark("rival_seated", player=name)
        yield in_the_rivals_voice("rival_hello")


def in_the_rivals_voice(phrase: str, *, wait: bool = True, **fields: object) -> Say:
    return remark(phrase, wait=wait, **fields).but(by_the_rival=True)
