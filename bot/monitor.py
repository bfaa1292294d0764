"""The optional /health and /metrics endpoints."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from bot.core import Core
from bot.services.health_check import health_problem
from bot.settings import BadSetting


class _CoreCollector(Collector):
    """Reads the host's own counts when asked, so that a click pays nothing for monitoring."""

    def __init__(self, core: Core) -> None:
        self._core = core

    def collect(self) -> Iterator[Metric]:
        core = self._core
        counters = {
            "clicks": ("Clicks heard", core.counts["clicks"]),
            "entries": ("Moves and deals saved", core.matches.entries_saved),
            "failed_saves": ("Changes that could not be saved", core.matches.failed_saves),
            "failed_draws": ("Redraws that Discord did not take", core.counts["failed_draws"]),
        }
        gauges = {
            "connected": ("1 while every shard is connected", core.health.is_whole),
            "tables": ("Tables in memory", len(core.tables)),
            "tasks": ("Background tasks", core.scheduler.task_count),
            "thinking": ("Questions waiting for the computer", core.workers.backlog),
            "lag_seconds": ("Usual delay of an event, plus our clock's error", core.arrivals.lag),
        }
        for name, (meaning, value) in counters.items():
            yield CounterMetricFamily(f"parlour_{name}", meaning, value)
        for name, (meaning, level) in gauges.items():
            yield GaugeMetricFamily(f"parlour_{name}", meaning, float(level))


@asynccontextmanager
async def monitoring(address: str, port: int) -> AsyncIterator[Callable[[Core], None]]:
    """Serve the endpoints, for the host that is handed over. Raises `BadSetting` for a bad port."""
    core: Core | None = None
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)

    def watch(started: Core) -> None:
        nonlocal core
        core = started
        registry.register(_CoreCollector(core))

    async def health(_: web.Request) -> web.Response:
        if core is None:
            return web.Response(status=503, text="Standing by, or starting.\n")
        if problem := await health_problem(core.database, core.health):
            return web.Response(status=503, text=f"{problem}\n")
        return web.Response(text="ok\n")

    async def metrics(_: web.Request) -> web.Response:
        headers = {"Content-Type": CONTENT_TYPE_LATEST}
        return web.Response(body=generate_latest(registry), headers=headers)

    application = web.Application()
    application.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(application, access_log=None)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, address, port).start()
        except OSError as error:
            raise BadSetting(
                f"Cannot listen on {address}:{port}: {error.strerror}. "
                "Change PARLOUR_MONITOR_PORT or PARLOUR_MONITOR_HOST."
            ) from None
        yield watch
    finally:
        await runner.cleanup()
