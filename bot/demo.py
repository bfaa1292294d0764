"""Runs the real bot on simcord, and serves its channel to a browser on loopback."""

import asyncio
import os
import sys
import webbrowser
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import simcord
from simcord.preview import Preview

from bot.cli.problem import Problem
from bot.cli.service import stop_signal
from bot.client import Parlour
from bot.draw import art
from bot.settings import Settings
from db.database import Database

TICK = 0.1
# A click waits out every timer shorter than this. The race window is longer, so it stays open.
SETTLE_SECONDS = 0.2
SEATS = ("Alice", "Bob")

WELCOME = """\
Parlour's demo is at {url}

Nothing here touches Discord, and nothing is kept. Bob has challenged Alice: press Accept.
  - Open the address in a second tab, and choose Bob as its viewer, to play both seats.
  - Type /help in the message box for the other games, and for the computer.
  - There are no DMs in the demo, so press My hand to see your cards.
Press Ctrl-C to stop."""


def card_pictures(parlour: Parlour) -> dict[str, tuple[str, bytes]]:
    """simcord drops an uploaded emoji's picture, so the page is given each one by its address."""
    ids = {
        key: markup.rstrip(">").split(":")[-1] for key, markup in parlour.host.faces.emoji.items()
    }
    return {
        f"https://cdn.simcord.invalid/emojis/{ids[key]}.png": (f"{key}.png", draw())
        for key, draw in art.drawings()
    }


async def run_demo(port: int | None, *, open_browser: bool) -> None:
    stop = stop_signal()
    async with AsyncExitStack() as stack:
        file = Path(stack.enter_context(TemporaryDirectory(prefix="parlour-")), "demo.db")
        database = await stack.enter_async_context(Database.owned(f"sqlite:///{file}"))
        # Built without reading anything, so that a real bot's settings play no part.
        parlour = Parlour(Settings.model_construct(), database, shard_count=1)
        stack.callback(parlour.host.thinker.close)
        env = await stack.enter_async_context(simcord.run(parlour, check_errors=False))
        env.backend.edit_bot_profile("Parlour")
        guild = env.create_guild("Parlour")
        channel = guild.create_text_channel("card-room")
        alice, bob = (guild.add_member(env.create_user(name)) for name in SEATS)
        await bob.slash(channel, "ratscrew", opponent=alice)
        env.settle_timeout = SETTLE_SECONDS
        stack.callback(setattr, env, "settle_timeout", 10)
        pictures = card_pictures(parlour)
        preview = env.preview(
            channel, viewers=[alice, bob], layout="channel", assets=pictures, port=port
        )
        try:
            await stack.enter_async_context(preview)
        except (OSError, simcord.SetupError) as error:
            raise Problem(f"Cannot serve the demo: {error}. Try another --port.") from None
        print(WELCOME.format(url=preview.url), flush=True)
        # With no desktop, Python would start a text browser in this very terminal.
        if open_browser and _has_desktop():
            webbrowser.open(preview.url)
        await _Timekeeper(env, preview).run(stop)


def _has_desktop() -> bool:
    return sys.platform != "linux" or "DISPLAY" in os.environ or "WAYLAND_DISPLAY" in os.environ


class _Timekeeper:
    """Keeps simcord's clock level with the real one, and shows each page what the bot has done."""

    def __init__(self, env: simcord.Env, preview: Preview) -> None:
        self._env, self._preview = env, preview
        self._began, self._simulated_start = perf_counter(), env.now()
        self._shown = len(env.http_requests)
        # simcord does one thing at a time, and a page whose click meets a tick stops working.
        # It offers no hook, so the page's requests are made to queue here.
        self._turn = asyncio.Lock()
        self._act = preview._action
        preview._action = self._act_in_turn  # type: ignore[method-assign]

    async def run(self, stop: asyncio.Event) -> None:
        closed = asyncio.ensure_future(self._preview.wait_closed())
        while not stop.is_set() and not closed.done():
            await asyncio.sleep(TICK)
            async with self._turn:
                await self._catch_up()
        closed.cancel()

    async def _act_in_turn(self, *arguments: Any, **more: Any) -> Any:
        async with self._turn:
            result = await self._act(*arguments, **more)
            await self._catch_up()
            return result

    async def _catch_up(self) -> None:
        # Either call gives up while the computer is thinking. The next tick tries again.
        with suppress(simcord.SetupError, TimeoutError):
            simulated = (self._env.now() - self._simulated_start).total_seconds()
            await self._env.advance_time(max(0, perf_counter() - self._began - simulated))
            # A refresh makes a click in flight stale, so there is one only when it is needed.
            if (requests := len(self._env.http_requests)) != self._shown:
                await self._preview.refresh()
                self._shown = requests
