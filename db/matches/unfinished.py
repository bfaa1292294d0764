"""Queries that find the challenges and matches that have not ended."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, exists, func, select, true, update

from db.connection.database import Database
from db.matches.rows import load_matches
from db.models import MATCH_CLUB, MatchRow, SeatRow, TokenRow
from db.values.matches import UNFINISHED, Match, Pace, Reach, Status, StopReason


class UnfinishedMatches:
    """Recovery and alarms cover only this process's shards."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._is_ours = database.shards.holding(MATCH_CLUB)

    async def restart_live_clocks(self, date: float, uptime: float) -> None:
        """Start every wait at live pace afresh, since its moves do not store their clocks."""
        afresh = {
            "seconds_left": MatchRow.allowance,
            "counted_at": uptime,
            "alarm": date + MatchRow.allowance / 2,
            "is_past_half_time": False,
            "deadline": date + MatchRow.allowance,
        }
        live = update(MatchRow).where(MatchRow.status.in_(UNFINISHED), MatchRow.pace == Pace.LIVE)
        async with self._database.write() as connection:
            await connection.execute(live.where(self._is_ours).values(afresh))

    async def give_up(self, match_id: int, reason: StopReason) -> None:
        """End a match without reading it, unless it has ended. Its log is kept as it is."""
        stopped = {"status": Status.STOPPED, "stop_reason": reason}
        match = update(MatchRow).where(MatchRow.id == match_id)
        async with self._database.write() as connection:
            await connection.execute(match.values(unshown=False))
            await connection.execute(match.where(MatchRow.status.in_(UNFINISHED)).values(stopped))
            await connection.execute(
                update(SeatRow).where(SeatRow.match_id == match_id), {"live": False}
            )

    async def to_load_at_start(self, computer_id: int) -> list[int]:
        """Those that cannot be left in storage until someone clicks or an alarm is due."""
        async with self._database.read() as connection:
            ours = select(MatchRow.id).where(self._is_ours).order_by(MatchRow.id)
            unshown = list(await connection.scalars(ours.filter_by(unshown=True)))
            its_seats = ours.join(SeatRow).filter_by(user_id=computer_id, live=True)
            against_computer = list(await connection.scalars(its_seats))
            has_tokens = MatchRow.id.in_(select(TokenRow.match_id))
            has_stand_in = exists().where(
                SeatRow.match_id == MatchRow.id, SeatRow.is_covered | SeatRow.left_at.is_not(None)
            )
            in_play = ours.where(has_tokens | has_stand_in, MatchRow.status.in_(UNFINISHED))
            others = list(await connection.scalars(in_play))
        live = await self._ids((MatchRow.pace == Pace.LIVE) & self._is_ours)
        return list(dict.fromkeys([*live, *unshown, *against_computer, *others]))

    async def next_alarms(self, limit: int, but_not: Iterable[int]) -> list[tuple[float, int]]:
        """The soonest alarms of daily matches, each with its match."""
        alarms = []
        async with self._database.read() as connection:
            # Asked for one status at a time, the index gives them already in order.
            for status in UNFINISHED:
                rows = await connection.execute(
                    select(MatchRow.alarm, MatchRow.id)
                    .where(MatchRow.status == status, MatchRow.pace == Pace.DAILY)
                    .where(MatchRow.id.not_in(list(but_not)), self._is_ours)
                    .order_by(MatchRow.alarm)
                    .limit(limit)
                )
                alarms += [(alarm, match_id) for alarm, match_id in rows]
        return sorted(alarms)[:limit]

    async def of(self, user_id: int, *, only_accepted: bool = False) -> list[int]:
        query = select(SeatRow.match_id).where(SeatRow.user_id == user_id, SeatRow.live == true())
        if only_accepted:
            has_opened_it = MatchRow.is_open & (SeatRow.seat == 0)
            query = query.join(MatchRow).where(SeatRow.ready | has_opened_it)
            query = query.where(SeatRow.left_at.is_(None))
        async with self._database.read() as connection:
            return sorted(await connection.scalars(query))

    async def of_member(self, user_id: int, club_id: int) -> list[int]:
        """A user's matches in one club."""
        query = select(SeatRow.match_id).filter_by(user_id=user_id, live=True).join(MatchRow)
        async with self._database.read() as connection:
            return sorted(await connection.scalars(query.where(MATCH_CLUB.in_([club_id]))))

    async def naming_otherwise(self, guild_id: int, user_id: int, name: str) -> list[int]:
        """A user's matches on one server that have them under another name."""
        query = select(SeatRow.match_id).filter_by(user_id=user_id, live=True)
        query = query.where(SeatRow.name != name).join(MatchRow).filter_by(guild_id=guild_id)
        async with self._database.read() as connection:
            return list(await connection.scalars(query))

    async def in_guild(self, guild_id: int) -> list[int]:
        return await self._ids((MatchRow.guild_id == guild_id) & (MatchRow.reach == Reach.SERVER))

    async def count_in_guild(self, guild_id: int) -> int:
        """An event's tables are left out, since events have limits of their own."""
        query = select(func.count()).where(
            MatchRow.guild_id == guild_id,
            MatchRow.status.in_(UNFINISHED),
            MatchRow.event_id.is_(None),
        )
        async with self._database.read() as connection:
            return await connection.scalar(query) or 0

    async def in_channel(self, guild_id: int, channel_id: int) -> list[int]:
        return await self._ids(
            (MatchRow.guild_id == guild_id) & (MatchRow.channel_id == channel_id)
        )

    async def shown_in(self, message_ids: Iterable[int]) -> list[int]:
        return await self._ids(MatchRow.message_id.in_(list(message_ids)))

    async def of_event(self, event_id: int) -> list[int]:
        return await self._ids(MatchRow.event_id == event_id)

    async def rematches_of(self, match_id: int) -> list[int]:
        return await self._ids(MatchRow.rematch_of == match_id)

    async def load(self, ids: Iterable[int]) -> list[Match]:
        """These matches, even if they have ended since they were found."""
        async with self._database.read() as connection:
            return list((await load_matches(connection, ids)).values())

    async def _ids(self, condition: ColumnElement[bool]) -> list[int]:
        query = select(MatchRow.id).where(MatchRow.status.in_(UNFINISHED), condition)
        async with self._database.read() as connection:
            return sorted(await connection.scalars(query))
