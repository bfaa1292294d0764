"""Who is to be told that it is their turn."""

from db.values.matches import Match, Reach
from games.position import Position


def with_pings_owed(match: Match, before: Position, after: Position, movers: list[int]) -> Match:
    """At daily pace, mark whoever is newly awaited, unless they have just moved themselves."""
    if match.is_watched or match.reach is not Reach.SERVER:
        return match
    for number, seat in enumerate(match.seats):
        is_waiting = number in after.awaited and number not in movers and not seat.is_automatic
        is_owed = is_waiting and (seat.is_owed_ping or number not in before.awaited)
        match = match.with_seat(number, is_owed_ping=is_owed)
    return match
