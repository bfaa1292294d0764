"""Add the coach, seats that a computer has taken over, and partners and computers in results."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    for table, name in (
        ("matches", "has_coach"),
        ("matches", "is_helped"),
        ("seats", "has_missed_turn"),
        ("seats", "is_covered"),
        ("placings", "is_computer"),
    ):
        op.add_column(
            table, sa.Column(name, sa.Boolean(), server_default=sa.false(), nullable=False)
        )
    op.add_column("seats", sa.Column("left_at", WHOLE))
    op.add_column("seats", sa.Column("left_reason", sa.String()))
    op.add_column("placings", sa.Column("side", WHOLE))
    op.execute(
        "UPDATE placings SET is_computer = true WHERE (number, seat) IN ("
        "SELECT number, seat FROM results JOIN seats USING (match_id) WHERE level IS NOT NULL)"
    )
