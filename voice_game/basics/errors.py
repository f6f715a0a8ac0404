"""What users are told when something goes wrong: a Problem stops a command, and a Complaint does not."""

from dataclasses import dataclass


class Problem(Exception):
    """Something that the user can mend. Its message is one clear sentence, shown with no traceback."""


def from_newer_version(path: object) -> Problem:
    return Problem(f"{path} was written by a newer voice-game: upgrade to use it.")


@dataclass(frozen=True)
class Complaint:
    """Something that the game goes on without. `Phrases.notice` puts it in the table's language."""

    reason: Exception | str  # in English
    kind: str  # one of the [notices] in phrases.toml
    place: object = ""  # the file or folder concerned

    def __str__(self) -> str:
        return str(self.reason)
