"""Seats computers at a table for a group, before the deal."""

from collections.abc import Sequence

from db.values.matches import Seat
from games.computer.player import Level

NAMES = ("Chip", "Bolt", "Pixel", "Gizmo", "Dot")
"""Each begins with its own letter, and is short enough for a plate."""


def new_computer(seats: Sequence[Seat], bot_id: int, level: Level) -> Seat:
    """A computer whose name no other in these seats has."""
    taken = {seat.name for seat in seats if seat.level}
    return Seat(bot_id, next((name for name in NAMES if name not in taken), ""), level)


def filled(seats: Sequence[Seat], size: int, bot_id: int, level: Level) -> tuple[Seat, ...]:
    """These seats, and after them as many computers as make a table of `size`."""
    table = tuple(seats)
    while len(table) < size:
        table = (*table, new_computer(table, bot_id, level))
    return table


def usual_level(seats: Sequence[Seat]) -> Level:
    """For a computer that nobody has chosen a level for: that of the last one seated."""
    return next((seat.level for seat in reversed(seats) if seat.level), Level.MEDIUM)


def last_computer(seats: Sequence[Seat]) -> int | None:
    return max((number for number, seat in enumerate(seats) if seat.level), default=None)
