"""Works out a finished match's result: each seat's place, and whether it may be rated."""

from collections.abc import Sequence

from bot.table.log import MatchLog
from db.matches import Match
from db.ratings import Place, Placing, Result, Unrated
from games.log import LEAVING, Move
from games.position import Position


def work_out_result(match: Match, log: MatchLog, now: float) -> Result | None:
    """The result, not yet rated, or None while the match goes on."""
    position = log.position
    if position.outcome is None:
        return None
    moves = [entry for entry in log.entries if isinstance(entry, Move)]
    placings, scores = [], position.game.scores(position.state)
    for number, seat in enumerate(match.seats):
        if number in position.outcome.winners:
            place = Place.WON
        elif not position.outcome.winners and number in position.playing:
            place = Place.DREW
        else:
            place = Place.LOST
        margins = [
            move.race.margin_ms
            for move in moves
            if move.seat == number and move.race and move.race.margin_ms is not None
        ]
        best = max(margins, default=0)
        against = next((other.level for other in match.seats if other is not seat), None)
        placings.append(
            Placing(seat.user_id, place, len(margins), best, score=scores[number], against=against)
        )
    unrated = known_unrated(match, position) or _left_early(moves, position)
    return Result(match.id, match.guild_id, match.game, now, tuple(placings), unrated)


def known_unrated(match: Match, position: Position) -> Unrated | None:
    """Why a match will not be rated, where that is known from the start."""
    if match.has_computer:
        return Unrated.COMPUTER
    if not position.game.has_choices:
        return Unrated.LUCK
    if not match.rated:
        return Unrated.FRIENDLY
    return Unrated.REPEATED if match.is_repeat else None


def _left_early(moves: Sequence[Move], position: Position) -> Unrated | None:
    """Whether it ended with someone leaving before everyone had moved.

    One of six leaving at once does not unrate the match that the other five then play out.
    """
    if not moves or moves[-1].move not in LEAVING:
        return None
    gone = {move.seat for move in moves[:-1] if move.move in LEAVING}
    unplayed = LEAVING + position.game.dealers_moves
    moved = {move.seat for move in moves if move.move not in unplayed}
    return Unrated.LEFT_EARLY if set(position.seats) - gone - moved else None
