"""A pause: any player may ask, it begins when all present have, and any may refuse it or end it."""

from collections.abc import Collection
from dataclasses import replace

from bot.table.presence import is_present, seen
from db.values.matches import Match, PauseNews
from games.position import Position

LAPSES_AFTER = 60
"""Seconds, after which a move by someone who has not agreed ends the request."""


def holdouts(match: Match, position: Position) -> list[int]:
    """The people who are at the table, and have not asked for a pause."""
    undecided = [seat for seat in position.playing if not match.seats[seat].wants_pause]
    return [seat for seat in undecided if is_present(match, position, seat)]


def asked(match: Match, position: Position, seat: int, date: float) -> Match:
    since = match.pause_asked_at if _is_asked(match) else date
    match = replace(seen(match, seat), pause_asked_at=since, pause_news=None)
    return _begun_if_agreed(match.with_seat(seat, wants_pause=True), position)


def played_on(match: Match, seat: int) -> Match:
    """A seat ends the pause, takes back its own request, or turns down the others'."""
    match = seen(match, seat)
    if match.paused:
        return replace(match, paused=False, pause_news=PauseNews.RESUMED)
    if not match.seats[seat].wants_pause:
        return _without_request(match, PauseNews.REFUSED) if _is_asked(match) else match
    match = match.with_seat(seat, wants_pause=False)
    return match if _is_asked(match) else _without_request(match, None)


def expired(match: Match) -> Match:
    return replace(match, paused=False, pause_news=PauseNews.EXPIRED) if match.paused else match


def after_moves(match: Match, position: Position, movers: Collection[int], date: float) -> Match:
    """What moves that have led to `position` do to a request, and to the news of one."""
    if not _is_asked(match):
        return replace(match, pause_news=None) if match.pause_news else match
    if not any(match.seats[seat].wants_pause for seat in position.playing):
        return _without_request(match, None)
    is_old = date >= (match.pause_asked_at or 0) + LAPSES_AFTER
    if is_old and not set(movers).isdisjoint(holdouts(match, position)):
        return _without_request(match, PauseNews.LAPSED)
    return _begun_if_agreed(match, position)


def _is_asked(match: Match) -> bool:
    return any(seat.wants_pause for seat in match.seats)


def _begun_if_agreed(match: Match, position: Position) -> Match:
    return (
        match if holdouts(match, position) else replace(_without_request(match, None), paused=True)
    )


def _without_request(match: Match, news: PauseNews | None) -> Match:
    return replace(match.with_every_seat(wants_pause=False), pause_asked_at=None, pause_news=news)
