"""Retries database work until it succeeds, or for as long as the process runs."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any, NoReturn

import tenacity

from db.connection.errors import Unavailable

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.25

retry_while_unavailable = tenacity.retry(
    retry=tenacity.retry_if_exception_type(Unavailable),
    wait=tenacity.wait_fixed(5),
    before_sleep=tenacity.before_sleep_log(log, logging.WARNING),
)


async def persist(work: Callable[[], Coroutine[Any, Any, object]], what: str) -> NoReturn:
    """Begin it again however it ends. A driver whose link breaks can raise anything at all."""
    while True:
        attempt = asyncio.create_task(work())
        try:
            await asyncio.wait([attempt])
        finally:
            attempt.cancel()
            await asyncio.wait([attempt])
        if error := asyncio.CancelledError() if attempt.cancelled() else attempt.exception():
            level = logging.DEBUG if isinstance(error, Unavailable) else logging.WARNING
            log.log(level, "Could not %s: %r", what, error)
        await asyncio.sleep(RETRY_SECONDS)
