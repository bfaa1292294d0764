"""A match as it is stored, from the challenge on: who sits where, its clock, and its log."""

from __future__ import annotations

from collections.abc import AsyncIterator, Iterable, Mapping
from dataclasses import asdict, dataclass, fields, replace
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Row, delete, func, select, true, update
from sqlalchemy.ext.asyncio import AsyncConnection

from db.database import Database, from_row, upsert
from db.models import EntryRow, MatchRow, MemberRow, SeatRow
from games.catalogue import game_named
from games.computer.player import Level
from games.game import with_item
from games.log import Entry, read_own_entry
from games.record import write_record

FORMER_PLAYER = "a former player"


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    OVER = "over"
    STOPPED = "stopped"
    """Ended with no result. A challenge that ends so is not kept."""


LIVE = (Status.WAITING, Status.PLAYING)


class Pace(StrEnum):
    LIVE = "live"
    DAILY = "daily"


class Controls(StrEnum):
    """How the move that has a reaction may be made."""

    BOTH = "both"
    BUTTON = "button"
    REACTION = "reaction"


class Dm(StrEnum):
    OPEN = "open"
    CLOSED = "closed"
    """The hand could not be delivered, and the table says where to find it."""
    FOUND = "found"
    """The player has since used My hand, so the table need say no more."""


@dataclass(frozen=True, slots=True)
class Seat:
    user_id: int
    name: str
    level: Level | None = None
    """Set if the computer sits here."""
    ready: bool = True
    """False until a challenged player accepts."""
    auto: bool = False
    wants_pause: bool = False
    picks: tuple[str, ...] = ()
    """What the player has ticked towards their next move, such as cards to discard."""
    dm: Dm = Dm.OPEN
    dm_channel_id: int | None = None
    hand_id: int | None = None

    @property
    def is_former(self) -> bool:
        """Whether this person has had themselves erased."""
        return self.user_id < 0


@dataclass(frozen=True, slots=True)
class Wait:
    """The clock on whatever a table is waiting for."""

    allowance: float
    alarm: float
    """When the host must next look: at half time, and after that at the deadline."""
    deadline: float

    @classmethod
    def starting(cls, now: float, allowance: float) -> Wait:
        return cls(allowance, now + allowance / 2, now + allowance)


@dataclass(frozen=True, slots=True)
class Match:
    id: int
    """The id of the interaction that opened it, so that a doubled command opens one table."""
    guild_id: int
    channel_id: int
    game: str
    options: Mapping[str, Any]
    seats: tuple[Seat, ...]
    wait: Wait
    status: Status = Status.WAITING
    is_open: bool = False
    pace: Pace = Pace.LIVE
    controls: Controls = Controls.BOTH
    rated: bool = True
    rematch_of: int | None = None
    message_id: int | None = None
    paused: bool = False
    stop_reason: str = ""

    @property
    def is_live(self) -> bool:
        return self.status in LIVE

    @property
    def has_computer(self) -> bool:
        return any(seat.level for seat in self.seats)

    def seat_of(self, user_id: int) -> int | None:
        return next((n for n, seat in enumerate(self.seats) if seat.user_id == user_id), None)

    def with_seat(self, number: int, **changes: Any) -> Match:
        changed = replace(self.seats[number], **changes)
        return replace(self, seats=with_item(self.seats, number, changed))

    def with_every_seat(self, **changes: Any) -> Match:
        return replace(self, seats=tuple(replace(seat, **changes) for seat in self.seats))


_MATCH_COLUMNS = [field.name for field in fields(Match) if field.name not in ("seats", "wait")]


async def save_match(connection: AsyncConnection, match: Match, *, unshown: bool) -> None:
    row = {name: getattr(match, name) for name in _MATCH_COLUMNS} | asdict(match.wait)
    await upsert(connection, MatchRow, [row | {"unshown": unshown}])
    if match.is_open and match.status is Status.WAITING:
        # Someone may have left.
        await connection.execute(delete(SeatRow).where(SeatRow.match_id == match.id))
    seats = [
        asdict(seat)
        | {"match_id": match.id, "seat": n, "live": match.is_live, "picks": " ".join(seat.picks)}
        for n, seat in enumerate(match.seats)
    ]
    await upsert(connection, SeatRow, seats)


async def save_names(connection: AsyncConnection, match: Match) -> None:
    """Keep the names that the leaderboard will show."""
    people = [
        {"user_id": seat.user_id, "guild_id": match.guild_id, "name": seat.name}
        for seat in match.seats
        if seat.level is None and not seat.is_former
    ]
    await upsert(connection, MemberRow, people)


async def delete_match(connection: AsyncConnection, match_id: int) -> None:
    await connection.execute(delete(MatchRow).where(MatchRow.id == match_id))


async def load_matches(connection: AsyncConnection, ids: Iterable[int]) -> dict[int, Match]:
    wanted = list(ids)
    seats: dict[int, list[Seat]] = {}
    query = select(SeatRow).where(SeatRow.match_id.in_(wanted)).order_by(SeatRow.seat)
    for row in await connection.execute(query):
        seats.setdefault(row.match_id, []).append(_seat(row))
    rows = await connection.execute(select(MatchRow).where(MatchRow.id.in_(list(seats))))
    return {row.id: _match(row, seats[row.id]) for row in rows}


async def load_log(connection: AsyncConnection, match_id: int) -> list[Entry]:
    query = select(EntryRow.entry).where(EntryRow.match_id == match_id).order_by(EntryRow.number)
    return [read_own_entry(entry) for entry in await connection.scalars(query)]


