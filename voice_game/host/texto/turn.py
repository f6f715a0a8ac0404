"""One Texto card from start to finish: the deal, the call, the race, and what the host says of it."""

from voice_game.events import Cleared, Heard, Won
from voice_game.games.state import Told
from voice_game.games.texto import Card, Dealt, Extended, Reason, Ruled, Stage, Texto
from voice_game.host.dialogue.questions import leave_gap, leave_time_to_read
from voice_game.host.dialogue.requests import Get, Play, Record, Talk, Unplayable, remark, say
from voice_game.host.dialogue.setup import Setup
from voice_game.host.players.record import tell_best
from voice_game.host.texto.calling import head_start, race_for
from voice_game.host.texto.commentary import comment
from voice_game.host.texto.printed import take_call
from voice_game.host.texto.race import run_race, settle
from voice_game.host.texto.stuck import hint_for
from voice_game.host.texto.turns import give_to_its_owner
from voice_game.words.lexicon import CATEGORIES

GAP = 0.3  # seconds after a ruling, for a challenge to begin; one that begins later is heard over the call


def play_card(game: Texto, setup: Setup) -> Talk[bool]:
    # A break in the middle of "Who said that?" or of a vote costs nobody their card.
    ruled, silent = (yield from settle(game.claims, setup)), False
    if not ruled:
        game = yield from _get_card_ready(game, setup)
        is_called = setup.settings.own_cards and not game.top.own_call and (yield from take_call(game, setup))
        ruled, silent = yield from run_race((yield Get.STATE), setup, is_called=is_called)
    yield from announce(ruled, setup, silent=silent)
    return silent


def deal(game: Texto, setup: Setup, cards: int) -> Talk[tuple[Card, ...]]:
    """A saved game goes on with the shipped categories if its own are gone."""
    supply = setup.kit.supply(setup.settings) or setup.kit.supply(setup.settings.but(categories=CATEGORIES))
    made = [turn.call for turn in game.turns]
    has_a_call_to_spare = sum(supply.values()) > len(made) + cards - 1  # a short list of the table's own has none
    if len(game.deck) > 1 and has_a_call_to_spare:
        made.append(game.call)
    deck: tuple[Card, ...] = setup.kit.deal(supply, cards, (yield Get.DICE), made)
    return deck


def can_play_on(game: Texto, setup: Setup) -> bool:
    return bool(setup.settings.first_cards) and not setup.settings.own_cards and _the_rest(game, setup) > 0


def play_on(game: Texto, setup: Setup) -> Talk[None]:
    if game.over and can_play_on(game, setup):
        cards = _the_rest(game, setup)
        yield Record(Extended((yield from deal(game, setup, cards + 1))))
        yield remark("more_cards", cards=cards)


def _the_rest(game: Texto, setup: Setup) -> int:
    cards = _whole_deck(setup) - game.size
    return cards - _odd_cards(cards, game, setup)


def _odd_cards(cards: int, game: Texto, setup: Setup) -> int:
    """Those to leave out, so that seats that take turns all get as many."""
    return cards % len(game.players) if setup.settings.turns else 0


def _whole_deck(setup: Setup) -> int:
    """Fewer cards than were asked for, if the categories have too few words."""
    calls: int = sum(setup.kit.supply(setup.settings).values())
    return min(setup.settings.cards, calls + 1)


def _get_card_ready(game: Texto, setup: Setup) -> Talk[Texto]:
    """A printed card cannot be dealt again, so it is played whatever came between."""
    is_printed, has_been_heard = setup.settings.own_cards, game.top.stage in (Stage.OPEN, Stage.STALE)
    is_untouched = not (game.turns or game.top.own_call or game.is_shortened)
    is_the_hosts_deck = is_printed and is_untouched and game.size != _first_deck(game, setup)
    if not game.deck or is_the_hosts_deck or (has_been_heard and not (is_printed and game.top.own_call)):
        game = yield from _deal_afresh(game, setup)
    ahead = head_start(setup)
    if ahead and Told("head_start", ahead) not in game.told:
        game = yield Record(Told("head_start", ahead))
        seconds = setup.phrases.counted("seconds", setup.settings.head_start_seconds)
        yield remark("head_start", player=ahead, seconds=seconds)
    return (yield from give_to_its_owner(game, setup))


def _first_deck(game: Texto, setup: Setup) -> int:
    if setup.settings.own_cards:
        return setup.settings.cards
    cards = min(_whole_deck(setup), setup.settings.first_cards or setup.settings.cards)
    return cards - _odd_cards(cards - 1, game, setup) if cards > len(game.players) else cards


def _deal_afresh(game: Texto, setup: Setup) -> Talk[Texto]:
    cards = len(game.deck)
    if not game.turns and not game.is_shortened:  # the deck's size can change until a card has been played
        if not setup.kit.supply(setup.settings):
            yield remark("no_calls")
            raise Unplayable
        cards = _first_deck(game, setup)
    dealt: Texto = yield Record(Dealt((yield from deal(game, setup, cards))))
    if not game.deck:
        turns = setup.phrases.counted("cards", cards - 1)
        yield say("texto_begins", turns=turns).but(then=race_for(dealt, setup))
        yield from leave_time_to_read(setup)
        yield from tell_best(dealt, setup)
    elif game.top.stage == Stage.OPEN and not setup.settings.own_cards:
        yield remark("new_card")
    return dealt


def announce(ruled: Ruled, setup: Setup, *, silent: bool = False) -> Talk[None]:
    """Record the ruling on the top card, and tell the table."""
    before: Texto = yield Get.STATE
    hint = (yield from hint_for(before, setup)) if before.top.hints or setup.settings.young else None
    game: Texto = yield Record(ruled)
    yield Play("win" if ruled.player else "tie" if ruled.word else "time_up")
    yield Cleared()
    if ruled.player:
        yield from _announce_win(before, ruled.player, ruled.word or "", setup)
    elif ruled.reason in (Reason.TIE, Reason.OVERTURNED):
        yield say("tie" if ruled.reason == Reason.TIE else "nobody_takes_it")
    else:
        ran_out = "time_up" if set(before.people) - before.top.locked_out else "everyone_out"
        ending = setup.phrases.text(ran_out if ruled.reason == Reason.TIMEOUT else "skipped")
        example = hint.word if hint else setup.kit.example(before.call, game.not_to_offer, (yield Get.DICE))
        sentence = setup.phrases.text("example", word=example) if example else ""
        yield say("with_example" if example else "without_example", ending=ending, example=sentence, word=example)
    if silent and setup.hears and Told("heard_nothing") not in game.told:
        yield Record(Told("heard_nothing"))
        yield remark("heard_nothing")
    if not game.over:
        yield from comment(game, before.claims[0].lead_ms if before.claims else None, setup)
        yield from leave_gap(GAP, setup)


def _announce_win(before: Texto, player: str, word: str, setup: Setup) -> Talk[None]:
    shown, stake = setup.phrases.decent(word), before.stake
    if shown == word and player != before.rival:  # its answer has had a caption
        yield Heard(word, player)
    yield Won(player, shown, stake, before.claims[0].lead_ms if before.claims else None)
    cards = setup.phrases.counted("cards", stake)
    phrase = "won_together" if setup.settings.together else "won" if stake == 1 else "won_more"
    phrase = "rival_won" if player == before.rival and stake == 1 else phrase
    yield say(phrase, word=shown, player=player, cards=cards)
