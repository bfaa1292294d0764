"""Work that must go on for as long as the process does."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any, NoReturn

from db.errors import Unavailable

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.25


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
