"""SQLite without the threads, flushes and compiling that would take most of a short test."""

import asyncio

import aiosqlite

from db.connection import database

_WAITED_FOR = {"execute", "executemany", "commit"}
_dialects, _compiled = {}, {}


def use_quick_sqlite(monkeypatch):
    make_engine = database._engine

    def engine_with_shared_statements(url, server):
        engine = make_engine(url, server)
        # A compiled statement is kept under the dialect object that it was compiled for.
        engine.sync_engine.dialect = _dialects.setdefault(url.drivername, engine.dialect)
        engine.update_execution_options(compiled_cache=_compiled)
        return engine

    monkeypatch.setattr(database, "_engine", engine_with_shared_statements)
    monkeypatch.setattr(database, "SQLITE_PRAGMAS", (*database.SQLITE_PRAGMAS, "synchronous = OFF"))
    monkeypatch.setattr(aiosqlite.Connection, "_execute", _call_in_this_thread)


async def _call_in_this_thread(_, function, *arguments, **options):
    # Other tasks must still get in between two statements, or no race could show.
    if function.__name__ in _WAITED_FOR:
        await asyncio.sleep(0)
    return function(*arguments, **options)
