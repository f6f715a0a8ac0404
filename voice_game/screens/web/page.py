"""The page as the host knows it: a screen that keeps the present view, and never waits for a browser."""

from collections.abc import Callable

from voice_game.events import Event, Loudness
from voice_game.screens.view import View


class Page:
    """The loop replaces each value whole, so the server's thread reads them without a lock."""

    def __init__(self, changed: Callable[[], object]) -> None:
        self.view = View()
        self.loudness: int | None = None
        self._changed = changed

    def show(self, event: Event) -> None:
        if isinstance(event, Loudness):
            self.loudness = event.tenths
        else:
            self.view = self.view.after(event)
        self._changed()
