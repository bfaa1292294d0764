"""Storage is tested on SQLite, and also on PostgreSQL if TEST_POSTGRES_URL names a server."""

import os
from uuid import uuid4

import pytest
from sqlalchemy.ext.asyncio import create_async_engine

from db.connection.address import read_url
from db.connection.database import Database

POSTGRES = os.environ.get("TEST_POSTGRES_URL")


@pytest.fixture(params=["sqlite", "postgres"] if POSTGRES else ["sqlite"])
async def url(request, sqlite_url):
    """The address of an empty database, spelt as an operator would spell it."""
    if request.param == "sqlite":
        yield sqlite_url
        return
    name = f"parlour_test_{uuid4().hex}"
    server = create_async_engine(read_url(POSTGRES), isolation_level="AUTOCOMMIT")
    async with server.connect() as connection:
        await connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield f"{POSTGRES.rpartition('/')[0]}/{name}"
        await connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    await server.dispose()


@pytest.fixture
async def database(url):
    async with Database.owned(url) as opened:
        yield opened
