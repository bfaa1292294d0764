"""Who may do what to an event. Only staff decide anything that can change their own place.

Each check raises a `Refusal`.
"""

from collections.abc import Iterable

import discord

from bot.cogs.events.admission import EventAdmission
from bot.cogs.events.roles import may_give
from bot.gateway.click import Click
from bot.refusal import Refusal
from db.values.events import Decision, Event, Stage
from db.values.matches import Match, Pace, Status
from games.events.standings import standings
from games.words import say

OWN_PLACE = say("You play in this event, and that could change your own place. Ask the staff.")


async def check_organiser(click: Click, event: Event, admission: EventAdmission) -> None:
    if _is_staff(click, event):
        return
    if click.user_id != event.organiser_id:
        raise Refusal(say("Only its organiser and the server's staff can do that."))
    await admission.check_not_barred(event.guild_id, click.user_id)


async def check_judge(click: Click, event: Event, admission: EventAdmission) -> None:
    """As `check_organiser`. Whoever can decide the title must also be able to give its role."""
    await check_organiser(click, event, admission)
    if event.format.is_drop_in:
        raise Refusal(
            say("A night is settled by play alone. The staff can use `/moderate void` and `bar`.")
        )
    member, guild = click.interaction.user, click.interaction.guild
    role = guild.get_role(event.role_id or 0) if guild else None
    if role and not (isinstance(member, discord.Member) and may_give(member, role)):
        raise Refusal(
            say("This event's prize is a role, so only someone who can give it may do that.")
        )


def check_impartial(click: Click, before: Event, after: Event) -> None:
    """Check an award or a withdrawal. While someone is in the running, any could help them."""
    player = _interested_player(click, before)
    if player is None:
        return
    if (
        before.stage is Stage.OPEN
        or _is_in_the_running(after, player)
        or _record(before, player) != _record(after, player)
    ):
        raise Refusal(OWN_PLACE)


def check_may_cancel(click: Click, event: Event, tables: Iterable[Match]) -> None:
    """A player may cancel or end their own event only before anything has been played."""
    has_results = bool(event.night_matches) or any(
        each.decision not in (None, Decision.BYE) for each in event.fixtures
    )
    is_dealt = any(match.status is not Status.WAITING for match in tables)
    if _interested_player(click, event) is not None and (has_results or is_dealt):
        raise Refusal(OWN_PLACE)


def check_may_extend(click: Click, event: Event, tables: Iterable[Match]) -> None:
    """More days help whoever is behind, and more minutes help whoever is not ready."""
    if (player := _interested_player(click, event)) is None:
        return
    is_playing = any(player in each.pairing.players for each in event.undecided)
    is_ready = any(s.ready and s.user_id == click.user_id for each in tables for s in each.seats)
    if is_playing and (event.pace is Pace.DAILY or not is_ready):
        raise Refusal(OWN_PLACE)


def check_may_join(click: Click, event: Event) -> None:
    """An organiser could otherwise settle their rivals' results first, and then join."""
    is_late = event.stage is Stage.RUNNING and event.player_of(click.user_id) is None
    has_judged = any(each.decision is Decision.AWARDED for each in event.fixtures) or any(
        each.has_withdrawn for each in event.entrants
    )
    is_organiser = click.user_id == event.organiser_id and not _is_staff(click, event)
    if is_late and has_judged and is_organiser and not event.format.is_drop_in:
        raise Refusal(say("An organiser can't join late after an award or a withdrawal."))


def _is_staff(click: Click, event: Event) -> bool:
    return click.is_by_staff and click.guild_id == event.guild_id


def _interested_player(click: Click, event: Event) -> int | None:
    """The clicker's place among the entrants, unless they are staff."""
    return None if _is_staff(click, event) else event.player_of(click.user_id)


def _is_in_the_running(event: Event, player: int) -> bool:
    decided = [each.pairing for each in event.fixtures if each.decision]
    is_beaten = any(player in each.players and not each.points_of(player) for each in decided)
    is_out = event.entrants[player].has_withdrawn or (event.format.is_elimination and is_beaten)
    return event.stage is Stage.RUNNING and not is_out


def _record(event: Event, player: int) -> object:
    """All that someone has at stake: their rank, their title and their own results."""
    rank = next(each.rank for each in standings(event.tournament) if each.player == player)
    results = [each for each in event.fixtures if player in each.pairing.players]
    return rank, event.champions if player in event.champions else None, results
