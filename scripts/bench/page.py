"""How far the page is from the sound, and whether a reading stays exact with the page open.

python scripts/bench/page.py

Real games run in a virtual room, with the page in headless Chromium. The loudspeaker's tape and the page's changes are
stamped by the same wall clock. A positive figure means that the page was late.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright
from playwright.sync_api import Error as PageError
from virtual_room import SPEAKER_RATE, VirtualRoom, virtual_room

from voice_game.audio.clock import Samples

WORD, WORDS, CALLS = "table", 20, 12
AUDIBLE = 0.01
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# Notes each change of scene, and when the frame that has it was laid out and handed over to be drawn.
WATCHER = """
window.changes = [];
addEventListener("DOMContentLoaded", () => new MutationObserver(() => {
    const change = {scene: document.body.dataset.scene, arrived: Date.now() / 1000};
    change.picture = document.querySelector("#scene img")?.src ?? "";
    requestAnimationFrame(() => setTimeout(() => changes.push({...change, drawn: Date.now() / 1000})));
}).observe(document.getElementById("scene"), {childList: true}));
"""


class Tape(NamedTuple):
    sound: Samples
    began: float  # on the wall clock

    def loud(self, start: float, end: float) -> np.ndarray:
        """The times of the audible samples between two others."""
        first, last = (round((moment - self.began) * SPEAKER_RATE) for moment in (start, end))
        return self.began + (first + np.flatnonzero(np.abs(self.sound[first:last]) > AUDIBLE)) / SPEAKER_RATE


@contextmanager
def stamped_tape(room: VirtualRoom) -> Iterator[list[Tape]]:
    """The tape began when its most punctual piece says that it did."""
    command = ["parec", "-d", "speaker.monitor", "--format=float32le", "--channels=1", f"--rate={SPEAKER_RATE}"]
    raw, beginnings, tapes = bytearray(), list[float](), list[Tape]()
    with subprocess.Popen([*command, "--latency-msec=10"], stdout=subprocess.PIPE, env=room.environment) as tap:

        def collect() -> None:
            while tap.stdout and (piece := os.read(tap.stdout.fileno(), 2**16)):
                raw.extend(piece)
                beginnings.append(time.time() - len(raw) / 4 / SPEAKER_RATE)

        collector = threading.Thread(target=collect)
        collector.start()
        try:
            yield tapes
        finally:
            tap.terminate()
            collector.join()
    tapes.append(Tape(np.frombuffer(raw, "<f4", len(raw) // 4), float(np.percentile(beginnings, 10))))


@contextmanager
def game(browser: Browser, room: VirtualRoom, *arguments: str) -> Iterator[Page]:
    command = [sys.executable, "-m", "voice_game", *arguments, "--lang=en", "--players=Ana", "--quick", "--port=0"]
    with tempfile.TemporaryDirectory() as home:
        env = {**room.environment, "VOICE_GAME_HOME": home, "BROWSER": "true"}
        with (
            subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, env=env) as host,
            browser.new_context(viewport={"width": 1920, "height": 1080}) as context,
        ):
            try:
                page = context.new_page()
                page.set_default_timeout(60_000)
                page.add_init_script(WATCHER)
                page.goto(next(line for line in host.stdout or () if "http://" in line).split()[-1])
                yield page
            except PageError as error:
                host.terminate()
                raise SystemExit(f"{error}\nThe game so far:\n{host.communicate()[0]}") from None
            finally:
                host.terminate()


def report(name: str, changes: list[Any], sounds: list[float]) -> None:
    cells = []
    for moment in ("arrived", "drawn"):
        late = 1000 * (np.array([change[moment] for change in changes]) - sounds)
        cells.append(f"{np.median(late):+.0f} ({late.min():+.0f} to {late.max():+.0f})")
    print(f"| {name} | {len(changes)} | {' | '.join(cells)} |", flush=True)


def reading(browser: Browser, room: VirtualRoom) -> str:
    with tempfile.TemporaryDirectory() as folder, stamped_tape(room) as tapes:
        (words := Path(folder) / "list.txt").write_text(f"{WORD}\n" * WORDS)
        with game(browser, room, "picto", f"--file={words}", "--no-markers") as page:
            ready = page.get_by_role("button", name="Ready", exact=True)
            question = page.locator("[data-scene=question]")
            while not question.count():  # after a dropout the host asks again
                ready.click()
                page.wait_for_timeout(1000 * (WORDS + 5))  # asking the page anything meanwhile would slow it
                ready.or_(question).wait_for()
            words_shown = [change for change in page.evaluate("changes") if change["scene"] == "word"]
    changes, dropouts = words_shown[-WORDS:], (len(words_shown) - 1) // WORDS
    onsets = [tapes[0].loud(change["arrived"] - 0.3, change["arrived"] + 0.5)[0] for change in changes]
    report("Picto Rush word, from its onset", changes, onsets)
    error = 1000 * np.abs(np.array(onsets) - onsets[0] - np.arange(len(onsets))).max()
    return f"Reading: {dropouts} lists lost to a dropout, worst onset error {error:.2f} ms"


def calls(browser: Browser, room: VirtualRoom) -> None:
    """Nobody answers, so the host pauses after every second card."""
    with stamped_tape(room) as tapes, game(browser, room, "texto", "--patience=0.05", "--seed=1") as page:
        for _ in range(CALLS // 2):
            page.wait_for_selector("[data-scene=card]")
            page.wait_for_selector("#replies button")
            page.wait_for_timeout(1000)
            page.get_by_role("button", name="Continue").click()
        changes = page.evaluate("changes")
    cards = [change for change in changes if change["scene"] == "card"]
    ends = [tapes[0].loud(card["arrived"] - 1, card["arrived"] + 0.7)[-1] for card in cards]
    report("Texto card, from the end of its letter", cards, ends)
    pauses = [change for change in changes if change["picture"].endswith("pause.svg")]
    onsets = [tapes[0].loud(pause["arrived"] - 0.3, pause["arrived"] + 1)[0] for pause in pauses]
    report("Caption, from its line's onset", pauses, onsets)


def main() -> None:
    print("| Median (range), ms | n | Reached the page | Drawn |\n|---|---|---|---|")
    with sync_playwright() as playwright, virtual_room() as room:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("chromium-headless-shell"), args=FLAGS
        )
        cadence = reading(browser, room)
        calls(browser, room)
        browser.close()
    print(f"\n{cadence}. Load average {os.getloadavg()[0]:.1f}.")


if __name__ == "__main__":
    main()
