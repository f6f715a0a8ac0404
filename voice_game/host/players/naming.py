"""Making sure that a new player's name cannot be taken for anything else at this table."""

from rapidfuzz.distance import Levenshtein

from voice_game.host.dialogue.setup import Setup
from voice_game.words.folding import find_name, fold, key
from voice_game.words.language import Language
from voice_game.words.lexicon import Lexicon

LONGEST_NAME = 24  # characters
RESERVED = ("yes", "no", "me", "nobody", "pass", "start", "cancel")


def is_name(text: str) -> bool:
    return 0 < len(text) <= LONGEST_NAME and text.isprintable() and not set(text) & set(":,") and bool(fold(text))


def ways_to_say(lexicon: Lexicon, name: str) -> list[str]:
    """A name as it is written, and as the recogniser has it."""
    senses = lexicon.find(lexicon.language.tokens(name))
    return [name, *(sense.form.spoken for sense in senses if sense.category == "first_name" and sense.form.spoken)]


def sounds_alike(language: Language, one: str, other: str) -> bool:
    """Homophones, or one sound apart."""
    sounds = (language.sounds(key(spelt)) for spelt in language.spellings(language.tokens(one)))
    return any(Levenshtein.distance(each, language.sounds(fold(other))) <= 1 for each in sounds)


def clash(name: str, setup: Setup) -> str | None:
    """The phrase that says why a player cannot go by this name, if they cannot."""
    seats, language = setup.seats, setup.phrases.language
    if find_name(name, seats.every_name):
        return "name_taken"
    reserved = (setup.phrases.choices(*RESERVED), *setup.commands.tables)
    if any(choices.meaning(language.tokens(name)) for choices in reserved):
        return "name_alike"
    if (setup.hears or setup.speaks) and any(sounds_alike(language, name, seats.name(each)) for each in seats.players):
        return "name_alike"
    if setup.hears and not any(setup.can_hear(language.tokens(way)) for way in ways_to_say(setup.lexicon, name)):
        return "name_unheard"
    return None


def short_name(setup: Setup) -> str:
    return next(name for name in setup.phrases.short_names if not clash(name, setup))
