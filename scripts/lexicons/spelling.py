"""The game's folding, with the one English rule that the builder needs."""

import re

from voice_game.words import folding

WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")


def tokens(text: str) -> folding.Tokens:
    return folding.tokens(text.replace("&", " and "))


def key(text: str) -> str:
    return folding.key(tokens(text))
