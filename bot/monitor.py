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

from bot.host.host import Host
from bot.settings import BadSetting
from db.errors import Unavailable


class _HostCollector(Collector):
    """Reads the host's own counts when asked, so that a click pays nothing for monitoring."""

    def __init__(self, host: Host) -> None:
        self._host = host

    def collect(self) -> Iterator[Metric]:
        host = self._host
        counters = {
            "clicks": ("Clicks heard", host.counts["clicks"]),
            "entries": ("Moves and deals saved", host.matches.entries_saved),
            "failed_saves": ("Changes that could not be saved", host.matches.failed_saves),
            "failed_draws": ("Redraws that Discord did not take", host.counts["failed_draws"]),
        }
        gauges = {
            "connected": ("1 while every shard is connected", host.health.is_whole),
            "tables": ("Tables in memory", len(host.tables)),
            "tasks": ("Background tasks", host.scheduler.task_count),
            "thinking": ("Questions waiting for the computer", host.thinker.backlog),
            "lag_seconds": ("Usual delay of an event, plus our clock's error", host.arrivals.lag),
        }
        for name, (meaning, value) in counters.items():
            yield CounterMetricFamily(f"parlour_{name}", meaning, value)
        for name, (meaning, level) in gauges.items():
            yield GaugeMetricFamily(f"parlour_{name}", meaning, float(level))


@asynccontextmanager
async def monitoring(address: str, port: int) -> AsyncIterator[Callable[[Host], None]]:
    """Serve the endpoints, for the host that is handed over. Raises `BadSetting` for a bad port."""
    host: Host | None = None
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)

    def watch(started: Host) -> None:
        nonlocal host
        host = started
        registry.register(_HostCollector(host))

    async def health(_: web.Request) -> web.Response:
        if host is None:
            return web.Response(status=503, text="Standing by, or starting.\n")
        try:
            await host.database.check()
        except Unavailable:
            return web.Response(status=503, text="The database is unavailable.\n")
        if not host.health.is_whole:
            return web.Response(status=503, text="Not connected to Discord.\n")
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
