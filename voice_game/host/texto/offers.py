"""What the host offers before a table's first Texto of the evening."""

from voice_game.host.dialogue.options import take_option
from voice_game.host.dialogue.questions import accepts
from voice_game.host.dialogue.requests import ReadList, Talk, remark, say
from voice_game.host.dialogue.setup import Setup
from voice_game.referee.choices import Meaning
from voice_game.words.lexicon import CATEGORIES

WORTH_READING = range(4, 61)  # words in a list
PACES = (2.0, 5.0)  # seconds a word: the second is for a list with a long one


def make_offers(setup: Setup) -> Talk[None]:
    settings = setup.settings
    if settings.young and len(setup.seats.people) > 1 and not settings.turns:
        if (yield from accepts(say("offer_turns"), setup)):
            yield from take_option(Meaning("turns"))
    elif settings.repeats == "challenged" and not settings.own_cards and (yield from accepts(say("offer_box"), setup)):
        yield from take_option(Meaning("own_cards"))
    for category in settings.categories:
        if category not in CATEGORIES and (setup.speaks or setup.shows_lists):
            yield from _offer_to_read(category, setup)


def _offer_to_read(category: str, setup: Setup) -> Talk[None]:
    entries = [entry for entry in setup.lexicon.entries.get(category, ()) if not entry.rude]
    question = say("offer_to_read", category=setup.phrases.category(category))
    if len(entries) not in WORTH_READING or not (yield from accepts(question, setup)):
        return
    own_forms = setup.lexicon.own_spoken_forms  # a shipped word's spoken form is for the recogniser alone
    words = tuple(str(entry.forms[0]._replace(spoken=own_forms.get(entry.name, ""))) for entry in entries)
    for pace in PACES:
        if (yield ReadList(words, pace, numbered=False, own=True)) != "unreadable":
            return
    yield remark("list_unreadable")
