"""The words on the Picto Rush cards."""

from functools import cache

from voice_game.words.entries import Entry, read_entries
from voice_game.words.language import Language

COLOURS = ("orange", "blue", "green", "purple")  # in their order along the score track


@cache
def picto_cards(language: Language) -> dict[str, list[Entry]]:
    """Each colour's words, card by card."""
    return {colour: read_entries(language.folder / "picto" / f"{colour}.txt")[0] for colour in COLOURS}
