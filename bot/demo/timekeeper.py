"""Runs simcord's clock, which stands still unless it is pushed."""

import asyncio
from contextlib import suppress
from time import perf_counter
from typing import Any

import simcord
from simcord.preview import Preview

TICK = 0.1


class Timekeeper:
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
