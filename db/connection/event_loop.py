"""Chooses the fastest event loop on which the database's driver can run."""

import asyncio
import sys
from collections.abc import Coroutine
from functools import partial
from typing import Any, TypeVar

from db.connection.address import is_postgres

T = TypeVar("T")


def run_with_database(address: str, work: Coroutine[Any, Any, T]) -> T:
    """As `asyncio.run`, on uvloop where there is one."""
    with asyncio.Runner(loop_factory=partial(_new_loop, address)) as runner:
        return runner.run(work)


def _new_loop(address: str) -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        # psycopg cannot use Windows' default loop. The other has no `create_subprocess_exec`.
        return asyncio.SelectorEventLoop() if is_postgres(address) else asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()
