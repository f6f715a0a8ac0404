"""Texto with the table's own printed cards. A player flips and calls, and the host keeps count of the real deck."""

from voice_game.events import Menu, Option
from voice_game.games.state import Told
from voice_game.games.texto import Call, Dealt, Ended, Flipped, KeptOpen, Texto
from voice_game.host.dialogue.questions import anyone_objects
from voice_game.host.dialogue.requests import Announced, HearCall, Record, Say, Talk, remark, say
from voice_game.host.dialogue.setup import Setup
from voice_game.host.texto.calling import call_again, make_call

HOW_TO_CALL = Told("how_to_call")


def take_call(game: Texto, setup: Setup) -> Talk[bool]:
    """Whether the race is open already, because the whole table heard the call."""
    phrases = setup.phrases
    heard: Announced | None = None
    calls = ((category, letter) for category in setup.lexicon.entries for letter in phrases.letters)
    yield Menu(tuple(Option(category, letter, f"{phrases.category(category)} {letter}") for category, letter in calls))
    while not (heard and heard.letters):
        yield _asking_to_flip(game).but(in_full=(say("flip"),), then=HearCall())
        called: Announced = yield HearCall()
        heard = called if len(called.letters) == 1 else (yield from _ask_for_letter(called, setup))
    if HOW_TO_CALL not in game.told:
        yield Record(HOW_TO_CALL)
    game = yield Record(Flipped(Call(heard.category, heard.letters[0])))
    if heard.aloud:
        yield from make_call(game, setup, unsaid=True)
        if not heard.is_sure:
            yield call_again(game, setup)
    return heard.aloud


def _asking_to_flip(game: Texto) -> Say:
    if HOW_TO_CALL not in game.told:
        return say("flip")
    if game.alone_on_the_card and len(game.players) > 1:
        return say("flip_for", player=game.alone_on_the_card)
    return say("flip_last" if game.cards_left == 1 else "flip_next")


def _ask_for_letter(heard: Announced, setup: Setup) -> Talk[Announced | None]:
    """The host then says the call, since not everyone may have followed."""
    phrases = setup.phrases
    cues = [phrases.text("letter_with_word", letter=each, word=phrases.letters[each][-1]) for each in heard.letters]
    if cues:
        yield say("which_of_letters", letters=phrases.one_of(cues))
    else:
        yield say("which_letter", category=phrases.category(heard.category))
    letter: Announced | None = yield HearCall(heard.category)
    return letter and letter._replace(is_sure=False, aloud=heard.aloud)


def wrong_card(game: Texto, setup: Setup) -> Talk[None]:
    """The same card is called again, so the count does not change."""
    if not setup.settings.own_cards:
        yield Record(KeptOpen())
        yield remark("not_own_cards")
    elif game.top.own_call:
        yield Record(Dealt(game.deck))
        yield remark("call_it_again")


def last_card(game: Texto, setup: Setup) -> Talk[None]:
    if not setup.settings.own_cards:
        yield Record(KeptOpen())
        yield remark("i_count_the_cards")
    elif game.cards_left and not (yield from anyone_objects(say("ending"), setup)):
        yield Record(Ended())
