"""Works out a finished match's result: each seat's place, and whether it may be rated."""

from collections.abc import Sequence
from dataclasses import replace

from bot.table.log import MatchLog
from bot.table.presence import is_party
from db.values.matches import Match
from db.values.ratings import Ending, Place, Placing, Result, Unrated
from games.game import Outcome
from games.log import LEAVING, Move
from games.position import Position


def work_out_result(match: Match, log: MatchLog, now: float) -> Result | None:
    """The result, not yet rated, or None while the match goes on."""
    position = log.position
    if position.outcome is None:
        return None
    moves = [entry for entry in log.entries if isinstance(entry, Move)]
    placings, scores = [], position.game.scores(position.state)
    ranks = _ranks(log, position.outcome) if is_party(match) else [None] * len(match.seats)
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
        placing = Placing(seat.user_id, place, len(margins), best, score=scores[number])
        placings.append(
            replace(
                placing,
                against=against,
                rank=ranks[number],
                was_absent=not seat.ready,
                has_left=number in log.left,
            )
        )
    unrated = known_unrated(match, position)
    if unrated is None and sum(seat.ready for seat in match.seats) < 2:
        unrated = Unrated.LEFT_EARLY
    ending = Ending(moves[-1].move) if moves and moves[-1].move in LEAVING else Ending.PLAYED
    return Result(match.id, match.club_id, match.game, now, tuple(placings), unrated, ending=ending)


def known_unrated(match: Match, position: Position) -> Unrated | None:
    """Why a match will not be rated, where that is known from the start."""
    if match.has_computer:
        return Unrated.COMPUTER
    if not position.game.has_choices:
        return Unrated.LUCK
    if not match.rated:
        return Unrated.FRIENDLY
    if not match.club_id:
        return Unrated.NO_SERVER
    if match.has_handicap:
        return Unrated.HANDICAP
    if match.has_own_rules:
        return Unrated.OWN_RULES
    return Unrated.REPEATED if match.is_repeat else None


def _ranks(log: MatchLog, outcome: Outcome) -> Sequence[int | None]:
    """The winner first. The rest by their scores, and at none by who had some last.

    Whoever left comes after all who stayed, and the first to leave comes last.
    """
    final, position = log.position, Position.start(log.position.game)
    lasted = [0] * final.game.seats
    for entry in log.entries:
        position = position.after(entry)
        for seat, score in enumerate(position.game.scores(position.state)):
            lasted[seat] = position.version if score else lasted[seat]
    top, scores = outcome.winners or final.playing, final.game.scores(final.state)

    def merit(seat: int) -> tuple[int, ...]:
        if seat in log.left:
            return 0, log.last_moved[seat]
        return (2,) if seat in top else (1, scores[seat], lasted[seat])

    merits = [merit(seat) for seat in final.seats]
    return [1 + sum(other > mine for other in merits) for mine in merits]
