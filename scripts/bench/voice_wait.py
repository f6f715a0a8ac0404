"""How long a Texto game waits for the host's voice to make its lines. It plays share.py's game, in real time.

python scripts/bench/voice_wait.py [PIPER_MODEL]
"""

import argparse
import threading
import time
from collections import defaultdict
from pathlib import Path

import numpy as np
from share import PLAYERS, Table

from voice_game.audio.clock import BLOCK, RATE, Samples
from voice_game.events import Event, Line
from voice_game.host.evening import Evening
from voice_game.host.loop.driver import Driver
from voice_game.speaking.synthesiser import Synthesiser

KINDS = {"calling": "a call", "won": "a ruling", "won_more": "a ruling"}


class TimedVoice(Synthesiser):
    """It adds up how long the game waits for it."""

    def __init__(self, piper_model: Path | None) -> None:
        super().__init__(["en-us"], piper_model)
        self.waited = 0.0

    def clip(self, text: str, speed: float = 1.0, variant: str = "") -> Samples:
        began = time.perf_counter()
        clip = super().clip(text, speed, variant)
        if threading.current_thread() is threading.main_thread():  # the others are making lines ahead
            self.waited += time.perf_counter() - began
        return clip


class TableInRealTime(Table):
    def __init__(self, piper_model: Path | None) -> None:
        super().__init__(thinking=4.3, seed=0)
        self.keeper.room.synthesiser = self.hosts_voice = TimedVoice(piper_model)
        self.hosts_voice.warm_up()
        self.waits: dict[str, list[float]] = defaultdict(list)

    def read(self) -> Samples:
        if self.began:
            time.sleep(BLOCK / RATE)
        return super().read()

    def show(self, event: Event) -> None:
        super().show(event)
        if isinstance(event, Line):
            if self.began:
                self.waits[KINDS.get(event.phrase, "any other line")].append(self.hosts_voice.waited)
            self.hosts_voice.waited = 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("piper_model", type=Path, nargs="?", help="without it, the system's voice is used")
    table = TableInRealTime(parser.parse_args().piper_model)
    Driver(table.keeper).host(Evening("texto", list(PLAYERS), one_game=True).talk())
    for kind, waits in table.waits.items():
        print(f"{kind} [{len(waits)}]: median {1000 * np.median(waits):.0f} ms, worst {1000 * max(waits):.0f} ms")


if __name__ == "__main__":
    main()
