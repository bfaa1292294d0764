"""Add tables outside servers, turn pings, kept tables, parties and handicaps."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

WHOLE = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
FLAGS = ("matches.has_handicap", "matches.is_kept", "seats.is_owed_ping", "placings.was_absent")
COUNTS = ("seats.idle_turns", "seats.head_start_ms", "seats.wins")
OPTIONAL = ("matches.role_to_call", "placings.rank", "clubs.player_role_id")


def upgrade() -> None:
    for places, kind, default in (
        (("matches.reach",), sa.String(), "server"),
        (FLAGS, sa.Boolean(), sa.false()),
        (COUNTS, WHOLE, "0"),
        (OPTIONAL, WHOLE, None),
    ):
        for place in places:
            table, name = place.split(".")
            column = sa.Column(name, kind, server_default=default, nullable=default is None)
            op.add_column(table, column)
