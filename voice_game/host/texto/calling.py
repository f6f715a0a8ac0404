"""The host's call of a card, and the terms of its race."""

from voice_game.events import Called, Cleared
from voice_game.games.texto import Call, Opened, Reason, Ruled, Stage, Texto
from voice_game.host.dialogue.requests import Race, Record, Rehearse, Say, Talk, remark, say
from voice_game.host.dialogue.setup import Setup
from voice_game.words.folding import find_name
from voice_game.words.verdict import Fit, judge_written

RACE_TIME = 30  # seconds
OWN_TIME = 25  # on a card of one's own, before hints add to it
LULLS = (9, 20)  # the usual time from one nudge to the next on such a card, and the longest


def head_start(setup: Setup) -> str | None:
    """Whose it is, if they are at the table. Taking turns replaces it."""
    return None if setup.settings.turns else find_name(setup.settings.head_start, setup.seats.players)


def race_for(game: Texto, setup: Setup) -> Race:
    used, patience = frozenset(game.used if setup.settings.repeats == "refused" else ()), setup.settings.patience
    race = Race(game.call, RACE_TIME * patience or None, used, game.top.locked_out, game.top.voted_down)
    if not (owner := game.alone_on_the_card):
        return race.but(head_start=head_start(setup))
    stretch = setup.settings.stretch
    return race.but(seconds=OWN_TIME * stretch, head_start=owner, is_own=True, lull=min(LULLS[0] * stretch, LULLS[1]))


def words_of_call(call: Call, setup: Setup, *, young: bool) -> str:
    """They end on the letter. A letter that is easily misheard gets a cue in front, which must not be an answer."""
    phrases = setup.phrases
    cues = phrases.cues(call.letter, young=young) if setup.speaks or young else []
    cue = next((cue for cue in cues if judge_written(setup.lexicon, *call, cue).fit != Fit.FITS), None)
    phrase = "call" if not cue else "call_with_sound" if young else "call_with_cue"
    return phrases.text(phrase, category=phrases.category(call.category, young=young), cue=cue, letter=call.letter)


def make_call(game: Texto, setup: Setup, *, unsaid: bool = False) -> Talk[None]:
    category, letter = game.call
    if game.top.stage != Stage.FRESH and not unsaid:
        yield Cleared()  # no key counts until the letter
    label = setup.phrases.category(category, young=_is_for_a_child(game, setup))
    letters = "" if game.top.own_call else game.deck[0].letters
    card = Called(category, label, letter, game.deck[1].colour, letters, game.stake, game.cards_left)
    yield Record(Opened())
    yield _calling(game, setup, is_again=game.top.stage != Stage.FRESH and not unsaid).but(
        reveal=card, then=race_for(game, setup), unsaid=unsaid
    )
    if game.cards_left > 1 and not (game.top.own_call or game.top.owner):
        yield Rehearse(_calling(game.after(Ruled(Reason.WON, game.players[0])), setup, is_again=False))


def _calling(game: Texto, setup: Setup, *, is_again: bool) -> Say:
    phrases, parts = setup.phrases, []
    if is_again:
        parts.append(phrases.text("go_on"))
    elif not setup.settings.own_cards:
        if len(game.deck) == 2 and game.turns:
            parts.append(phrases.text("last_card"))
        if game.stake > 1:
            parts.append(phrases.text("stake", cards=phrases.counted("cards", game.stake)))
    return say("calling", call=" ".join([*parts, _addressed_call(game, setup)]))


def call_again(game: Texto, setup: Setup) -> Say:
    """The race stays open under it."""
    return remark("calling_again", wait=False, call=_addressed_call(game, setup))


def _addressed_call(game: Texto, setup: Setup) -> str:
    call, owner = words_of_call(game.call, setup, young=_is_for_a_child(game, setup)), game.alone_on_the_card
    if not owner or len(game.players) == 1:
        return call
    return setup.phrases.text("call_for", player=setup.seats.name(owner), call=call)


def _is_for_a_child(game: Texto, setup: Setup) -> bool:
    return setup.settings.for_the_card_of(game.top.owner).young
