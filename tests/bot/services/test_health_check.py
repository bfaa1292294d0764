"""Fetching PARLOUR_HEARTBEAT_URL, from a service on loopback."""

import asyncio
import logging

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.services.health_check import ping_while_healthy


@pytest.mark.slow
async def test_it_outlasts_a_failing_service_skips_bad_health_and_never_logs_the_url(caplog):
    caplog.set_level(logging.INFO, "bot")
    script = ["hang", "unhealthy", "loop", "500", "500", "200", "unhealthy"]
    steps, fetched, ended = [], set(), asyncio.Event()

    async def problem():
        if len(steps) == len(script):
            ended.set()
            return "Over."
        steps.append(script[len(steps)])
        return "Down." if steps[-1] == "unhealthy" else None

    async def answer(request):
        fetched.add(step := steps[-1])
        if step == "hang":
            await ended.wait()
        if step == "loop":
            raise web.HTTPFound(request.path)
        return web.Response(status=500 if step == "500" else 200)

    async with RawTestServer(answer) as service:
        url = str(service.make_url("/secret"))
        pinging = asyncio.create_task(ping_while_healthy(url, problem, 0.8, {}))
        await asyncio.wait_for(ended.wait(), 30)
        pinging.cancel()
        await asyncio.wait([pinging])
    assert fetched == {"hang", "loop", "500", "200"}
    assert [line.rpartition("_URL")[2] for line in caplog.messages] == [
        ": TimeoutError.",
        ": TooManyRedirects.",
        ": status 500.",
        " answers again.",
    ]
    assert "secret" not in caplog.text
