"""Connects, tests each assumption in turn, and cleans up."""

import asyncio
import time
import traceback
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from math import ceil
from pathlib import Path
from typing import Any

import discord

from bot.gateway.failures import RequestFailed
from bot.gateway.uploads import upload_timer
from bot.selftest import attended, closing, unattended
from bot.selftest.assumption import Assumption, NotHeld, NotTested, Result, Verdict
from bot.selftest.channel import find_channel, missing
from bot.selftest.client import Listener
from bot.selftest.session import Session
from bot.selftest.traffic import Traffic
from bot.selftest.waits import Waits, until
from bot.settings import Settings
from bot.timing import Scheduler
from db.connection.shards import Shards

IN_ORDER = (*unattended.ASSUMPTIONS, *attended.ASSUMPTIONS)
LEAST_LOGINS = 20
"""Enough for a link that drops during the test, and for the bot afterwards."""


class TooFewLogins(Exception):
    """The message says when to try again."""


@asynccontextmanager
async def connected(
    settings: Settings,
    channel_id: int,
    proxy: Mapping[str, Any],
    waits: Waits,
    tell: Callable[[str], None],
) -> AsyncIterator[Session]:
    """Log in on the channel's shard alone.

    Raises `WrongChannel`, `TooFewLogins`, or discord.py's errors.
    """
    token = settings.token.get_secret_value()
    async with discord.Client(intents=discord.Intents.none(), **proxy) as scout:
        await scout.login(token)
        guild_id = (await find_channel(scout, channel_id)).guild.id
        shard_count, _, logins = await scout.http.get_bot_gateway()
    if logins["remaining"] < LEAST_LOGINS:
        raise TooFewLogins(
            f"Only {logins['remaining']} of the day's logins to Discord are left, and it resets a "
            f"token that runs out. Try again in {ceil(logins['reset_after'] / 3_600_000)} h."
        )

    epoch = time.time() - time.monotonic()
    scheduler = Scheduler(lambda: epoch + time.monotonic())
    traffic = Traffic(scheduler.now)
    async with Listener(
        scheduler.now,
        shard_id=Shards(total=shard_count).shard_of(guild_id),
        shard_count=shard_count,
        http_trace=traffic.listen(upload_timer()),
        **proxy,
    ) as client:
        await client.login(token)
        link = asyncio.create_task(client.connect())
        try:
            await until(lambda: link.done() or _has_guild(client, guild_id), waits.connection)
            if not _has_guild(client, guild_id):
                raise ConnectionError("its API answers, but its gateway (a WebSocket) does not")
            # This time the channel comes with its server's roles, and so with the permissions.
            channel = await find_channel(client, channel_id)
            yield Session(client, channel, traffic, scheduler, settings, waits, tell)
        finally:
            await scheduler.close(0)
            link.cancel()
            await asyncio.gather(link, return_exceptions=True)


async def run_tests(session: Session, stop: asyncio.Event) -> list[Result]:
    """One result for every assumption. Setting `stop` skips to the cleanup."""
    results: dict[Assumption, Result] = {}

    async def test_in_order() -> None:
        for each in IN_ORDER:
            results[each] = await _result_of(each, session, results)

    testing, stopping = asyncio.create_task(test_in_order()), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait([testing, stopping], return_when=asyncio.FIRST_COMPLETED)
    finally:
        testing.cancel()
        stopping.cancel()
        session.client.on_click = lambda _: None
        session.tell("Cleaning up…")
        last = [await _result_of(each, session, results) for each in closing.ASSUMPTIONS]
    stopped = Verdict.NOT_TESTED, "the test was stopped"
    return [*(results.get(each) or Result(each, *stopped) for each in IN_ORDER), *last]


async def _result_of(
    assumption: Assumption, session: Session, earlier: Mapping[Assumption, Result]
) -> Result:
    for needed in (earlier[each] for each in assumption.after):
        if needed.verdict is Verdict.NOT_TESTED:
            return Result(assumption, Verdict.NOT_TESTED, needed.detail)
        if needed.verdict is Verdict.NOT_HELD:
            return Result(assumption, Verdict.NOT_TESTED, f"it needs “{needed.assumption.claim}”")
    if lacking := missing(session.channel, assumption.permissions):
        return Result(assumption, Verdict.NOT_TESTED, f"it needs {lacking}")

    # An error's own text may hold ids, names and tokens, so none is ever quoted.
    began = session.scheduler.now()
    try:
        return Result(assumption, Verdict.HELD, await assumption.test(session))
    except NotTested as reason:
        return Result(assumption, Verdict.NOT_TESTED, str(reason))
    except NotHeld as finding:
        seen = str(finding)
    except RequestFailed:
        seen = "a request failed"
    except Exception as error:
        seen = f"the test itself failed, with {_kind_and_place(error)}"
    if assumption in IN_ORDER and (disturbance := _disturbance(session, began)):
        return Result(assumption, Verdict.NOT_TESTED, disturbance)
    failures = "; ".join(session.traffic.failures_since(began))
    return Result(assumption, Verdict.NOT_HELD, f"{seen} ({failures})" if failures else seen)


def _disturbance(session: Session, since: float) -> str:
    """Why a failure since this moment proves nothing about Discord, or an empty string."""
    if not session.client.has_been_linked_since(since):
        return "the connection to Discord dropped"
    return "someone deleted its message" if session.message_id in session.client.deleted else ""


def _has_guild(client: discord.Client, guild_id: int) -> bool:
    guild = client.get_guild(guild_id)
    return guild is not None and not guild.unavailable


def _kind_and_place(error: Exception) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
