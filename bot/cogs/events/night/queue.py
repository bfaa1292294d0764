"""Who is waiting for a seat at a night. Each function gives the event after a change."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import replace

from bot.cogs.events import entries
from bot.refusal import Refusal
from bot.table.waits import MINUTE
from db.values.events import Entrant, Event, Stage
from db.values.matches import Match, Pace, Status
from games.events.seating import Waiter, next_sitting
from games.words import say

LONGEST_WAIT = 20 * MINUTE


def check_going_on(event: Event) -> None:
    if entries.unfinished(event).stage is Stage.OPEN:
        raise Refusal(say("The night has not begun. Press **Join** to be reminded."))
    if event.is_closing:
        raise Refusal(say("The night's time is up. The podium follows its last match."))


def tables_by_player(tables: Iterable[Match]) -> dict[int, Match]:
    """For each person who is playing others, or has a table to accept, that table."""
    return {
        seat.user_id: match
        for match in tables
        if match.is_unfinished and match.pace is Pace.LIVE
        if (not match.is_solo if match.status is Status.PLAYING else not match.is_open)
        for seat in match.seats
        if seat.is_seated and (seat.ready or match.status is Status.WAITING)
    }


def waiting(event: Event, entrant: Entrant, wish: str, date: float) -> Event:
    """Changing one's wish keeps one's place in the queue. Raises `Refusal`."""
    check_going_on(event)
    if not entries.is_in(event, entrant.user_id):
        event = entries.entered(event, entrant)
    return _changed(
        event,
        entrant.user_id,
        lambda old: replace(
            old, wish=wish, waiting_since=old.waiting_since or date, takes_computers=False
        ),
    )


def with_computers(event: Event, user_id: int) -> Event:
    """Raises `Refusal`."""
    check_going_on(event)
    if not any(each.user_id == user_id and each.wish for each in event.entrants):
        raise Refusal(say("You are no longer waiting. Press **Seat me** to wait again."))
    return _changed(event, user_id, lambda old: replace(old, takes_computers=True))


def not_waiting(event: Event, user_id: int) -> Event:
    return _changed(event, user_id, Entrant.not_waiting)


def thinned(event: Event, seated: Collection[int], date: float) -> Event:
    """Take out whoever has a table, may no longer play, or has waited too long to be there."""
    gone = [
        each
        for each in event.entrants
        if each.waiting_since is not None
        and (
            each.user_id in seated
            or each.has_withdrawn
            or date >= each.waiting_since + LONGEST_WAIT
        )
    ]
    # A table that has lost one of its people before it was opened is made up afresh.
    broken = {each.table_id for each in gone}
    entrants = (
        each.not_waiting()
        if each in gone
        else replace(each, table_id=None)
        if each.table_id in broken
        else each
        for each in event.entrants
    )
    return replace(event, entrants=tuple(entrants))


def booked(event: Event, games: Mapping[str, range], date: float, new_ids: Iterator[int]) -> Event:
    """Give an id to each table that those who are waiting can make up."""
    while sitting := next_sitting(_waiters(event, date), games):
        table_id = next(new_ids)
        entrants = (
            replace(each, wish=sitting.game, table_id=table_id) if n in sitting.players else each
            for n, each in enumerate(event.entrants)
        )
        event = replace(event, entrants=tuple(entrants))
    return event


def _waiters(event: Event, date: float) -> list[Waiter]:
    return [
        Waiter(player, each.wish, date - (each.waiting_since or date), each.takes_computers)
        for player, each in enumerate(event.entrants)
        if each.wish and each.table_id is None
    ]


def _changed(event: Event, user_id: int, change: Callable[[Entrant], Entrant]) -> Event:
    def changed(entrant: Entrant) -> Entrant:
        if entrant.table_id:
            raise Refusal(say("Your table is about to open. I'll ping you there."))
        return change(entrant)

    entrants = (changed(each) if each.user_id == user_id else each for each in event.entrants)
    return replace(event, entrants=tuple(entrants))
