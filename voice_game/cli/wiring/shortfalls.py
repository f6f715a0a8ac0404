"""A game starts even when a model or a device is missing. This collects what to tell the players about it."""

from collections.abc import Callable
from typing import TypeVar

from voice_game.basics.errors import Complaint, Problem
from voice_game.basics.models import manifest

T = TypeVar("T")


class Shortfalls:
    def __init__(self) -> None:
        self.warnings: list[str] = []  # the names of phrases for the host to say
        self.notices: list[Complaint | Problem | str] = []  # how to mend each thing, for the screen

    def note(self, notice: Complaint | Problem | str, warning: str | None = None) -> None:
        self.notices.append(notice)
        if warning:
            self.warnings.append(warning)

    def attempt(self, opener: Callable[[], T], kind: str, place: object = "", warning: str | None = None) -> T | None:
        """What `opener` returns. If it fails, None, and a Complaint of this `kind` is noted."""
        try:
            return opener()
        except Problem as problem:
            self.note(Complaint(problem, kind, place), warning)
            return None

    def attempt_model(self, opener: Callable[[], T], role: str, warning: str | None = None) -> T | None:
        return self.attempt(opener, "model", manifest()[role].path if role in manifest() else role, warning)
