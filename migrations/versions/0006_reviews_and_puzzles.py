"""Keep reviews and daily puzzles, and note on each result which computer it was against."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "reviews",
        sa.Column("match_id", WHOLE, nullable=False),
        sa.Column("verdicts", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["match_id"], ["matches.id"], name="fk_reviews_match_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("match_id", name="pk_reviews"),
    )
    op.create_table(
        "puzzles",
        sa.Column("user_id", WHOLE, nullable=False, autoincrement=False),
        sa.Column("day", WHOLE, nullable=False, autoincrement=False),
        sa.Column("game", sa.String(), nullable=False),
        sa.Column("misses", WHOLE, nullable=False),
        sa.Column("last_miss", sa.String(), nullable=False),
        sa.Column("is_solved", sa.Boolean(), nullable=False),
        sa.Column("has_given_up", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "day", "game", name="pk_puzzles"),
    )
    op.add_column("placings", sa.Column("against", sa.String(), nullable=True))
    op.execute(
        "UPDATE placings SET against = ("
        " SELECT max(seats.level) FROM results JOIN seats ON seats.match_id = results.match_id"
        " WHERE results.number = placings.number AND seats.seat != placings.seat"
        ") WHERE number IN (SELECT number FROM results WHERE unrated = 'computer')"
    )
    op.create_index(
        "ix_placings_user_id_guild_id_against", "placings", ["user_id", "guild_id", "against"]
    )
