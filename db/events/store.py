"""Stores events. Each change reads its event afresh, so nothing in memory can go stale."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, fields, replace
from typing import Any

from sqlalchemy import ColumnElement, Row, delete, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from db.connection.database import Database, from_row, upsert
from db.matches.results import load_results
from db.matches.visibility import Onlooker, sees_event
from db.models import Base, EntrantRow, EventRow, FixtureRow, NightMatchRow, ResultRow
from db.values.events import (
    UNFINISHED_STAGES,
    Cancellation,
    Decision,
    Entrant,
    Event,
    Fixture,
    SeriesEnd,
    Stage,
)
from db.values.matches import Pace
from db.values.ratings import Result
from games.events.formats import FORMATS
from games.events.night_scoring import Finish, NightMatch
from games.events.tournament import Pairing, Verdict

_OWN_TABLES = ("entrants", "fixtures", "night_matches")
_COLUMNS = [field.name for field in fields(Event) if field.name not in _OWN_TABLES]
_IS_UNFINISHED = EventRow.stage.in_(UNFINISHED_STAGES)
_IS_LIVE = or_(_IS_UNFINISHED, EventRow.version > EventRow.shown_version)


class EventStore:
    """Every method may raise `Unavailable`. Lists have only each event's own row, newest first."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._is_ours = database.shards.holding(EventRow.guild_id)

    async def add(self, event: Event) -> None:
        async with self._database.write() as connection:
            await _save(connection, None, event)

    async def get(self, event_id: int) -> Event | None:
        async with self._database.read() as connection:
            return await _load(connection, event_id)

    async def change(self, event_id: int, change: Callable[[Event], Event]) -> Event:
        """Read, change and save in one step. If `change` raises, nothing is saved."""
        async with self._database.write() as connection:
            old = await _load(connection, event_id)
            assert old, "an event is never deleted"
            new = change(old)
            if new != old:
                new = replace(new, version=old.version + 1)
                await _save(connection, old, new)
        return new

    async def follow(self, event_id: int, following: Callable[[Event], Event | SeriesEnd]) -> Event:
        """Add the next event of a series, or end the series, unless either has been done."""
        async with self._database.write() as connection:
            old = await _load(connection, event_id)
            assert old, "an event is never deleted"
            if not old.is_owed_next:
                return old
            new = replace(old, version=old.version + 1)
            if isinstance(after := following(old), SeriesEnd):
                new = replace(new, series_end=after)
            else:
                new = replace(new, next_id=after.id)
                await _save(connection, None, after)
            await _save(connection, old, new)
        return new

    async def note(self, event_id: int, **columns: int | str) -> None:
        """Store what has become of an event's message. That is no reason to draw it again."""
        async with self._database.write() as connection:
            await connection.execute(update(EventRow).filter_by(id=event_id).values(**columns))

    async def rename(self, guild_id: int, user_id: int, name: str) -> None:
        """Bring someone's name up to date in a server's unfinished events."""
        here = select(EventRow.id).where(EventRow.guild_id == guild_id, _IS_UNFINISHED)
        stale = EntrantRow.user_id == user_id, EntrantRow.name != name
        async with self._database.read() as connection:
            query = select(EntrantRow.event_id).where(*stale, EntrantRow.event_id.in_(here))
            ids = list(await connection.scalars(query))
        if ids:
            async with self._database.write() as connection:
                renaming = update(EntrantRow).where(*stale, EntrantRow.event_id.in_(ids))
                await connection.execute(renaming.values(name=name))

    async def to_take_up(self) -> list[Event]:
        """Those of our shards that are unfinished, or whose last change may not have been shown."""
        return await self._list(or_(_IS_LIVE, EventRow.listed_as != ""), self._is_ours)

    async def nights_to_update(self, guild_id: int) -> list[Event]:
        """A server's nights that are going on, or of which a result has been voided or restored."""
        has_begun = EventRow.ends_at.is_not(None)
        return await self._list(EventRow.guild_id == guild_id, has_begun, _IS_LIVE)

    async def of_season(self, series_id: int, season: int, onlooker: Onlooker) -> list[Event]:
        """Those of a series that were played to the end in one season, whole and oldest first."""
        query = select(EventRow.id).filter_by(series_id=series_id, season=season, stage=Stage.OVER)
        async with self._database.read() as connection:
            ids = sorted(await connection.scalars(query.where(sees_event(onlooker))))
            return [event for each in ids if (event := await _load(connection, each))]

    async def unfinished(self, guild_id: int) -> list[Event]:
        return await self._list(EventRow.guild_id == guild_id, _IS_UNFINISHED)

    async def in_guild(self, guild_id: int, onlooker: Onlooker) -> list[Event]:
        return await self._list(EventRow.guild_id == guild_id, sees_event(onlooker))

    async def is_seen(self, event_id: int, onlooker: Onlooker) -> bool:
        return bool(await self._list(EventRow.id == event_id, sees_event(onlooker)))

    async def involving(self, user_id: int) -> list[Event]:
        """The unfinished events that someone has entered or organises, on our shards."""
        entered = EventRow.id.in_(select(EntrantRow.event_id).filter_by(user_id=user_id))
        is_theirs = or_(entered, EventRow.organiser_id == user_id)
        return await self._list(is_theirs, _IS_UNFINISHED, self._is_ours)

    async def has_changed(self, event: Event) -> bool:
        return bool(await self._list(EventRow.id == event.id, EventRow.version != event.version))

    async def won_by(self, guild_id: int, user_id: int, onlooker: Onlooker) -> list[Event]:
        theirs = select(EntrantRow.event_id).filter_by(user_id=user_id, is_champion=True)
        is_here = EventRow.guild_id == guild_id
        return await self._list(EventRow.id.in_(theirs), is_here, sees_event(onlooker))

    async def results_of(self, event: Event) -> dict[int, Result]:
        """Those of its matches that have one, by the match's id."""
        match_ids = [n for each in event.fixtures for n in (each.match_id, each.voided_id) if n]
        match_ids += [each.match_id for each in event.night_matches]
        query = select(ResultRow).where(ResultRow.match_id.in_(match_ids))
        async with self._database.read() as connection:
            return {result.match_id: result for result in await load_results(connection, query)}

    async def _list(self, *conditions: ColumnElement[bool]) -> list[Event]:
        """Newest first, without their entrants and fixtures."""
        query = select(EventRow).where(*conditions).order_by(EventRow.id.desc())
        async with self._database.read() as connection:
            return [_event(row, (), (), ()) for row in await connection.execute(query)]


