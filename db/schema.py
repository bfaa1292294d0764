"""Bringing a database's schema up to date, and refusing one that is not ours to touch."""

from functools import cache

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from db.address import DatabaseProblem


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", "migrations:.")
    return config


@cache
def _revisions() -> list[str]:
    """Newest first."""
    scripts = ScriptDirectory.from_config(alembic_config())
    return [script.revision for script in scripts.walk_revisions()]


def is_current(connection: Connection) -> bool:
    """Whether no migration is due. Raises `DatabaseProblem` if a newer Parlour has been here."""
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision is not None and revision not in _revisions():
        raise DatabaseProblem(
            f"This database was written by a newer version of Parlour (schema {revision}). "
            "It has not been changed. Upgrade Parlour, or restore an older backup."
        )
    return revision == _revisions()[0]


def upgrade(connection: Connection) -> None:
    """Run every migration that is due, all or none."""
    if connection.dialect.name == "sqlite":
        # Python's driver opens no transaction for a change of schema.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    config = alembic_config()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")
