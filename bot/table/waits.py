"""How long a table waits for a move, for an answer to a challenge, or in a pause."""

from bot.table.hooks import GameHooks
from bot.table.presence import on_last_chance
from db.values.matches import Match, Pace, Status
from games.position import Position

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60
TO_BE_READY = 5 * MINUTE
SITTING = 12 * HOUR
"""How far back a party's tally of wins goes."""
TO_READ = MINUTE
"""Added to a live move, for a player who is still looking at the end of the last deal."""
LAST_CHANCE = 15
"""For a player at a party whose turns are no longer played for them."""


def allowance(match: Match, hooks: GameHooks, position: Position | None = None) -> float:
    if match.pace is Pace.DAILY:
        return 7 * DAY if match.paused else DAY
    if match.status is Status.WAITING:
        if match.is_kept and match.is_open:
            return DAY
        return TO_BE_READY if match.event_id else 10 * MINUTE
    if match.paused:
        return 30 * MINUTE
    if position and on_last_chance(match, position):
        return LAST_CHANCE
    is_reading = position and any(match.seats[seat].is_reading for seat in position.awaited)
    return (MINUTE if hooks.is_quick else hooks.seconds_a_move) + (TO_READ if is_reading else 0)