async def _load(connection: AsyncConnection, event_id: int) -> Event | None:
    row = (await connection.execute(select(EventRow).filter_by(id=event_id))).first()
    if row is None:
        return None
    entrants = select(EntrantRow).filter_by(event_id=event_id).order_by(EntrantRow.number)
    fixtures = select(FixtureRow).filter_by(event_id=event_id).order_by(FixtureRow.number)
    matches = select(NightMatchRow).filter_by(event_id=event_id).order_by(NightMatchRow.number)
    # Entrants last: a read that straddles a change then has every one that the others name.
    paired = tuple(fixture_of(each) for each in await connection.execute(fixtures))
    played = tuple(map(_night_match, await connection.execute(matches))) if row.ends_at else ()
    entered = tuple(from_row(Entrant, each) for each in await connection.execute(entrants))
    return _event(row, entered, paired, played)


def _event(
    row: Row[Any],
    entrants: Sequence[Entrant],
    fixtures: Sequence[Fixture],
    night_matches: Sequence[NightMatch],
) -> Event:
    return from_row(
        Event,
        row,
        format=FORMATS[row.format],
        pace=Pace(row.pace),
        stage=Stage(row.stage),
        cancellation=row.cancellation and Cancellation(row.cancellation),
        entrants=entrants,
        fixtures=fixtures,
        night_matches=night_matches,
        series_end=row.series_end and SeriesEnd(row.series_end),
    )


def _night_match(row: Row[Any]) -> NightMatch:
    return from_row(NightMatch, row, finishes=tuple(Finish(**each) for each in row.finishes))


def fixture_of(row: Row[Any]) -> Fixture:
    pairing = from_row(Pairing, row, verdict=row.verdict and Verdict(row.verdict))
    return from_row(Fixture, row, pairing=pairing, decision=row.decision and Decision(row.decision))


async def _save(connection: AsyncConnection, old: Event | None, new: Event) -> None:
    row = {name: getattr(new, name) for name in _COLUMNS} | {"format": new.format.name}
    await upsert(connection, EventRow, [row])
    for model, rows_of in (
        (EntrantRow, _entrant_rows),
        (FixtureRow, _fixture_rows),
        (NightMatchRow, _night_match_rows),
    ):
        await _replace_rows(connection, model, new.id, rows_of(old) if old else [], rows_of(new))


async def _replace_rows(
    connection: AsyncConnection,
    model: type[Base],
    event_id: int,
    old: Sequence[dict[str, Any]],
    new: Sequence[dict[str, Any]],
) -> None:
    """Write only those that differ."""
    changed = [
        row | {"event_id": event_id, "number": number}
        for number, row in enumerate(new)
        if number >= len(old) or row != old[number]
    ]
    await upsert(connection, model, changed)
    for number in range(len(new), len(old)):
        await connection.execute(delete(model).filter_by(event_id=event_id, number=number))


def _entrant_rows(event: Event) -> list[dict[str, Any]]:
    champions = event.champions
    return [asdict(each) | {"is_champion": n in champions} for n, each in enumerate(event.entrants)]


def _night_match_rows(event: Event) -> list[dict[str, Any]]:
    return [asdict(each) for each in event.night_matches]


def _fixture_rows(event: Event) -> list[dict[str, Any]]:
    return [row.pop("pairing") | row for row in map(asdict, event.fixtures)]
