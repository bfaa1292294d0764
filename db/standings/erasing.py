"""Erases a person from matches, results and preferences."""

from sqlalchemy import delete, select, union, update
from sqlalchemy.ext.asyncio import AsyncConnection

from db.clubs.bars import keep_bars
from db.clubs.erasure import Erasure
from db.models import (
    MATCH_CLUB,
    MatchRow,
    MemberRow,
    PlacingRow,
    PreferencesRow,
    RivalryRow,
    SeatRow,
    StandingRow,
    TokenRow,
)
from db.values.matches import ENGLISH, UNFINISHED


async def erase_player(erasure: Erasure) -> bool:
    """Their results stay under an alias, since their opponents' ratings rest on them."""
    connection, user_id = erasure.connection, erasure.user_id
    servers = union(
        select(MATCH_CLUB).join_from(MatchRow, SeatRow).where(SeatRow.user_id == user_id),
        select(MemberRow.guild_id).where(MemberRow.user_id == user_id),
    )
    guild_ids = list(filter(erasure.shards.hold, await connection.scalars(servers)))
    for guild_id in guild_ids:
        await _rename(connection, guild_id, user_id, erasure.alias_in(guild_id))
    await keep_bars(connection, user_id)
    memberships = delete(MemberRow).filter_by(user_id=user_id)
    await connection.execute(memberships.where(MemberRow.guild_id.in_(guild_ids)))
    await connection.execute(delete(TokenRow).filter_by(user_id=user_id))
    chosen = await connection.execute(delete(PreferencesRow).filter_by(user_id=user_id))
    return bool(guild_ids or chosen.rowcount)


async def _rename(connection: AsyncConnection, guild_id: int, user_id: int, alias: int) -> None:
    if not guild_id:
        # The id of a DM says whose it is.
        theirs = MatchRow.id.in_(select(SeatRow.match_id).filter_by(user_id=user_id))
        in_dms = update(MatchRow).where(theirs, MatchRow.status.not_in(UNFINISHED))
        nowhere = {"channel_id": 0, "message_id": None, "unshown": False}
        await connection.execute(in_dms.filter_by(guild_id=0).values(nowhere))
    is_here = select(MatchRow.id).where(MatchRow.id == SeatRow.match_id, MATCH_CLUB.in_([guild_id]))
    await connection.execute(
        update(SeatRow)
        .where(SeatRow.user_id == user_id, is_here.exists())
        .values(user_id=alias, name="", dm_channel_id=None, hand_id=None)
        .values(language=ENGLISH, cards=None, pictures=None)
    )
    # No index begins with the rival, so this looks only at the rows of those whom they have met.
    played = select(PlacingRow.number).filter_by(user_id=user_id, guild_id=guild_id)
    rivals = select(PlacingRow.user_id).where(PlacingRow.number.in_(played))
    against = update(RivalryRow).filter_by(rival_id=user_id, guild_id=guild_id)
    await connection.execute(against.where(RivalryRow.user_id.in_(rivals)).values(rival_id=alias))
    for model in (PlacingRow, StandingRow, RivalryRow):
        await connection.execute(
            update(model).filter_by(user_id=user_id, guild_id=guild_id).values(user_id=alias)
        )
