"""Chooses an event loop on which the database's driver can run."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from db.connection.address import is_postgres

T = TypeVar("T")


def run_with_database(address: str, work: Coroutine[Any, Any, T]) -> T:
    """As `asyncio.run`. psycopg cannot use Windows' default loop, so PostgreSQL gets the other.

    On Windows that loop has no `asyncio.create_subprocess_exec`.
    """
    loop = asyncio.SelectorEventLoop if is_postgres(address) else None
    with asyncio.Runner(loop_factory=loop) as runner:
        return runner.run(work)
