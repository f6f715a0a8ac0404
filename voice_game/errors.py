"""The one error that users see."""


class Problem(Exception):
    """Something that the user can mend. Its message is one clear sentence, shown with no traceback."""
