"""Ends the process when a sound driver hangs, since no exception can interrupt a call that is stuck inside one."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def time_limit(seconds: float, last_words: str) -> Iterator[None]:
    def give_up() -> None:
        try:
            print(last_words, flush=True)
        finally:
            os._exit(1)  # an orderly exit would wait for the same driver

    timer = threading.Timer(seconds, give_up)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
