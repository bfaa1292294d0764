"""Alembic's configuration, which needs no alembic.ini."""

from alembic.config import Config
from sqlalchemy import Connection


def config_for(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "migrations:.")
    return config
