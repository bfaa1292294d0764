"""Add the leases by which several processes share the shards."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "leases",
        sa.Column("shard", WHOLE, nullable=False, autoincrement=False),
        sa.Column("total", WHOLE, nullable=False),
        sa.Column("holder", sa.String(), nullable=True),
        sa.Column("renewed_at", sa.Double(), nullable=False),
        sa.Column("uptime", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("shard", name="pk_leases"),
    )
