"""`parlour`: runs the bot until it is told to stop."""

import asyncio
import gc
import logging
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, nullcontext
from functools import partial
from typing import Any, TypeAlias, TypeVar

from bot.cli.problem import PassingProblem
from bot.cli.service import (
    TokenRefused,
    explaining_discord,
    logged_in,
    proxy_options,
    run_with_settings,
    start_logging,
    stop_signal,
    token_of,
)
from bot.client import Parlour
from bot.core import Core
from bot.services.daily_backups import DailyBackups
from bot.services.health_check import PING_SECONDS, health_problem, ping_while_healthy
from bot.settings import Settings
from bot.timing import Scheduler
from db.connection.backups import Backups
from db.connection.database import Database
from db.connection.file_problems import explaining_file
from db.connection.lease import check_can_be_shared, leased
from db.connection.migrating import migrate_in_child, migrate_in_child_if_due

log = logging.getLogger(__name__)
T = TypeVar("T")
Watch: TypeAlias = Callable[[Core], None]


def main() -> int:
    return run_with_settings(_run)


async def _run(settings: Settings) -> None:
    start_logging(settings.log_level, token_of(settings))
    stop = stop_signal()
    try:
        async with AsyncExitStack() as stack:
            watch = await stack.enter_async_context(_monitoring(settings))
            if database := await _until(_open_database(settings, stack), stop):
                await _serve(settings, database, watch, stop)
    except TokenRefused:
        # Docker restarts whatever the status, and Discord bans an address for too many refusals.
        if seconds := settings.bad_token_wait_seconds:
            log.error("Discord refused the token in DISCORD_TOKEN. Exiting in %d s.", seconds)
            await _until(asyncio.sleep(seconds), stop)
        raise
    log.info("Closed. Every match is saved.")


async def _open_database(settings: Settings, stack: AsyncExitStack) -> Database:
    if settings.shards is None:
        await migrate_in_child_if_due(settings.database_url)
        return await stack.enter_async_context(Database.owned(settings.database_url))
    check_can_be_shared(settings.database_url)
    # A standby waits below, and must not learn of a bad token only when it is needed.
    async with logged_in(settings):
        pass
    migrator = partial(migrate_in_child, settings.database_url)
    return await stack.enter_async_context(leased(settings.database_url, settings.shards, migrator))


async def _serve(settings: Settings, database: Database, watch: Watch, stop: asyncio.Event) -> None:
    async with Parlour(settings, database, **proxy_options(settings)) as parlour:
        watch(parlour.core)
        _back_up_daily(parlour.core)
        # All that is loaded by now stays for good, so the collector need never look at it again.
        gc.freeze()
        # A click's objects are gone within a second. Collected any sooner, they would be promoted.
        gc.set_threshold(5000, 5, 10)
        async with _pinging(settings, parlour.core):
            with explaining_file(database.file), explaining_discord():
                await _until(parlour.start(token_of(settings)), stop, database.lease_lost)
    if database.lease_lost.is_set():
        raise PassingProblem(
            f"Another process has taken over shards {settings.shards}, so this one has stopped. "
            "Start it again to have it stand by."
            if settings.shards
            else "Another Parlour process has taken over the database, so this one has stopped. "
            "Run only one, or give each its own DATABASE_URL."
        )


def _back_up_daily(core: Core) -> None:
    if file := core.database.file:
        daily = DailyBackups(Backups(file), core.database, core.scheduler)
        core.hooks.started.append(daily.start)
        core.hooks.stopping.append(daily.stop)
        core.hooks.erasure_steps.append(daily.note_erasure)


async def _until(work: Coroutine[Any, Any, T], *endings: asyncio.Event) -> T | None:
    """The work's result, or None if one of the endings came first and cancelled it."""
    running = asyncio.create_task(work)
    waits = [asyncio.create_task(ending.wait()) for ending in endings]
    await asyncio.wait((running, *waits), return_when=asyncio.FIRST_COMPLETED)
    for each in (running, *waits):
        each.cancel()
    await asyncio.wait([running])
    return None if running.cancelled() else running.result()


@asynccontextmanager
async def _pinging(settings: Settings, core: Core) -> AsyncIterator[None]:
    """Fetch PARLOUR_HEARTBEAT_URL in the background, if it is set."""
    background = Scheduler(core.scheduler.now)
    if url := settings.heartbeat_url.get_secret_value():
        problem = partial(health_problem, core.database, core.health)
        proxy = proxy_options(settings, url) if url.lower().startswith("https:") else {}
        background.spawn(ping_while_healthy(url, problem, PING_SECONDS, proxy))
    try:
        yield
    finally:
        await background.close(0)


def _monitoring(settings: Settings) -> AbstractAsyncContextManager[Watch]:
    if settings.monitor_port is None:
        return nullcontext(lambda host: None)
    # Most bots have it off, and so need not load a web server.
    from bot.monitor import monitoring

    return monitoring(settings.monitor_host, settings.monitor_port)
