"""Who is in an event. Each function gives the event after a change, or raises `Refusal`."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from bot.refusal import Refusal
from bot.table.waits import MINUTE
from db.values.events import Cancellation, Entrant, Event, Stage
from db.values.ratings import Standing
from games.words import say


def unfinished(event: Event) -> Event:
    if not event.is_unfinished:
        raise Refusal(say("That event has ended. `/event list` shows the others."))
    return event


def check_open(event: Event) -> None:
    if unfinished(event).stage is not Stage.OPEN:
        raise Refusal(say("This event has already begun."))


def entered(event: Event, entrant: Entrant) -> Event:
    if (place := unfinished(event).player_of(entrant.user_id)) is not None:
        if event.entrants[place].has_withdrawn:
            raise Refusal(say("You have left this event, and can't join it again."))
        raise Refusal(say("You have joined already."))
    if event.stage is Stage.RUNNING and not event.tournament.takes_latecomers:
        raise Refusal(say("It is too late to join. `/event list` shows other events."))
    if len(event.entrants) >= event.format.most_entrants:
        raise Refusal(say("This event is full. `/event list` shows the others."))
    event = replace(event, entrants=(*event.entrants, entrant))
    if event.stage is Stage.OPEN:
        return event
    # More players may allow the rounds that were wanted.
    rounds = event.format.rounds_for(len(event.entrants), event.rounds_wanted)
    return replace(event, rounds=max(event.rounds, rounds))


def is_in(event: Event, user_id: int) -> bool:
    place = event.player_of(user_id)
    return place is not None and not event.entrants[place].has_withdrawn


def without(event: Event, user_ids: Collection[int]) -> Event:
    """Before the start they leave no trace. After it their results stand."""
    if event.stage is Stage.OPEN:
        entrants = [each for each in event.entrants if each.user_id not in user_ids]
    else:
        entrants = [
            replace(each, has_withdrawn=True) if each.user_id in user_ids else each
            for each in event.entrants
        ]
    return replace(event, entrants=tuple(entrants))


def started(event: Event, ratings: Mapping[int, int], season: int, date: float) -> Event:
    """Seed the entrants by rating, and those who are level in the order that they joined."""
    check_open(event)
    if len(event.entrants) < event.format.fewest_entrants:
        raise Refusal(say("It takes two players. Wait for more to press Join."))
    seeded = sorted(event.entrants, key=lambda each: -ratings.get(each.user_id, Standing().rating))
    rounds = event.format.rounds_for(len(seeded), event.rounds_wanted)
    return replace(
        event,
        stage=Stage.RUNNING,
        entrants=tuple(seeded),
        rounds=rounds,
        starts_at=date,
        ends_at=date + event.minutes * MINUTE if event.minutes else None,
        season=season,
    )


def rescheduled(event: Event, starts_at: float) -> Event:
    check_open(event)
    return replace(event, starts_at=starts_at, is_reminded=False)


def cancelled(event: Event, why: Cancellation) -> Event:
    return replace(event, stage=Stage.CANCELLED, cancellation=why) if event.is_unfinished else event
