"""Bringing a database's schema up to date, and refusing one that is not ours to touch."""

from importlib.resources import files

from sqlalchemy import Connection, inspect, text

from db.address import DatabaseProblem


def revisions() -> list[str]:
    """Oldest first. They are read from the files' names, since Alembic takes 9 MB to import."""
    names = (script.name for script in files("migrations").joinpath("versions").iterdir())
    return sorted(name.partition("_")[0] for name in names if name.endswith(".py"))


def is_current(connection: Connection) -> bool:
    """Whether no migration is due. Raises `DatabaseProblem` if a newer Parlour has been here."""
    if not inspect(connection).has_table("alembic_version"):
        return False
    revision = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision is not None and revision not in revisions():
        raise DatabaseProblem(
            f"This database was written by a newer version of Parlour (schema {revision}). "
            "It has not been changed. Upgrade Parlour, or restore an older backup."
        )
    return bool(revision == revisions()[-1])


def upgrade(connection: Connection) -> None:
    """Run every migration that is due, all or none."""
    from alembic import command

    from migrations.config import config_for

    if connection.dialect.name == "sqlite":
        # Python's driver opens no transaction for a change of schema.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    command.upgrade(config_for(connection), "head")
