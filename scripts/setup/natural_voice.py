"""Asking once whether to install the natural voice. Only the standard library is used here."""

from __future__ import annotations

import json
import sys

from setup.environment import CHECKOUT
from setup.sentences import agrees, language

CHOICE = CHECKOUT / ".natural-voice.json"
GAME_COMMANDS = ("play", "texto", "picto", "resume")


def is_wanted(arguments: list[str]) -> bool:
    """With nobody at a terminal it asks nothing, and remembers nothing."""
    if any(argument.startswith("--voice") for argument in arguments):
        return "--voice=natural" in "=".join(arguments)
    if not (_is_a_game(arguments) and _language_has_one()):
        return False
    try:
        return bool(json.loads(CHOICE.read_text("utf-8"))["wanted"])
    except (OSError, ValueError, KeyError, TypeError):
        if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
            return False
    remember(wanted := agrees("natural_voice"))
    return wanted


def remember(wanted: bool) -> None:
    CHOICE.write_text(json.dumps({"version": 1, "wanted": wanted}), "utf-8")


def _is_a_game(arguments: list[str]) -> bool:
    command = arguments[0] if arguments and not arguments[0].startswith("-") else "play"
    return command in GAME_COMMANDS and not {"-h", "--help", "--version"} & set(arguments)


def _language_has_one() -> bool:
    code = language() if (CHECKOUT / "lexicons" / language()).is_dir() else "en"
    return f"[speech-{code}]" in (CHECKOUT / "models" / "manifest.toml").read_text("utf-8")
