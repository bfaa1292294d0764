"""Runs the bot against the stand-in, and serves the page on loopback."""

import asyncio
import os
import secrets
import sys
import threading
import webbrowser
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web

from bot.demo.entrants import Entrants
from bot.demo.keeper import Keeper
from bot.demo.room import Room
from bot.demo.server import Server
from bot.demo.standin.standin import HOST, StandIn

WELCOME = """\
Parlour's demo is at {url}
Nothing here touches Discord, and nothing is kept. Press Ctrl-C to stop."""


class DemoFailed(Exception):
    """The message says what to do."""


async def run_demo(port: int | None, stop: asyncio.Event, *, open_browser: bool) -> None:
    async with AsyncExitStack() as stack:
        # The bot runs in this folder, so it finds no `.env`, and its database is thrown away.
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="parlour-")))
        # With a token that could be guessed, any web page could log in to the gateway as the bot.
        discord = await stack.enter_async_context(
            StandIn(token=secrets.token_hex(), history=False, ack_delay=0.03, user_install=True)
        )
        keeper, room = Keeper(discord, folder), Room(discord)
        entrants = Entrants(room)
        stack.callback(asyncio.create_task(entrants.play()).cancel)
        app = Server(room, keeper, entrants).app
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        url = await _listen(runner, port)
        print(WELCOME.format(url=url), flush=True)
        if open_browser:
            _open_browser(url)
        await _keep_until(stop, keeper)


async def _listen(runner: web.AppRunner, port: int | None) -> str:
    try:
        await web.TCPSite(runner, HOST, port or 0).start()
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else error
        raise DemoFailed(f"Cannot serve the demo: {reason}. Try another --port.") from None
    return f"http://{HOST}:{runner.addresses[0][1]}/"


def _open_browser(url: str) -> None:
    # With no desktop, Python would start a text browser in this very terminal.
    if sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ:
        # Some browsers return only when they are closed.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()


async def _keep_until(stop: asyncio.Event, keeper: Keeper) -> None:
    keeping = asyncio.create_task(keeper.run())
    keeping.add_done_callback(lambda _: stop.set())
    await stop.wait()
    if not keeping.cancel():
        keeping.result()
        raise DemoFailed("The demo's bot could not start. Fix what it says above, and try again.")
    await asyncio.wait([keeping])