def record_of(match: Match, log: Iterable[Entry]) -> dict[str, Any]:
    """Ids are written as text, since many readers of JSON would round them."""
    game = game_named(match.game)(match.options, len(match.seats))
    players = [seat.name for seat in match.seats]
    return write_record(game, log, match=str(match.id), server=str(match.guild_id), players=players)


async def every_match(
    database: Database, *, unfinished: bool
) -> AsyncIterator[tuple[Match, list[Entry]]]:
    """Oldest first, read in short pages so that a running bot is never held up."""
    wanted = [Status.OVER, Status.PLAYING, Status.STOPPED] if unfinished else [Status.OVER]
    query = select(MatchRow.id).where(MatchRow.status.in_(wanted)).order_by(MatchRow.id).limit(100)
    last = 0
    while True:
        async with database.read() as connection:
            ids = list(await connection.scalars(query.where(MatchRow.id > last)))
            matches = await load_matches(connection, ids)
            page = [(matches[id], await load_log(connection, id)) for id in ids]
        if not page:
            return
        for match_and_log in page:
            yield match_and_log
        last = ids[-1]


class LiveMatches:
    """Finds the challenges and matches that have not ended."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def restart_clocks(self, now: float) -> None:
        """The bot's downtime costs nobody a game."""
        afresh = {"alarm": now + MatchRow.allowance / 2, "deadline": now + MatchRow.allowance}
        async with self._database.write() as connection:
            await connection.execute(
                update(MatchRow).where(MatchRow.status.in_(LIVE)).values(afresh)
            )

    async def give_up(self, match_id: int, reason: str) -> None:
        """End a match without reading it. Its log is kept as it is."""
        stopped = {"status": Status.STOPPED, "stop_reason": reason}
        async with self._database.write() as connection:
            await connection.execute(update(MatchRow).where(MatchRow.id == match_id), stopped)
            await connection.execute(
                update(SeatRow).where(SeatRow.match_id == match_id), {"live": False}
            )

    async def needing_the_host(self, computer_id: int) -> list[int]:
        """Those that cannot be left in storage until someone clicks or an alarm is due."""
        return list({*await self._ids(MatchRow.pace == Pace.LIVE), *await self.of(computer_id)})

    async def unshown(self) -> list[int]:
        return await self._ids(MatchRow.unshown == true())

    async def mark_shown(self, match_id: int) -> None:
        async with self._database.write() as connection:
            await connection.execute(update(MatchRow).filter_by(id=match_id), {"unshown": False})

    async def next_alarms(self, limit: int, but_not: Iterable[int]) -> list[tuple[float, int]]:
        """The soonest alarms of daily matches, each with its match."""
        alarms = []
        async with self._database.read() as connection:
            # Asked for one status at a time, the index gives them already in order.
            for status in LIVE:
                rows = await connection.execute(
                    select(MatchRow.alarm, MatchRow.id)
                    .where(MatchRow.status == status, MatchRow.pace == Pace.DAILY)
                    .where(MatchRow.id.not_in(list(but_not)))
                    .order_by(MatchRow.alarm)
                    .limit(limit)
                )
                alarms += [(alarm, match_id) for alarm, match_id in rows]
        return sorted(alarms)[:limit]

    async def of(self, user_id: int, *, only_accepted: bool = False) -> list[int]:
        query = select(SeatRow.match_id).where(SeatRow.user_id == user_id, SeatRow.live == true())
        if only_accepted:
            query = query.where(SeatRow.ready)
        async with self._database.read() as connection:
            return sorted(await connection.scalars(query))

    async def in_guild(self, guild_id: int) -> list[int]:
        return await self._ids(MatchRow.guild_id == guild_id)

    async def count_in_guild(self, guild_id: int) -> int:
        query = select(func.count()).where(MatchRow.guild_id == guild_id, MatchRow.status.in_(LIVE))
        async with self._database.read() as connection:
            return await connection.scalar(query) or 0

    async def in_channel(self, guild_id: int, channel_id: int) -> list[int]:
        return await self._ids(
            (MatchRow.guild_id == guild_id) & (MatchRow.channel_id == channel_id)
        )

    async def shown_in(self, message_ids: Iterable[int]) -> list[int]:
        return await self._ids(MatchRow.message_id.in_(list(message_ids)))

    async def rematches_of(self, match_id: int) -> list[int]:
        return await self._ids(MatchRow.rematch_of == match_id)

    async def load(self, ids: Iterable[int]) -> list[Match]:
        """These matches, even if they have ended since they were found."""
        async with self._database.read() as connection:
            return list((await load_matches(connection, ids)).values())

    async def _ids(self, condition: ColumnElement[bool]) -> list[int]:
        query = select(MatchRow.id).where(MatchRow.status.in_(LIVE), condition)
        async with self._database.read() as connection:
            return sorted(await connection.scalars(query))


def _seat(row: Row[Any]) -> Seat:
    level = Level(row.level) if row.level else None
    return from_row(Seat, row, level=level, picks=tuple(row.picks.split()), dm=Dm(row.dm))


def _match(row: Row[Any], seats: list[Seat]) -> Match:
    return from_row(
        Match,
        row,
        seats=tuple(seats),
        wait=from_row(Wait, row),
        status=Status(row.status),
        pace=Pace(row.pace),
        controls=Controls(row.controls),
    )
