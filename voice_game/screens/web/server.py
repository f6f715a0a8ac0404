"""Serves the page on loopback, from a thread of its own. docs/screen.md lists the routes, messages and limits.

A page is sent the present view, never a backlog: one that falls behind skips what it missed.
"""

import asyncio
import contextlib
import json
import logging
import socket
import threading
from collections.abc import Iterator
from importlib import resources
from pathlib import Path
from queue import Full, Queue

from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.typedefs import Handler

from voice_game.basics.errors import Problem
from voice_game.events import FromScreen
from voice_game.screens.web.messages import LARGEST_MESSAGE, Allowance, decode
from voice_game.screens.web.page import Page
from voice_game.screens.web.wording import PageWording

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642
MOST_PAGES = 8
MOST_CONNECTIONS = 64
HEARTBEAT = 10.0  # seconds; a page has half as long again to answer
PARTING = 0.5  # seconds that any page is waited for, when it is closed
STATIC = Path(str(resources.files(__package__))) / "static"
# Not from `mimetypes`, which on Windows believes a registry that often calls JavaScript plain text.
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
        raise Problem(f"Cannot serve the page on {LOOPBACK}: {error.strerror}.") from error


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
        self._behind: set[asyncio.Event] = set()  # one for each page
        self._closing = asyncio.Event()

    @contextlib.contextmanager
    def serving(self) -> Iterator[None]:
        thread = threading.Thread(target=self._run, name="page", daemon=True)
        thread.start()
        try:
            yield
        finally:
            self._loop.call_soon_threadsafe(self._closing.set)
            thread.join(4 * PARTING)

    def _run(self) -> None:
        with self._socket, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        app = web.Application(middlewares=[self._guard])
        app.add_routes([web.get("/socket", self._talk), *(web.get(path, self._file) for path in self._files)])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=PARTING, keepalive_timeout=HEARTBEAT)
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
        """Host stops a site whose name was pointed at loopback; Origin stops any other site in the same browser."""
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
        page = web.WebSocketResponse(timeout=PARTING, heartbeat=HEARTBEAT, max_msg_size=LARGEST_MESSAGE, compress=False)
        self._behind.add(behind := asyncio.Event())
        try:
            await page.prepare(request)
            self.watched.set()
            sending = asyncio.create_task(self._send(page, behind))
            try:
                await self._receive(page)
            finally:
                sending.cancel()
        finally:
            self._behind.remove(behind)
        return page

    async def _send(self, page: web.WebSocketResponse, behind: asyncio.Event) -> None:
        shown, loudness = None, None
        with contextlib.suppress(ConnectionError):
            while True:
                behind.clear()
                last = self._closing.is_set()
                if shown != self.page.view:
                    shown = self.page.view
                    await page.send_json({"type": "view", **self._wording.view(shown)})
                if loudness != self.page.loudness:
                    loudness = self.page.loudness
                    await page.send_json({"type": "loudness", "tenths": loudness})
                if last:
                    await page.close(code=WSCloseCode.GOING_AWAY)
                    return
                await behind.wait()

    async def _receive(self, page: web.WebSocketResponse) -> None:
        allowance = Allowance()
        async for message in page:
            sent = decode(message.data) if message.type == WSMsgType.TEXT else None
            if sent is None or not allowance.spend():
                await page.close(code=WSCloseCode.POLICY_VIOLATION)
                return
            with contextlib.suppress(Full):
                self._inbox.put_nowait(sent)


def _refusal(status: int) -> web.Response:
    response = web.Response(status=status, headers=HEADERS)
    response.force_close()
    return response
