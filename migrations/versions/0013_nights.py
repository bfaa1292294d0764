"""Add games nights, weekly series, reminders and entries in a server's Events list."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    for table, name, kind in (
        ("events", "ends_at", sa.Double()),
        ("events", "series_id", WHOLE),
        ("events", "weekly_from", sa.Double()),
        ("events", "slot_at", sa.Double()),
        ("events", "time_zone", sa.String()),
        ("events", "next_id", WHOLE),
        ("events", "series_end", sa.String()),
        ("entrants", "wish", sa.String()),
        ("entrants", "waiting_since", sa.Double()),
        ("entrants", "table_id", WHOLE),
    ):
        op.add_column(table, sa.Column(name, kind))
    for table, name in (
        ("events", "is_closing"),
        ("events", "pings_role"),
        ("events", "is_reminded"),
        ("entrants", "takes_computers"),
    ):
        op.add_column(
            table, sa.Column(name, sa.Boolean(), server_default=sa.false(), nullable=False)
        )
    for name in ("minutes", "season", "empty_before"):
        op.add_column("events", sa.Column(name, WHOLE, server_default="0", nullable=False))
    op.add_column("events", sa.Column("listed_as", sa.String(), server_default="", nullable=False))
    op.create_index("ix_events_series_id", "events", ["series_id"])
    op.create_table(
        "night_matches",
        sa.Column("event_id", WHOLE, nullable=False),
        sa.Column("number", WHOLE, autoincrement=False, nullable=False),
        sa.Column("match_id", WHOLE, nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("worth", WHOLE, nullable=False),
        sa.Column("is_luck", sa.Boolean(), nullable=False),
        sa.Column("is_in_play", sa.Boolean(), nullable=False),
        sa.Column("finishes", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["event_id"], ["events.id"], name="fk_night_matches_event_id"),
        sa.PrimaryKeyConstraint("event_id", "number", name="pk_night_matches"),
    )
    op.create_index("ix_night_matches_match_id", "night_matches", ["match_id"])
