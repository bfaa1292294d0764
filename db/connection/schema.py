"""Bringing a database's schema up to date, and refusing one that is not ours to touch."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from importlib.resources import files

from sqlalchemy import Connection, inspect, text

from db.connection.address import DatabaseProblem


def revisions() -> list[str]:
    """Oldest first. They are read from the files' names, since Alembic takes 9 MB to import."""
    names = (script.name for script in files("migrations").joinpath("versions").iterdir())
    return sorted(name.partition("_")[0] for name in names if name.endswith(".py"))


def revision_of(connection: Connection) -> str | None:
    """None for a new database."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def is_current(connection: Connection) -> bool:
    """Whether no migration is due. Raises `DatabaseProblem` if a newer Parlour has been here."""
    revision = revision_of(connection)
    if revision is not None and revision not in revisions():
        raise DatabaseProblem(
            f"This database was written by a newer version of Parlour (schema {revision}). "
            "It has not been changed. Upgrade Parlour, or restore a backup from before that "
            "version: on SQLite, with `parlour restore`."
        )
    return revision == revisions()[-1]


def upgrade(connection: Connection) -> None:
    """Run every migration that is due, all or none. Raises `DatabaseProblem`."""
    from alembic import command

    from migrations.config import config_for

    is_sqlite = connection.dialect.name == "sqlite"
    with _without_foreign_keys(connection) if is_sqlite else nullcontext():
        command.upgrade(config_for(connection), "head")


@contextmanager
def _without_foreign_keys(connection: Connection) -> Iterator[None]:
    """One SQLite transaction, whose foreign keys are checked only at its end.

    SQLite alters a table by copying it and dropping the original. With the keys on, that drop
    would delete every row that refers to the table. They cannot be switched inside a transaction.
    """

    def broken_references() -> int:
        return len(connection.exec_driver_sql("PRAGMA foreign_key_check").all())

    connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
    try:
        # Python's driver opens no transaction for a change of schema.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        already_broken = broken_references()
        yield
        if broken_references() > already_broken:
            raise DatabaseProblem(
                "Upgrading this database would have lost data, so it has not been changed. "
                "Go on using the version of Parlour that wrote it, and report this fault."
            )
        connection.commit()
    finally:
        connection.rollback()
        connection.exec_driver_sql("PRAGMA foreign_keys = ON")
