"""Opening the page in the user's browser."""

import contextlib
import os
import subprocess
import sys
import threading

RECONNECT_TIME = 1.0  # seconds for a tab left open by the last game to reconnect, before a new one is opened


def open_in_browser(url: str, watched: threading.Event) -> None:
    """Does nothing without a desktop, where `webbrowser` would start a text browser that nobody sees."""
    has_desktop = sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    if has_desktop or os.environ.get("BROWSER"):
        threading.Thread(target=_launch, args=(url, watched), daemon=True).start()


def _launch(url: str, watched: threading.Event) -> None:
    """From another process, so that the browser neither prints on the terminal nor ends with Ctrl-C."""
    if watched.wait(RECONNECT_TIME):
        return
    command, nowhere = [sys.executable, "-I", "-m", "webbrowser", "-t", url], subprocess.DEVNULL
    with contextlib.suppress(OSError):
        subprocess.run(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True, check=False)
