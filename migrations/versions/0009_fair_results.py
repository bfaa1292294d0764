"""Add limits that outlast an erasure, threads' parents, time zones and how each match ended."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
FLAGS = (
    "matches.has_own_rules",
    "matches.is_reposting",
    "seats.is_reposting",
    "placings.has_left",
    "events.has_old_scoring",
)


def upgrade() -> None:
    add_columns()
    create_tables()
    fill_endings()
    op.execute("UPDATE events SET rounds_wanted = rounds, pinged_for = posted_for")
    op.execute("UPDATE events SET has_old_scoring = true WHERE stage IN ('over', 'cancelled')")
    op.execute(
        "INSERT INTO threads (id, guild_id, is_private, has_names)"
        " SELECT channel_id, min(guild_id), false, false FROM ("
        "  SELECT channel_id, guild_id FROM matches WHERE reach = 'server'"
        "  UNION SELECT channel_id, guild_id FROM events"
        " ) AS channels GROUP BY channel_id"
    )


def add_columns() -> None:
    for places, kind, default in (
        (FLAGS, sa.Boolean(), sa.false()),
        (("events.rounds_wanted", "events.pinged_for"), WHOLE, "0"),
        (("fixtures.voided_id",), WHOLE, None),
        (("seats.seconds_used",), sa.Double(), "0"),
        (("results.ending",), sa.String(), "played"),
        (("clubs.time_zone", "preferences.time_zone"), sa.String(), None),
    ):
        for place in places:
            table, name = place.split(".")
            column = sa.Column(name, kind, server_default=default, nullable=default is None)
            op.add_column(table, column)


def create_tables() -> None:
    op.create_table(
        "limits",
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("subject_id", WHOLE, nullable=False, autoincrement=False),
        sa.Column("expires_at", sa.Double()),
        sa.PrimaryKeyConstraint("digest", "subject_id", name="pk_limits"),
    )
    op.create_table(
        "threads",
        sa.Column("id", WHOLE, nullable=False, autoincrement=False),
        sa.Column("guild_id", WHOLE, nullable=False),
        sa.Column("parent_id", WHOLE),
        sa.Column("is_private", sa.Boolean(), nullable=False),
        sa.Column("has_names", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_threads"),
    )
    op.create_index("ix_limits_expires_at", "limits", ["expires_at"])
    op.create_index("ix_threads_parent_id", "threads", ["parent_id"])


def fill_endings() -> None:
    results = sa.table("results", sa.column("match_id"), sa.column("ending"))
    entries = sa.table(
        "entries", sa.column("match_id"), sa.column("number"), sa.column("entry", sa.JSON())
    )
    last_move = (
        sa.select(entries.c.entry["move"].as_string())
        .where(entries.c.match_id == results.c.match_id)
        .order_by(entries.c.number.desc())
        .limit(1)
        .scalar_subquery()
    )
    op.execute(
        sa.update(results).where(last_move.in_(["resign", "timeout"])).values(ending=last_move)
    )
