"""In a thinking game for a group, the computer plays for whoever misses a turn or leaves.

The rules see nothing of it. They get the same moves from the same seat.
"""

from collections.abc import Collection, Iterable

from db.values.matches import Match, Seat
from games.computer.player import Level
from games.log import TIMEOUT


def level_of(seat: Seat) -> Level:
    """How well an automatic seat plays. A missed turn is played weakly, so that it never pays."""
    return seat.level or (Level.MEDIUM if seat.has_left else Level.EASY)


def is_deserted(match: Match) -> bool:
    """Whether every person has left, so that the computer would be playing for nobody."""
    return all(seat.has_left for seat in match.people)


def taken_over(match: Match, seat: int, version: int, why: str) -> Match:
    """The match once this seat's player has left. `why` is `RESIGN` or `TIMEOUT`."""
    cleared = {"is_covered": False, "is_reading": False, "is_owed_ping": False}
    return match.with_seat(seat, left_at=version, left_reason=why, wants_pause=False, **cleared)


def after_missed_turns(match: Match, seats: Iterable[int], version: int) -> Match:
    """One missed turn is played for its player. After two in a row, they have left."""
    for seat in seats:
        if match.seats[seat].has_missed_turn:
            match = taken_over(match, seat, version, TIMEOUT)
        else:
            match = match.with_seat(seat, has_missed_turn=True, is_covered=True)
    return match


def back_at_the_table(match: Match, seat: int) -> Match:
    """Forgive a missed turn, for a move. If any press would do, a player could stall for ever."""
    is_news = match.seats[seat].has_missed_turn
    return match.with_seat(seat, has_missed_turn=False, is_covered=False) if is_news else match


def with_covers_ended(match: Match, still_to_move: Collection[int]) -> Match:
    """Hand each covered seat back to its player, once the missed turn is over."""
    for number, seat in enumerate(match.seats):
        if seat.is_covered and number not in still_to_move:
            match = match.with_seat(number, is_covered=False)
    return match
