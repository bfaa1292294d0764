"""Add the servers that have been welcomed, and the people who want to hear of open tables."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "welcomes",
        sa.Column("guild_id", WHOLE, nullable=False, autoincrement=False),
        sa.Column("channel_id", WHOLE, nullable=True),
        sa.Column("begun_at", sa.Double(), nullable=True),
        sa.Column("is_done", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", name="pk_welcomes"),
    )
    op.create_table(
        "subscriptions",
        sa.Column("guild_id", WHOLE, nullable=False, autoincrement=False),
        sa.Column("user_id", WHOLE, nullable=False, autoincrement=False),
        sa.Column("games", sa.String(), nullable=False),
        sa.Column("language", sa.String(), nullable=False),
        sa.Column("told_at", sa.Double(), server_default="0", nullable=False),
        sa.Column("has_closed_dms", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", "user_id", name="pk_subscriptions"),
    )
    op.create_index("ix_subscriptions_user_id", "subscriptions", ["user_id"])
