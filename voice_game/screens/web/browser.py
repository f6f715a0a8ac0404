"""Opening the page in the user's browser."""

import contextlib
import os
import subprocess
import sys
import threading

RETURN_TIME = 1.0  # seconds, for a page that is still open from the last game


def open_in_browser(url: str, watched: threading.Event) -> None:
    """Not where there is no desktop, since `webbrowser` would start a text browser that nobody sees."""
    has_desktop = sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
    if has_desktop or os.environ.get("BROWSER"):
        threading.Thread(target=_launch, args=(url, watched), daemon=True).start()


def _launch(url: str, watched: threading.Event) -> None:
    """From another process, so that the browser neither prints on the terminal nor ends with Ctrl-C."""
    if watched.wait(RETURN_TIME):
        return
    command, nowhere = [sys.executable, "-I", "-m", "webbrowser", "-t", url], subprocess.DEVNULL
    with contextlib.suppress(OSError):
        subprocess.run(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True, check=False)
