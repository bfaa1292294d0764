"""Stored matches as records."""

from collections.abc import AsyncIterator, Iterable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import select

from db.connection.database import Database
from db.matches.results import result_of
from db.matches.rows import load_log, load_matches
from db.models import MatchRow
from db.values.matches import Match, Status, StoredMatch
from db.values.ratings import Place, Result
from games.catalogue import game_named
from games.errors import RuleError
from games.log import Entry
from games.position import Position
from games.record import write_record


def record_of(match: Match, log: Iterable[Entry]) -> dict[str, Any]:
    """Ids are written as text, since many readers of JSON would round them."""
    game = game_named(match.game)(match.options, len(match.seats))
    players = [
        "Computer" if seat.level and not game.has_choices else str(seat.title)
        for seat in match.seats
    ]
    takeovers = [
        {"seat": number, "from": seat.left_at, "after": seat.left_reason}
        for number, seat in enumerate(match.seats)
        if seat.has_left
    ]
    further = {"match": str(match.id), "server": str(match.club_id), "players": players}
    optional = {"takeovers": takeovers, "helped": match.is_helped}
    return write_record(game, log, **further, **{k: v for k, v in optional.items() if v})


def outcome_of(result: Result | None) -> dict[str, Any]:
    """What an exported record gains. An unfinished match has no date, and no winner."""
    if result is None:
        return {"date": None, "winners": [], "scores": None}
    return {
        "date": f"{datetime.fromtimestamp(result.ended_at, UTC):%Y-%m-%dT%H:%M:%SZ}",
        "winners": [n for n, each in enumerate(result.placings) if each.place is Place.WON],
        "scores": [each.score for each in result.placings],
    }


async def every_match(database: Database, *, unfinished: bool) -> AsyncIterator[StoredMatch]:
    """Oldest first, read in short pages so that a running bot is never held up."""
    wanted = [Status.OVER, Status.PLAYING, Status.STOPPED] if unfinished else [Status.OVER]
    query = select(MatchRow.id).where(MatchRow.status.in_(wanted)).order_by(MatchRow.id).limit(100)
    last = 0
    while True:
        async with database.read() as connection:
            ids = list(await connection.scalars(query.where(MatchRow.id > last)))
            matches = await load_matches(connection, ids)
            page = [
                StoredMatch(
                    matches[id], await load_log(connection, id), await result_of(connection, id)
                )
                for id in ids
            ]
        if not page:
            return
        # An event keeps even its tables that were never dealt.
        for stored in filter(lambda each: each.log, page):
            yield _with_scores(stored)
        last = ids[-1]


def _with_scores(stored: StoredMatch) -> StoredMatch:
    """Replay a match whose result was stored without them."""
    match, result = stored.match, stored.result
    if result is None or result.placings[0].score is not None:
        return stored
    game = game_named(match.game)(match.options, len(match.seats))
    try:
        scores = game.scores(Position.replay(game, stored.log).state)
    except RuleError:
        return stored
    scored = (replace(each, score=n) for each, n in zip(result.placings, scores, strict=True))
    return replace(stored, result=replace(result, placings=tuple(scored)))
