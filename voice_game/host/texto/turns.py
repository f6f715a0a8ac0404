"""Cards that are first one seat's own: when the table takes turns, and when it is one team."""

from voice_game.games.texto import Owned, Stage, Texto
from voice_game.host.dialogue.requests import Get, Record, Talk
from voice_game.host.dialogue.setup import Setup


def give_to_its_owner(game: Texto, setup: Setup) -> Talk[Texto]:
    """A seat with a level of its own gets a call from that level, in place of the deck's."""
    if not (setup.settings.turns or setup.settings.together) or game.top.owner or game.top.stage == Stage.KEPT:
        return game
    theirs, call = setup.settings.for_the_card_of(game.next_owner), None
    if theirs != setup.settings and not theirs.own_cards and (supply := setup.kit.supply(theirs)):
        made = [turn.call for turn in game.turns]
        call = Texto(deck=setup.kit.deal(supply, 2, (yield Get.DICE), made)).call
    owned: Texto = yield Record(Owned(game.next_owner, call))
    return owned


def can_open_to_all(setup: Setup) -> bool:
    """Only if the host could tell who answered. Among teams with no voice prints, a card stays its owner's."""
    seats = setup.seats
    have_voices = all(seats[player].voices or seats[player].uses_key for player in seats.people)
    is_known = not setup.hears or seats.microphones > 1 or len(seats.people) == 1 or have_voices
    return len(seats.taken) > 1 and is_known
