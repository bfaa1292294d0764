"""Add each person's place in each lesson, and the challenges that offer one."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "lessons",
        sa.Column("user_id", WHOLE, nullable=False, autoincrement=False),
        sa.Column("lesson", sa.String(), nullable=False),
        sa.Column("step", WHOLE, nullable=False),
        sa.Column("is_done", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "lesson", name="pk_lessons"),
    )
    op.add_column(
        "matches",
        sa.Column("has_newcomer", sa.Boolean(), server_default=sa.false(), nullable=False),
    )
