"""Create the schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

NUMBER = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "clubs",
        sa.Column("guild_id", NUMBER, autoincrement=False, nullable=False),
        sa.Column("season", NUMBER, nullable=False),
        sa.Column("channels", sa.JSON(), nullable=False),
        sa.Column("threads", sa.Boolean(), nullable=False),
        sa.Column("pace", sa.String(), nullable=False),
        sa.Column("house_rules", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", name=op.f("pk_clubs")),
    )
    op.create_table(
        "matches",
        sa.Column("id", NUMBER, autoincrement=False, nullable=False),
        sa.Column("guild_id", NUMBER, nullable=False),
        sa.Column("channel_id", NUMBER, nullable=False),
        sa.Column("message_id", NUMBER, nullable=True),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("options", sa.JSON(), nullable=False),
        sa.Column("status", sa.String(), nullable=False),
        sa.Column("is_open", sa.Boolean(), nullable=False),
        sa.Column("pace", sa.String(), nullable=False),
        sa.Column("controls", sa.String(), nullable=False),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("rematch_of", NUMBER, nullable=True),
        sa.Column("paused", sa.Boolean(), nullable=False),
        sa.Column("stop_reason", sa.String(), nullable=False),
        sa.Column("allowance", sa.Double(), nullable=False),
        sa.Column("alarm", sa.Double(), nullable=False),
        sa.Column("deadline", sa.Double(), nullable=False),
        sa.Column("unshown", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_matches")),
    )
    with op.batch_alter_table("matches", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_matches_guild_id_status"), ["guild_id", "status"], unique=False
        )
        batch_op.create_index(batch_op.f("ix_matches_message_id"), ["message_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_matches_rematch_of"), ["rematch_of"], unique=False)
        batch_op.create_index(
            batch_op.f("ix_matches_status_alarm"), ["status", "alarm"], unique=False
        )

    op.create_table(
        "members",
        sa.Column("user_id", NUMBER, autoincrement=False, nullable=False),
        sa.Column("guild_id", NUMBER, autoincrement=False, nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("barred", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "guild_id", name=op.f("pk_members")),
    )
    op.create_table(
        "notes",
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("value", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_notes")),
    )
    op.create_table(
        "preferences",
        sa.Column("user_id", NUMBER, autoincrement=False, nullable=False),
        sa.Column("pings", sa.Boolean(), nullable=False),
        sa.Column("challenges", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", name=op.f("pk_preferences")),
    )
    op.create_table(
        "rivalries",
        sa.Column("user_id", NUMBER, autoincrement=False, nullable=False),
        sa.Column("guild_id", NUMBER, autoincrement=False, nullable=False),
        sa.Column("season", NUMBER, autoincrement=False, nullable=False),
        sa.Column("rival_id", NUMBER, autoincrement=False, nullable=False),
        sa.Column("wins", NUMBER, nullable=False),
        sa.Column("losses", NUMBER, nullable=False),
        sa.Column("draws", NUMBER, nullable=False),
        sa.PrimaryKeyConstraint(
            "user_id", "guild_id", "season", "rival_id", name=op.f("pk_rivalries")
        ),
    )
    op.create_table(
        "standings",
        sa.Column("user_id", NUMBER, autoincrement=False, nullable=False),
        sa.Column("guild_id", NUMBER, autoincrement=False, nullable=False),
        sa.Column("season", NUMBER, autoincrement=False, nullable=False),
        sa.Column("month", sa.String(), nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("merit", NUMBER, nullable=False),
        sa.Column("mu", sa.Double(), nullable=False),
        sa.Column("sigma", sa.Double(), nullable=False),
        sa.Column("rated", NUMBER, nullable=False),
        sa.Column("wins", NUMBER, nullable=False),
        sa.Column("losses", NUMBER, nullable=False),
        sa.Column("draws", NUMBER, nullable=False),
        sa.Column("streak", NUMBER, nullable=False),
        sa.Column("best_streak", NUMBER, nullable=False),
        sa.Column("races_won", NUMBER, nullable=False),
        sa.Column("best_margin_ms", NUMBER, nullable=False),
        sa.PrimaryKeyConstraint(
            "user_id", "guild_id", "season", "month", "game", name=op.f("pk_standings")
        ),
    )
    with op.batch_alter_table("standings", schema=None) as batch_op:
        batch_op.create_index(
            "ix_standings_board",
            ["guild_id", "season", "month", "game", "merit", "user_id"],
            unique=False,
        )

    op.create_table(
        "entries",
        sa.Column("match_id", NUMBER, nullable=False),
        sa.Column("number", NUMBER, autoincrement=False, nullable=False),
        sa.Column("entry", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name=op.f("fk_entries_match_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("match_id", "number", name=op.f("pk_entries")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "results",
        sa.Column("number", NUMBER, nullable=False),
        sa.Column("match_id", NUMBER, nullable=False),
        sa.Column("guild_id", NUMBER, nullable=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("season", NUMBER, nullable=False),
        sa.Column("ended_at", sa.Double(), nullable=False),
        sa.Column("unrated", sa.String(), nullable=True),
        sa.Column("voided", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["match_id"], ["matches.id"], name=op.f("fk_results_match_id")),
        sa.PrimaryKeyConstraint("number", name=op.f("pk_results")),
        sa.UniqueConstraint("match_id", name=op.f("uq_results_match_id")),
    )
    with op.batch_alter_table("results", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_results_guild_id_ended_at"), ["guild_id", "ended_at"], unique=False
        )
        batch_op.create_index(
            batch_op.f("ix_results_guild_id_season_number"),
            ["guild_id", "season", "number"],
            unique=False,
        )

    op.create_table(
        "seats",
        sa.Column("match_id", NUMBER, nullable=False),
        sa.Column("seat", NUMBER, autoincrement=False, nullable=False),
        sa.Column("live", sa.Boolean(), nullable=False),
        sa.Column("user_id", NUMBER, nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("level", sa.String(), nullable=True),
        sa.Column("ready", sa.Boolean(), nullable=False),
        sa.Column("auto", sa.Boolean(), nullable=False),
        sa.Column("wants_pause", sa.Boolean(), nullable=False),
        sa.Column("picks", sa.String(), nullable=False),
        sa.Column("dm", sa.String(), nullable=False),
        sa.Column("dm_channel_id", NUMBER, nullable=True),
        sa.Column("hand_id", NUMBER, nullable=True),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name=op.f("fk_seats_match_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("match_id", "seat", name=op.f("pk_seats")),
    )
    with op.batch_alter_table("seats", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_seats_user_id_live"), ["user_id", "live"], unique=False
        )

    op.create_table(
        "placings",
        sa.Column("number", NUMBER, nullable=False),
        sa.Column("seat", NUMBER, autoincrement=False, nullable=False),
        sa.Column("guild_id", NUMBER, nullable=False),
        sa.Column("user_id", NUMBER, nullable=False),
        sa.Column("place", sa.String(), nullable=False),
        sa.Column("races_won", NUMBER, nullable=False),
        sa.Column("best_margin_ms", NUMBER, nullable=False),
        sa.Column("rating_before", NUMBER, nullable=True),
        sa.Column("rating_after", NUMBER, nullable=True),
        sa.ForeignKeyConstraint(["number"], ["results.number"], name=op.f("fk_placings_number")),
        sa.PrimaryKeyConstraint("number", "seat", name=op.f("pk_placings")),
    )
    with op.batch_alter_table("placings", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_placings_user_id_guild_id_number"),
            ["user_id", "guild_id", "number"],
            unique=False,
        )
