"""Works out a finished match's result: each seat's place, and whether it may be rated."""

from bot.table.log import MatchLog
from bot.table.presence import is_party
from db.values.matches import Match
from db.values.ratings import Ending, Place, Placing, Result, Unrated
from games.computer.player import Level
from games.game import AnyGame
from games.log import LEAVING, Move
from games.position import Position


def work_out_result(match: Match, log: MatchLog, now: float) -> Result | None:
    """The result, not yet rated, or None while the match goes on."""
    position = log.position
    if position.outcome is None:
        return None
    moves = [entry for entry in log.entries if isinstance(entry, Move)]
    game, ranks = position.game, _ranks(match, log)
    placings, scores = [], game.scores(position.state)
    for number, seat in enumerate(match.seats):
        has_left = seat.has_left or number in log.left
        place = Place.WON if position.outcome.winners else Place.DREW
        margins = [
            move.race.margin_ms
            for move in moves
            if move.seat == number and move.race and move.race.margin_ms is not None
        ]
        placings.append(
            Placing(
                seat.user_id,
                place if ranks[number] == 1 and not has_left else Place.LOST,
                len(margins),
                max(margins, default=0),
                score=scores[number],
                against=_weakest_opponent(match, game, number),
                rank=ranks[number] if is_party(match) else None,
                was_absent=not seat.ready,
                has_left=has_left,
                is_computer=seat.level is not None,
                side=game.side_of(number) if game.has_partners else None,
            )
        )
    unrated = known_unrated(match, position)
    sides_present = {game.side_of(n) for n, seat in enumerate(match.seats) if seat.ready}
    if unrated is None and len(sides_present) < 2:
        unrated = Unrated.LEFT_EARLY
    ending = Ending(moves[-1].move) if moves and moves[-1].move in LEAVING else Ending.PLAYED
    return Result(match.id, match.club_id, match.game, now, tuple(placings), unrated, ending=ending)


def known_unrated(match: Match, position: Position) -> Unrated | None:
    """Why a match will not be rated, where that is known from the start."""
    if match.is_helped:
        return Unrated.HELPED
    if match.has_computer:
        return Unrated.COMPUTER if match.is_solo else Unrated.WITH_COMPUTER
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


def _weakest_opponent(match: Match, game: AnyGame, seat: int) -> Level | None:
    """For one person against the computer, with no coach."""
    levels = {match.seats[other].level for other in game.opponents(seat)}
    is_alone = match.is_solo and match.seats[seat].level is None and not match.is_helped
    return next((level for level in Level if level in levels), None) if is_alone else None


def _ranks(match: Match, log: MatchLog) -> list[int]:
    """From 1: the winners, then the rest by their standing, and at no score by who had one last.

    Partners share a rank. Whoever left comes after all who stayed, by how far play had got then.
    """
    final, game = log.position, log.position.game
    assert final.outcome
    top, standing = final.outcome.winners or final.playing, game.standing(final.state)
    lasted = _last_scored(log) if is_party(match) else [0] * game.seats

    def merit(seat: int) -> tuple[float, ...]:
        if (left_at := match.seats[seat].left_at) is not None:
            return 0, left_at
        if seat in log.left:
            return 0, log.last_moved[seat]
        return (2,) if seat in top else (1, *standing[seat], lasted[seat])

    finishers = {(game.side_of(seat), merit(seat)) for seat in final.seats}
    return [1 + sum(other > merit(seat) for _, other in finishers) for seat in final.seats]


def _last_scored(log: MatchLog) -> list[int]:
    """For each seat, the last version at which its score was not 0."""
    position = Position.start(log.position.game)
    lasted = [0] * position.game.seats
    for entry in log.entries:
        position = position.after(entry)
        for seat, score in enumerate(position.game.scores(position.state)):
            lasted[seat] = position.version if score else lasted[seat]
    return lasted
