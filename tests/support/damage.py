"""Ways in which an SQLite file, or its disk, goes wrong."""

import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace


def run_sql(file, sql):
    with closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(sql).fetchall()


def damage(file, table="members"):
    """Overwrite a table's first page. The file still opens, and its other tables can be read."""
    ((page,),) = run_sql(file, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    ((size,),) = run_sql(file, "PRAGMA page_size")
    with file.open("r+b") as bytes_:
        bytes_.seek((page - 1) * size)
        bytes_.write(b"\xff" * size)


def leave_free(monkeypatch, *readings):
    """The disk has this many bytes free at each look, and then stays at the last."""
    left = list(readings)

    def disk_usage(_):
        return SimpleNamespace(free=left.pop(0) if len(left) > 1 else left[0])

    monkeypatch.setattr(shutil, "disk_usage", disk_usage)
