"""Telling the host a word that it does not know: by saying it, typing it or spelling it."""

from contextlib import suppress

from voice_game.events import Heard
from voice_game.host.dialogue.questions import CANCEL, YES, choose, confirm, never
from voice_game.host.dialogue.requests import AddWord, Cancelled, Get, Listen, Talk, remark, say
from voice_game.host.dialogue.setup import Setup
from voice_game.referee.choices import Choices, Meaning
from voice_game.words.entries import parse_line
from voice_game.words.folding import fold

DONE_SPELLING = 2  # seconds of silence
MOST_LETTERS = 30
LONGEST_CATEGORY = 30  # characters
ANY_WORDS = Listen(
    ("done", "yes", "no", "cancel"), also="words", keys="text", offers=lambda reply: reply.name == "done"
)


def add_words() -> Talk[None]:
    setup: Setup = yield Get.SETUP
    if not (category := (yield from _ask_for_category(setup))):
        yield remark("cancelled")
        return
    question, listen = say("which_word"), ANY_WORDS.but(expects="a_new_word")
    while (reply := (yield from choose(question, listen))) and (reply.detail or reply == YES):
        if reply == YES:
            question = say("which_word")
            continue
        words = reply.detail.split(",") if reply.name == "written" else [(yield from _checked(reply.detail, setup))]
        words = [" ".join(word.split()) for word in words if fold(word)]
        if not all(_can_be_added(word, setup) for word in words):
            yield remark("cannot_add")
        elif words:
            yield from (AddWord(category, word) for word in words)
            yield remark("words_added", category=setup.phrases.category(category), words=setup.phrases.listed(words))
        question = say("another_word")


def _ask_for_category(setup: Setup) -> Talk[str | None]:
    phrases = setup.phrases
    known = {Meaning("category", category): phrases.category_names(category) for category in setup.lexicon.entries}
    choices = Choices(phrases.language, known) | phrases.choices("cancel", "no")
    listen = ANY_WORDS.but(replies=choices, offers=lambda reply: reply.name != "no", expects="a_category")
    while (reply := (yield from choose(say("which_category"), listen))) and reply.detail:
        if same := choices.meaning(phrases.language.tokens(reply.detail)) if reply.name != "category" else reply:
            return same.detail or None
        if len(reply.detail) > LONGEST_CATEGORY or not _can_be_added(reply.detail, setup):
            yield remark("cannot_add")
        elif (yield from confirm(say("really_new_category", category=reply.detail))):
            return reply.detail
    return None


def _checked(heard: str, setup: Setup) -> Talk[str]:
    """The word as it was heard, or as it is then spelt. Empty if the table agrees to neither."""
    if not _can_be_added(heard, setup) or (yield from confirm(say("really_add", word=heard))):
        return heard
    with suppress(Cancelled):
        spelt = yield from spell(setup)
        if spelt and (yield from confirm(say("really_add", word=setup.phrases.decent(spelt)))):
            return spelt
    return ""


def _can_be_added(word: str, setup: Setup) -> bool:
    """A player's text stays text, so it may hold nothing that a word file would take for more."""
    try:
        entry = parse_line(word)
    except ValueError:
        return False
    return bool(entry and entry.name == word == setup.phrases.decent(word))


def spell(setup: Setup) -> Talk[str | None]:
    """Letter by letter, or all at once. Letters are easily misheard, so the word is said back before it is used."""
    listen, spelt = Listen(("no", "cancel"), also="letters", keys="text", offers=never, expects="letters"), ""
    yield say("spell_it").but(then=listen)
    while len(spelt) < MOST_LETTERS and (reply := (yield listen)):
        if reply.meaning == CANCEL:
            raise Cancelled
        if reply.meaning.name != "letters":
            return reply.meaning.detail or None
        spelt, listen = spelt + reply.meaning.detail, listen.but(seconds=DONE_SPELLING, exact=True)
        yield Heard(setup.phrases.decent(spelt))
    return spelt.lower() if len(spelt) > 1 else None
