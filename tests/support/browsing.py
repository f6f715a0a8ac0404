"""A party's page in a real browser. The game stands still while a script uses the page, so nothing here is timed."""

import json
import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from sockets import PATIENCE, wait_until

from voice_game.events import Typing
from voice_game.screens.web.server import Server
from voice_game.screens.web.wording import PageWording

FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
WCAG = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
    "resultTypes": ["violations"],
}
# Width, height and text size. Laptop is last, and so the size that the game is played at.
SIZES = {
    "television": (1920, 1080, 16),
    "narrow": (320, 640, 16),
    "phone": (375, 667, 16),
    "phone-on-its-side": (844, 390, 16),
    "large-text": (1280, 1400, 32),
    "laptop": (1366, 700, 16),
}
AUDITED = ("narrow", "laptop")  # by axe: the smallest, and the board
# What has to be scrolled to, or has left the part of the board that is meant for it.
SPILLED = """() => {
    const outside = (part, frame) => {
        const [a, b] = [part.getBoundingClientRect(), frame.getBoundingClientRect()];
        return a.width && Math.max(b.left - a.left, a.right - b.right, b.top - a.top, a.bottom - b.bottom) > 12;
    };
    const parts = [...document.querySelectorAll("#scene :not(.menu *), .seat")];
    const spilled = parts.filter((part) => outside(part, part.closest("section"))).map((part) => part.outerHTML);
    const isCutOff = (part) => {
        const { left, top, right, bottom } = part.getBoundingClientRect();
        return Math.min(left, top, innerWidth - right, innerHeight - bottom) < -1;
    };
    const cutOff = [...document.querySelectorAll("button:not(.menu *), input, section, #timer")].some(isCutOff);
    const [captions, last] = [document.querySelector("#captions"), document.querySelector("#captions > :last-child")];
    if (last?.offsetHeight > captions.clientHeight) spilled.push(last.outerHTML);
    const { scrollWidth, scrollHeight } = document.documentElement;
    return cutOff || scrollWidth > innerWidth || scrollHeight > innerHeight ? ["the page", ...spilled] : spilled;
}"""
VIOLATIONS = """async (options) =>
    (await axe.run(options)).violations.flatMap((rule) => rule.nodes.map((node) => `${rule.id}: ${node.html}`))"""
# It counts what the page sends, keeps the view that it has drawn, and lets its clock follow the game's.
WATCHER = """
    Object.assign(window, { sent: 0, skipped: 0, drawn: null });
    const [now, send] = [performance.now.bind(performance), WebSocket.prototype.send];
    performance.now = () => now() + skipped;
    WebSocket.prototype.send = function (text) { sent += 1; send.call(this, text); };
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            this.addEventListener("message", ({ data }) => { if (data.includes('"type": "view"')) drawn = data; });
        }
    };
"""

expect.set_options(timeout=PATIENCE * 1000)


def chromium():
    return next(filter(None, map(shutil.which, ["chromium-headless-shell", "chromium", "chromium-browser"])), None)


def wording_for(party):
    return PageWording(party.room.phrases, host_speaks=bool(party.synthesiser))


@contextmanager
def served(party, port=0):
    server = Server(wording_for(party), party.room.inbox, port)
    party.room.screens.insert(0, server.page)  # before the script, which looks at it
    party.room.has_page = True
    with server.serving():
        yield server


class Tab:
    def __init__(self, page, party, server):
        self.page, self.server, self._inbox = page, server, party.room.inbox
        self._wording = wording_for(party)
        self.received, self.requested, self.errors = [], [], []
        self.devtools = page.context.new_cdp_session(page)
        page.set_default_timeout(PATIENCE * 1000)
        page.on("websocket", lambda socket: socket.on("framereceived", lambda text: self.received.append(text)))
        page.on("request", lambda request: self.requested.append(request.url))
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self._resize(*SIZES["laptop"])
        page.add_init_script(WATCHER)
        page.goto(server.url)

    def _resize(self, width, height, text):
        self.page.set_viewport_size({"width": width, "height": height})
        self.devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text}})

    def catch_up(self):
        """Players go by what the page shows, so they wait until it shows the present."""
        view = json.dumps({"type": "view", **self._wording.view(self.server.page.view)})
        wait_until(lambda: self.page.evaluate("drawn") == view)

    @contextmanager
    def sending(self):
        """Waits for the press or the line to reach the host."""

        def count():
            return sum(not isinstance(sent, Typing) for sent in list(self._inbox.queue))

        self.catch_up()
        before = count()
        yield
        wait_until(lambda: count() > before)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, name):
        with self.sending():
            self.button(name).click()

    def press(self, key):
        with self.sending():
            self.page.keyboard.press(str(key))

    def type(self, text):
        with self.sending():
            self.page.keyboard.type(text)
            self.page.keyboard.press("Enter")

    def tab_to(self, name):
        """By the Tab key alone."""
        target = self.button(name).or_(self.page.locator(f"summary:text-is('{name}')"))
        expect(target).to_be_enabled()
        for _ in range(150):
            if target.evaluate("part => part === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        raise AssertionError(f"Tab never reaches {name}")

    def shows(self, text, region="#scene"):
        expect(self.page.locator(region)).to_contain_text(text)

    def audit(self, state, scene):
        """No violation and nothing spilled, at any size. With PAGE_SHOTS set to a folder, it keeps screenshots."""
        expect(self.page.locator("body")).to_have_attribute("data-scene", scene)
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        for size, measures in SIZES.items():
            self._resize(*measures)
            assert self.page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") >= measures[2]
            if folder := os.environ.get("PAGE_SHOTS"):
                self.page.screenshot(path=Path(folder) / f"{size}-{state}.png")
            assert not (found := self.page.evaluate(SPILLED)), f"{state} at {size}: {found}"
            if size in AUDITED:
                assert not (found := self.page.evaluate(VIOLATIONS, WCAG)), f"{state} at {size}: {found}"
