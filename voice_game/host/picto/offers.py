"""What the host offers before a table's first Picto Rush of the evening."""

from voice_game.host.dialogue.options import take_need, take_option
from voice_game.host.dialogue.questions import accepts, offer
from voice_game.host.dialogue.requests import Listen, Talk, say
from voice_game.host.dialogue.setup import Setup
from voice_game.referee.choices import Meaning

FOR_WHOM = Listen(("named", "me", "all_of_us"), by_key=Meaning("me"), offers=lambda reply: reply.name != "me")


def make_offers(setup: Setup) -> Talk[None]:
    settings = setup.settings
    if settings.numbered and len(setup.seats.people) > 1:
        reply = yield from offer(say("offer_memory_for"), setup, FOR_WHOM)
        if reply and reply.meaning.name != "all_of_us":
            yield from take_need(Meaning("memory_for", reply.meaning.detail or reply.player or ""))
    is_by_the_book = settings.classic and settings.repeats == "challenged" and not settings.own_list
    if is_by_the_book and not settings.own_picto_cards and (yield from accepts(say("offer_box"), setup)):
        yield from take_option(Meaning("own_cards"))
