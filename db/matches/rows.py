"""Turns a match into its rows, and back."""

from collections.abc import Iterable
from dataclasses import asdict, fields
from typing import Any

from sqlalchemy import Row, delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from db.connection.database import from_row, upsert
from db.connection.errors import Stale
from db.models import EntryRow, MatchRow, MemberRow, SeatRow
from db.values.matches import (
    UNFINISHED,
    Controls,
    Dm,
    Match,
    Pace,
    Pack,
    PauseNews,
    Reach,
    Seat,
    Status,
    Stop,
    StopReason,
    Wait,
)
from games.computer.player import Level
from games.log import Entry, read_own_entry

_COLUMNS = [field.name for field in fields(Match) if field.name not in ("seats", "wait", "stop")]


def wait_row(wait: Wait) -> dict[str, Any]:
    """The alarm is stored too, so that an index finds the next."""
    return asdict(wait) | {"alarm": wait.alarm}


async def save_match(connection: AsyncConnection, match: Match, *, unshown: bool) -> None:
    row = {name: getattr(match, name) for name in _COLUMNS} | wait_row(match.wait)
    row |= {"stop_reason": match.stop.reason if match.stop else "", "unshown": unshown}
    await upsert(connection, MatchRow, [row])
    if match.status is Status.WAITING:
        # Someone may have left.
        await connection.execute(delete(SeatRow).where(SeatRow.match_id == match.id))
    seats = [
        asdict(seat)
        | {"match_id": match.id, "seat": n, "live": match.is_unfinished}
        | {"wishes": " ".join(seat.wishes), "picks": " ".join(seat.picks)}
        for n, seat in enumerate(match.seats)
    ]
    await upsert(connection, SeatRow, seats)


async def save_message_ids(connection: AsyncConnection, match: Match) -> None:
    # An erasure changes a seat's user and a DM's channel, and must not be undone from memory.
    table = update(MatchRow).filter_by(id=match.id, channel_id=match.channel_id)
    await connection.execute(
        table.values(message_id=match.message_id, is_reposting=match.is_reposting)
    )
    for seat in match.seats:
        hand = update(SeatRow).filter_by(match_id=match.id, user_id=seat.user_id)
        await connection.execute(
            hand.values(
                dm_channel_id=seat.dm_channel_id,
                hand_id=seat.hand_id,
                is_reposting=seat.is_reposting,
                is_owed_ping=seat.is_owed_ping,
            )
        )


async def check_follows(connection: AsyncConnection, match_id: int, version: int) -> None:
    """Raise `Stale` unless the match is stored at this version and unfinished, or is new."""
    last = select(func.max(EntryRow.number)).filter_by(match_id=match_id).scalar_subquery()
    query = select(MatchRow.status, func.coalesce(last + 1, 0)).where(MatchRow.id == match_id)
    status, stored = (await connection.execute(query)).first() or (Status.WAITING, 0)
    if status not in UNFINISHED or stored != version:
        raise Stale(f"match {match_id} is {status} at version {stored}, not at {version}")


async def save_names(connection: AsyncConnection, match: Match) -> None:
    """Keep the names of newcomers to the leaderboard. Those that it has may be newer."""
    people = [
        {"user_id": seat.user_id, "guild_id": match.guild_id, "name": seat.name}
        for seat in match.seats
        if seat.is_person and match.club_id
    ]
    await upsert(connection, MemberRow, people, overwrite=False)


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


def _seat(row: Row[Any]) -> Seat:
    level = Level(row.level) if row.level else None
    wishes, picks = tuple(row.wishes.split()), tuple(row.picks.split())
    cards = Pack(row.cards) if row.cards else None
    return from_row(Seat, row, level=level, cards=cards, wishes=wishes, picks=picks, dm=Dm(row.dm))


def _match(row: Row[Any], seats: list[Seat]) -> Match:
    return from_row(
        Match,
        row,
        seats=tuple(seats),
        wait=from_row(Wait, row),
        status=Status(row.status),
        pace=Pace(row.pace),
        reach=Reach(row.reach),
        controls=Controls(row.controls),
        cards=Pack(row.cards),
        pause_news=PauseNews(row.pause_news) if row.pause_news else None,
        stop=Stop(StopReason(row.stop_reason)) if row.stop_reason else None,
    )
