"""The one error that users see."""

from typing import Self


class Problem(Exception):
    """Something that the user can mend. Its message is one clear sentence, shown with no traceback."""


def from_newer_version(path: object) -> Problem:
    return Problem(f"{path} was written by a newer voice-game: upgrade to use it.")


class Complaint(str):
    """An English sentence about something that the game goes on without. A language words it again by its kind."""

    kind: str  # one of the [notices] in phrases.toml
    place: str

    def __new__(cls, sentence: object, kind: str, place: object = "") -> Self:
        complaint = super().__new__(cls, sentence)
        complaint.kind, complaint.place = kind, str(place)
        return complaint
