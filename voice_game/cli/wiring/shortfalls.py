"""Starting with parts missing."""

from collections.abc import Callable
from typing import TypeVar

from voice_game.basics.errors import Complaint, Problem
from voice_game.basics.models import manifest

T = TypeVar("T")


class Shortfalls:
    """What is missing: a phrase for the host to say, and a notice of how to mend it."""

    def __init__(self) -> None:
        self.warnings: list[str] = []
        self.notices: list[str] = []

    def note(self, warning: str | None, notice: str) -> None:
        self.warnings += [warning] if warning else []
        self.notices.append(notice)

    def attempt(self, opener: Callable[[], T], kind: str, place: object = "", warning: str | None = None) -> T | None:
        try:
            return opener()
        except Problem as problem:
            self.note(warning, Complaint(problem, kind, place))
            return None

    def attempt_model(self, opener: Callable[[], T], role: str, warning: str | None = None) -> T | None:
        return self.attempt(opener, "model", manifest()[role].path if role in manifest() else role, warning)
