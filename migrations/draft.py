"""Drafts the migration for a change to the models: python -m migrations.draft 0002 "Add x"."""

import sys

from alembic import command
from sqlalchemy import create_engine

from db.connection.schema import upgrade
from migrations.config import config_for

if __name__ == "__main__":
    revision, message = sys.argv[1:]
    with create_engine("sqlite://").connect() as connection:
        upgrade(connection)
        command.revision(config_for(connection), message, autogenerate=True, rev_id=revision)
