"""The end of a deal stays on show for each player until they press Next deal."""

from collections.abc import Collection

from bot.table.snapshot import Snapshot
from db.values.matches import Match
from games.position import Position


def with_readers(match: Match, movers: Collection[int], *, has_deal_ended: bool) -> Match:
    """Mark every person as reading once a deal ends. Whoever moves has stopped."""
    for number, seat in enumerate(match.seats):
        is_still_reading = seat.is_reading and number not in movers
        is_reading = is_still_reading or (has_deal_ended and seat.is_seated)
        if is_reading != seat.is_reading:
            match = match.with_seat(number, is_reading=is_reading)
    return match


def position_shown(snapshot: Snapshot, seat: int | None) -> Position:
    """What a seat's hand shows. The public table goes on as soon as any player does."""
    match, deal_end = snapshot.match, snapshot.log.deal_end
    readers = (
        [each for each in match.seats if each.is_seated] if seat is None else [match.seats[seat]]
    )
    is_held = match.is_unfinished and all(each.is_reading for each in readers)
    return deal_end if deal_end and is_held else snapshot.position
