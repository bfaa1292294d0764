"""Migrating in a child process."""

import subprocess

import pytest

from db.connection import schema
from db.connection.database import Database
from db.connection.migrating import migrate_in_child_if_due


@pytest.mark.slow
async def test_a_child_migrates_and_is_not_started_again(url, monkeypatch):
    monkeypatch.delattr(schema, "upgrade")
    await migrate_in_child_if_due(url)
    monkeypatch.delattr(subprocess, "Popen")
    await migrate_in_child_if_due(url)
    async with Database.owned(url) as database:
        await database.check()


async def test_where_no_child_can_start_the_bot_migrates_by_itself(sqlite_url, monkeypatch, caplog):
    monkeypatch.setattr("sys.executable", "/no/such/python")
    await migrate_in_child_if_due(sqlite_url)
    assert "/no/such/python" in caplog.text
    async with Database.owned(sqlite_url) as database:
        await database.check()
