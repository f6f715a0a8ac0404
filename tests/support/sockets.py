"""Talking to the page's server with no browser."""

import asyncio
import time
from contextlib import asynccontextmanager

import aiohttp

PATIENCE = 60  # seconds, on a loaded machine


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def finish(talk):
    return asyncio.run(asyncio.wait_for(talk, 2 * PATIENCE))


@asynccontextmanager
async def linked(url, **options):
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(f"{url}socket", **{"origin": url.rstrip("/"), **options}) as page,
    ):
        yield page


async def view_where(page, wanted):
    while (message := await page.receive_json())["type"] != "view" or not wanted(message):
        pass
    return message
