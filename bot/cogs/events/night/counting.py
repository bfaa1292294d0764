"""How a night takes in its matches. Each function gives the event after a change."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from db.values.events import Entrant, Event, Stage
from db.values.matches import Match, Pace, Seat, Status
from db.values.ratings import Result
from games.events.night_scoring import Finish, NightMatch


def is_between_people(match: Match) -> bool:
    """Whether it is dealt, live, and has more than one person."""
    is_dealt = match.status in (Status.PLAYING, Status.OVER)
    return is_dealt and match.pace is Pace.LIVE and len(match.people) > 1


def with_players(event: Event, seats: Sequence[Seat], kept_out: Collection[int]) -> Event:
    """Whoever plays is in, whether or not they have pressed Join."""
    new = {
        seat.user_id: Entrant(seat.user_id, seat.name, seat.language)
        for seat in seats
        if seat.ready
        and seat.is_person
        and event.player_of(seat.user_id) is None
        and seat.user_id not in kept_out
    }
    return replace(event, entrants=(*event.entrants, *new.values()))


def with_results(event: Event, results: Mapping[int, Result], stopped: Collection[int]) -> Event:
    """Bring every match up to date, one that has been voided or restored too."""

    def settled(match: NightMatch) -> NightMatch:
        if result := results.get(match.match_id):
            return replace(match, is_in_play=False, finishes=_finishes(event, result))
        return replace(match, is_in_play=False) if match.match_id in stopped else match

    return replace(event, night_matches=tuple(map(settled, event.night_matches)))


def closed(event: Event) -> Event:
    """Take no more matches, and end once those in play have. So stalling escapes no loss."""
    is_over = not any(each.is_in_play for each in event.night_matches)
    return replace(
        event,
        is_closing=True,
        stage=Stage.OVER if is_over else event.stage,
        entrants=tuple(each.not_waiting() for each in event.entrants),
    )


def _finishes(event: Event, result: Result) -> tuple[Finish, ...]:
    return tuple(
        Finish(player, each.order, seat if each.side is None else each.side, each.has_left)
        for seat, each in enumerate(result.placings)
        if (player := event.player_of(each.user_id)) is not None
        and not (result.voided or each.was_absent or each.is_computer)
    )
