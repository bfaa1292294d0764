"""Add the choice of pictures, who is reading a deal's result, and clicks' tokens."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    for table, name, default in (
        ("matches", "pictures", sa.true()),
        ("clubs", "pictures", sa.true()),
        ("seats", "pictures", None),
        ("preferences", "pictures", None),
        ("seats", "is_reading", sa.false()),
    ):
        op.add_column(
            table, sa.Column(name, sa.Boolean(), server_default=default, nullable=default is None)
        )
    op.create_table(
        "tokens",
        sa.Column("match_id", WHOLE, nullable=False),
        sa.Column("user_id", WHOLE, nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("message_id", WHOLE, nullable=False),
        sa.Column("click", sa.JSON(), nullable=False),
        sa.Column("expires_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("match_id", "user_id", "kind", name="pk_tokens"),
    )
