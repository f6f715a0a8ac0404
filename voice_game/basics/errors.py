"""What users are told when something goes wrong: a Problem stops a command, and a Complaint does not."""

from dataclasses import dataclass


class Problem(Exception):
    """Something that the user can mend. Its message is one clear sentence, shown with no traceback."""

    def __init__(self, sentence: object, kind: str = "", **facts: object) -> None:
        """The sentence is English. With a `kind` from [notices] in phrases.toml, other languages word its `facts`."""
        super().__init__(sentence)
        self.kind, self.facts = kind, facts


class WrongFlag(Problem):
    """It has an exit status of its own."""


def from_newer_version(path: object) -> Problem:
    return Problem(f"{path} was written by a newer voice-game: upgrade to use it.", "newer", place=path)


def cannot_read(path: object, error: OSError) -> Problem:
    return Problem(f"Cannot read {path}: {error.strerror}.", "cannot_read", place=path)


def unusable_model(path: object) -> Problem:
    return Problem(f"{path} is not a usable model: delete it, then run `voice-game models`.")


def no_scratch_space(error: OSError) -> Problem:
    sentence = f"Cannot write a temporary file ({error.strerror}): make some room on the disk."
    return Problem(sentence, "no_scratch_space")


@dataclass(frozen=True)
class Complaint:
    """Something that the game goes on without. `Phrases.notice` puts it in the table's language."""

    reason: Exception | str  # in English
    kind: str  # one of the [notices] in phrases.toml, unless the reason is a Problem that has its own
    place: object = ""  # the file or folder concerned

    def __str__(self) -> str:
        return str(self.reason)
