"""The page's server: whom it talks to, its limits, and the commands that start it."""

import asyncio
import json
import re
import socket
import string
import subprocess
import sys
import tomllib
from contextlib import AsyncExitStack
from queue import Queue
from types import SimpleNamespace

import aiohttp
import pytest
from sockets import PATIENCE, finish, linked, view_where, wait_until
from virtual_room import without_sound

from voice_game.basics.files import shipped
from voice_game.events import Cleared, Line, ListWord, Loudness, Press, Typed, Typing
from voice_game.host.dialogue.options import SWITCHES
from voice_game.host.dialogue.phrases import Phrases
from voice_game.screens.view import View
from voice_game.screens.web import server as web_server
from voice_game.screens.web.messages import LARGEST_MESSAGE, LONGEST_BURST
from voice_game.screens.web.server import LOOPBACK, MOST_PAGES, STATIC, Server
from voice_game.screens.web.wording import PageWording
from voice_game.words.language import load_language

CLOSED = (aiohttp.WSMsgType.CLOSE, aiohttp.WSMsgType.CLOSED, aiohttp.WSMsgType.ERROR)


def new_server(inbox, port=0):
    return Server(PageWording(Phrases(load_language("en")), host_speaks=False), inbox, port)


@pytest.fixture
def inbox():
    return Queue(8)


@pytest.fixture
def server(inbox):
    server = new_server(inbox)
    with server.serving():
        yield server


def get(server, path="", **headers):
    async def fetch():
        async with aiohttp.ClientSession() as session, session.get(server.url + path, headers=headers) as response:
            return response

    return finish(fetch())


def test_files_come_with_a_policy_that_allows_nothing_from_elsewhere(server):
    assert "default-src 'none'" in get(server).headers["Content-Security-Policy"]
    assert get(server, "main.js").content_type == "text/javascript"
    assert get(server, Host=f"localhost:{server.port}").status == 200
    assert [get(server, path).status for path in ("server.py", "%2e%2e/server.py", "pictures/")] == [404] * 3


def test_another_host_or_origin_gets_nothing(server):
    assert get(server, Host=f"example.test:{server.port}").status == 403
    assert get(server, "words.json", Origin="http://example.test").status == 403


@pytest.mark.parametrize("origin", [None, "null", "http://example.test", f"http://{LOOPBACK}:1"])
def test_another_site_can_neither_watch_nor_play(server, origin):
    async def link():
        async with linked(server.url, origin=origin):
            pass

    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        finish(link())


def test_presses_and_lines_reach_the_inbox_as_plain_text(server, inbox):
    async def play():
        async with linked(server.url) as page:
            await page.send_json({"type": "press", "key": 2})
            await page.send_json({"type": "typed", "text": " sea\x1botter\n", "key": 1})
            await page.send_json({"type": "typing"})
            await page.send_json({"type": "typed", "text": "é", "key": None, "prompt": 7, "doubtful": "é"})

    finish(play())
    expected = [Press(2), Typed("sea otter", 1), Typing(), Typed("é", prompt=7, doubtful="é")]
    assert [inbox.get(timeout=PATIENCE) for _ in expected] == expected


@pytest.mark.parametrize(
    "message",
    [
        "not JSON",
        "[]",
        '{"type": "press", "key": 9}',
        '{"type": "press", "key": 1, "frame": 0}',
        '{"type": "typed", "text": "a", "piped": true}',
        '{"type": "typed", "text": "\\ud800"}',
        json.dumps({"type": "typed", "text": "a" * 101}),
        '{"type": "typing"}' + " " * LARGEST_MESSAGE,
        b'{"type": "typing"}',
    ],
    ids=lambda message: repr(message[:45]),
)
def test_a_bad_message_closes_that_page_only(server, inbox, message):
    async def play():
        async with linked(server.url) as good, linked(server.url) as bad:
            await bad.receive()
            await (bad.send_bytes if isinstance(message, bytes) else bad.send_str)(message)
            assert (await bad.receive()).type in CLOSED
            await good.send_json({"type": "press", "key": 1})

    finish(play())
    assert inbox.get(timeout=PATIENCE) == Press(1)


def test_a_page_that_sends_too_fast_is_closed_and_a_full_inbox_stops_nothing(server, inbox, monkeypatch):
    monkeypatch.setattr("voice_game.screens.web.messages.time", SimpleNamespace(monotonic=lambda: 0))

    async def flood():
        async with linked(server.url) as page:
            await page.receive()
            for _ in range(LONGEST_BURST + 1):
                await page.send_json({"type": "press", "key": 1})
            return (await page.receive()).data

    assert finish(flood()) == aiohttp.WSCloseCode.POLICY_VIOLATION
    assert inbox.full()


