"""Serves the page on loopback, from a thread of its own. docs/screen.md lists the routes, messages and limits.

A page is sent the present view, never a backlog: one that falls behind skips what it missed.
"""

import asyncio
import contextlib
import json
import logging
import os
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from queue import Full, Queue

from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.typedefs import Handler

from voice_game.basics.errors import Problem
from voice_game.events import Event, FromScreen, Loudness
from voice_game.screens.view import View
from voice_game.screens.web.messages import LARGEST_MESSAGE, Allowance, decode
from voice_game.screens.web.wording import PageWording

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642
MOST_PAGES = 8
MOST_CONNECTIONS = 64
HEARTBEAT = 10.0  # seconds of quiet before a page is pinged; it then has half as long to answer
GRACE = 0.5  # seconds to wait for a page to acknowledge that it is being closed
RECONNECT_TIME = 1.0  # seconds for a tab left open by the last game to reconnect, before a new one is opened
STATIC = Path(__file__).with_name("static")
# Not from `mimetypes`: on Windows that reads the registry, which often lists JavaScript as plain text.
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}

logging.getLogger("aiohttp").addHandler(logging.NullHandler())  # a bad request must not print over the terminal


def _listen(port: int) -> socket.socket:
    """On any free port, if this one cannot be had."""
    with contextlib.suppress(OSError):
        return socket.create_server((LOOPBACK, port))
    try:
        return socket.create_server((LOOPBACK, 0))
    except OSError as error:
        raise Problem(f"Cannot serve the page on {LOOPBACK}: {error.strerror}.", "no_page") from error


class Page:
    """The screen that the game's thread writes to. Each value is replaced whole, so the server reads it unlocked."""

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


class _HangUp(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


class Server:
    def __init__(self, wording: PageWording, inbox: Queue[FromScreen], port: int) -> None:
        self._wording, self._inbox = wording, inbox
        self._files = {
            f"/{path.relative_to(STATIC).as_posix()}": (path.read_bytes(), TYPES[path.suffix])
            for path in STATIC.rglob("*")
            if path.suffix in TYPES
        }
        self._files["/"] = self._files.pop("/index.html")
        self._files["/words.json"] = json.dumps(wording.words()).encode(), "application/json"
        self._socket = _listen(port)
        self.port: int = self._socket.getsockname()[1]
        self.url = f"http://{LOOPBACK}:{self.port}/"
        self._hosts = {f"{name}:{self.port}".removesuffix(":80") for name in (LOOPBACK, "localhost")}
        self.page = Page(self._changed)
        self.watched = threading.Event()  # set once a page has connected
        self._loop = asyncio.new_event_loop()
        self._behind: set[asyncio.Event] = set()  # one for each open page, set when it has something new to be sent
        self._closing = asyncio.Event()

    @contextlib.contextmanager
    def serving(self) -> Iterator[None]:
        thread = threading.Thread(target=self._run, name="page", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._loop.call_soon_threadsafe(self._closing.set)
            thread.join(4 * GRACE)

    def open_in_browser(self) -> None:
        """Does nothing without a desktop, where `webbrowser` would start a text browser that nobody sees."""
        has_desktop = sys.platform in ("win32", "darwin") or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))
        if has_desktop or os.environ.get("BROWSER"):
            threading.Thread(target=self._launch_browser, daemon=True).start()

    def _launch_browser(self) -> None:
        """From another process, so that the browser neither prints on the terminal nor ends with Ctrl-C."""
        if self.watched.wait(RECONNECT_TIME):
            return
        command, nowhere = [sys.executable, "-I", "-m", "webbrowser", "-t", self.url], subprocess.DEVNULL
        with contextlib.suppress(OSError):
            subprocess.run(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True, check=False)

    def _run(self) -> None:
        with self._socket, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        app = web.Application(middlewares=[self._guard])
        app.add_routes([web.get("/socket", self._talk), *(web.get(path, self._file) for path in self._files)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=GRACE, keepalive_timeout=HEARTBEAT)
        await runner.setup()
        http = runner.server
        assert http
        listener = await self._loop.create_server(
            lambda: http() if len(http.connections) < MOST_CONNECTIONS else _HangUp(), sock=self._socket
        )
        await self._closing.wait()
        listener.close()
        self._wake()
        await runner.cleanup()

    def _changed(self) -> None:
        """Called from the game's thread."""
        if self._behind:
            with contextlib.suppress(RuntimeError):  # the server has closed
                self._loop.call_soon_threadsafe(self._wake)

    def _wake(self) -> None:
        for behind in self._behind:
            behind.set()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Checking Host stops DNS rebinding. Checking Origin stops other sites that are open in the same browser."""
        host, origin = request.headers.get("Host"), request.headers.get("Origin")
        needs_origin = origin is not None or request.path == "/socket"
        if host not in self._hosts or (needs_origin and origin != f"http://{host}"):
            return _refusal(403)
        return await handler(request)

    async def _file(self, request: web.Request) -> web.Response:
        body, kind = self._files[request.path]
        return web.Response(body=body, headers={**HEADERS, "Content-Type": kind})

    async def _talk(self, request: web.Request) -> web.StreamResponse:
        if len(self._behind) >= MOST_PAGES:
            return _refusal(503)
        link = web.WebSocketResponse(timeout=GRACE, heartbeat=HEARTBEAT, max_msg_size=LARGEST_MESSAGE, compress=False)
        self._behind.add(behind := asyncio.Event())
        with contextlib.ExitStack() as afterwards:
            afterwards.callback(self._behind.remove, behind)
            await link.prepare(request)
            self.watched.set()
            sending = asyncio.create_task(self._send(link, behind))
            afterwards.callback(sending.cancel)
            await self._receive(link)
        return link

    async def _send(self, link: web.WebSocketResponse, behind: asyncio.Event) -> None:
        shown, loudness = None, None
        with contextlib.suppress(ConnectionError):
            while True:
                behind.clear()
                is_last = self._closing.is_set()  # read before sending, so that the final view always goes out
                if shown != self.page.view:
                    shown = self.page.view
                    await link.send_json({"type": "view", **self._wording.view(shown)})
                if loudness != self.page.loudness:
                    loudness = self.page.loudness
                    await link.send_json({"type": "loudness", "tenths": loudness})
                if is_last:
                    await link.close(code=WSCloseCode.GOING_AWAY)
                    return
                await behind.wait()

    async def _receive(self, link: web.WebSocketResponse) -> None:
        allowance = Allowance()
        async for message in link:
            sent = decode(message.data) if message.type == WSMsgType.TEXT else None
            if sent is None or not allowance.spend():
                await link.close(code=WSCloseCode.POLICY_VIOLATION)
                return
            with contextlib.suppress(Full):
                self._inbox.put_nowait(sent)


def _refusal(status: int) -> web.Response:
    response = web.Response(status=status, headers=HEADERS)
    response.force_close()
    return response
