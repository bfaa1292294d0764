"""What a server's staff have chosen, and what each person has chosen for themselves."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from db.clubs.bars import lift_bar, still_barred
from db.connection.database import Database, from_row, upsert
from db.models import ClubRow, MemberRow, PreferencesRow
from db.values.matches import Pace, Pack


@dataclass(frozen=True, slots=True)
class Club:
    guild_id: int
    season: int = 1
    channels: Sequence[int] = ()
    """Where tables may be opened. Empty means anywhere."""
    threads: bool = False
    pace: Pace = Pace.LIVE
    house_rules: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    """Default options, by game."""
    language: str | None = None
    """None for that of whoever opens the table."""
    cards: Pack = Pack.FOUR_COLOUR
    pictures: bool = True
    only_staff_organise: bool = False
    player_role_id: int | None = None
    """The role that an open table may ping."""
    time_zone: str | None = None


@dataclass(frozen=True, slots=True)
class Preferences:
    pings: bool = True
    challenges: bool = True
    language: str | None = None
    """None for that of their Discord."""
    cards: Pack | None = None
    """None for the table's."""
    pictures: bool | None = None
    """None for as the table has it."""
    time_zone: str | None = None
    """For the start times that they type, on a server that has none."""


async def load_club(connection: AsyncConnection, guild_id: int) -> Club:
    row = (await connection.execute(select(ClubRow).where(ClubRow.guild_id == guild_id))).first()
    return (
        from_row(Club, row, pace=Pace(row.pace), cards=Pack(row.cards)) if row else Club(guild_id)
    )


class Clubs:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, guild_id: int) -> Club:
        async with self._database.read() as connection:
            return await load_club(connection, guild_id)

    async def change(self, guild_id: int, change: Callable[[Club], Club]) -> Club:
        """Read, change and save in one step, so that two staff cannot undo each other."""
        async with self._database.write() as connection:
            club = change(await load_club(connection, guild_id))
            await upsert(connection, ClubRow, [asdict(club)])
        return club

    async def forget_channel(self, guild_id: int, channel_id: int) -> None:
        """Take a deleted channel off the club's list, unless that would open all the others."""

        def without_it(club: Club) -> Club:
            others = [other for other in club.channels if other != channel_id]
            return replace(club, channels=others or club.channels)

        if channel_id in (await self.get(guild_id)).channels:
            await self.change(guild_id, without_it)

    async def barred_among(self, guild_id: int, user_ids: Sequence[int]) -> set[int]:
        query = select(MemberRow.user_id).where(
            MemberRow.user_id.in_(user_ids), MemberRow.guild_id == guild_id, MemberRow.barred
        )
        async with self._database.read() as connection:
            barred = set(await connection.scalars(query))
            return barred | await still_barred(connection, guild_id, user_ids)

    async def bar(self, guild_id: int, user_id: int, name: str) -> None:
        row = {"user_id": user_id, "guild_id": guild_id, "name": name, "barred": True}
        async with self._database.write() as connection:
            await upsert(connection, MemberRow, [row])

    async def unbar(self, guild_id: int, user_id: int) -> None:
        member = update(MemberRow).filter_by(user_id=user_id, guild_id=guild_id)
        async with self._database.write() as connection:
            await connection.execute(member.values(barred=False))
            await lift_bar(connection, guild_id, user_id)

    async def rename(self, guild_id: int, user_id: int, name: str) -> None:
        """Bring a member's name up to date, if one is stored at all."""
        who = {"user_id": user_id, "guild_id": guild_id}
        async with self._database.read() as connection:
            stored = await connection.scalar(select(MemberRow.name).filter_by(**who))
        if stored not in (None, name):
            async with self._database.write() as connection:
                await connection.execute(update(MemberRow).filter_by(**who).values(name=name))

    async def preferences(self, user_id: int) -> Preferences:
        query = select(PreferencesRow).where(PreferencesRow.user_id == user_id)
        async with self._database.read() as connection:
            row = (await connection.execute(query)).first()
        if row is None:
            return Preferences()
        return from_row(Preferences, row, cards=Pack(row.cards) if row.cards else None)

    async def set_preferences(self, user_id: int, preferences: Preferences) -> None:
        async with self._database.write() as connection:
            await upsert(connection, PreferencesRow, [{"user_id": user_id, **asdict(preferences)}])