def test_one_page_too_many_is_refused(server):
    async def crowd():
        async with AsyncExitStack() as stack:
            for _ in range(MOST_PAGES):
                await stack.enter_async_context(linked(server.url))
            with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
                await stack.enter_async_context(linked(server.url))

    finish(crowd())


def test_one_connection_too_many_is_hung_up_on(server, monkeypatch):
    monkeypatch.setattr(web_server, "MOST_CONNECTIONS", 1)

    async def crowd():
        async with linked(server.url):
            reader, writer = await asyncio.open_connection(LOOPBACK, server.port)
            assert await reader.read() == b""
            writer.close()

    finish(crowd())


def test_a_page_that_never_reads_holds_up_nobody(server):
    address = f"{LOOPBACK}:{server.port}"
    upgrade = (
        f"GET /socket HTTP/1.1\r\nHost: {address}\r\nOrigin: http://{address}\r\nConnection: Upgrade\r\n"
        f"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {'A' * 22}==\r\n\r\n"
    )

    async def watch():
        async with linked(server.url) as page:
            for count in range(40):  # far more than a socket's buffers hold
                server.page.show(Line("help", text := f"{count} {'x' * 100_000}"))
                await view_where(page, lambda view, text=text: text in [each["text"] for each in view["captions"]])

    with socket.create_connection((LOOPBACK, server.port)) as dead:
        dead.sendall(upgrade.encode())
        wait_until(server.watched.is_set)
        finish(watch())


def test_a_page_that_comes_late_gets_no_secret_that_has_passed(server):
    for event in (ListWord(1, "umbrella"), Line("was_it_right", "banana", secret=True), Cleared(), ListWord(2, "kite")):
        server.page.show(event)

    async def first_message():
        async with linked(server.url) as page:
            return await page.receive_str()

    assert re.findall("umbrella|banana|kite", finish(first_message())) == ["kite"]


def test_a_busy_port_gives_way_to_a_free_one(server, inbox):
    second = new_server(inbox, server.port)
    with second.serving():
        assert second.port != server.port
        assert get(second).status == 200


def test_the_terminal_has_nothing_to_redraw_for_the_pages_loudness_meter():
    assert View().after(Loudness(7)) == View()


@pytest.mark.parametrize(
    "folder", [path.parent for path in shipped("lexicons").glob("*/page.toml")], ids=lambda p: p.name
)
def test_each_language_has_every_word_of_the_page(folder):
    def fields(table):
        sections = ("families", "labels", "texts")
        parts = {
            (section, name): string.Formatter().parse(table[section][name])
            for section in sections
            for name in table[section]
        }
        return {name: {field for _, field, _, _ in parsed if field} for name, parsed in parts.items()}

    table = tomllib.loads((folder / "page.toml").read_text("utf-8"))
    assert fields(table) == fields(load_language("en").table("page"))
    assert {name for topic in table["topics"] for name in topic["options"]} <= {*SWITCHES, "usual_settings"}
    source = "".join(path.read_text("utf-8") for pattern in ("*.js", "*.html") for path in STATIC.glob(pattern))
    assert set(re.findall(r'(?:labels\.|data-(?:text|label)=")(\w+)', source)) == set(table["labels"])


@pytest.mark.skipif(sys.platform == "win32", reason="its browser is a shell script")
@pytest.mark.slow
def test_the_command_is_played_on_its_page_though_its_own_keyboard_has_ended(server, tmp_path):
    command = [sys.executable, "-m", "voice_game", "texto", "--players", "Ana", "--quick", "--port", str(server.port)]
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o700)
    environment = without_sound(tmp_path) | {"BROWSER": str(browser)}

    async def stop_the_game(url):
        async with linked(url) as page:
            await view_where(page, lambda view: view["timer"])
            await page.send_json({"type": "typed", "text": "host stop the game"})
            await view_where(page, lambda view: "yes" in view["replies"])
            await page.send_json({"type": "typed", "text": "yes"})
            await view_where(page, lambda view: view["scene"].get("phrase") == "goodbye_saved")

    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, env=environment
    ) as game:
        try:
            notice = next(line for line in game.stdout if "http://" in line)
            assert f"Port {server.port} cannot be used" in notice
            url = notice.split()[-1]
            wait_until(lambda: opened.exists() and opened.read_text().strip() == url)
            finish(stop_the_game(url))
            assert game.wait(PATIENCE) == 0
        finally:
            game.kill()
