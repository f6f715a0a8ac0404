"""The game's folding, with the one English rule that the builder needs."""

from voice_game.words import folding


def tokens(text: str) -> folding.Tokens:
    return folding.tokens(text.replace("&", " and "))


def key(text: str) -> str:
    return folding.key(tokens(text))
