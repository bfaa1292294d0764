"""Who may enter an event, go on playing in it, or create one. Each check raises a `Refusal`."""

from collections.abc import Iterable

from bot.gateway.click import Click
from bot.gateway.members import Access, Members
from bot.lobby.admission import Admission
from bot.lobby.venues import check_venue
from bot.refusal import Refusal
from db.clubs.store import Club, Clubs
from db.connection.database import Database
from db.events.erasing import events_before_erasure
from db.events.store import EventStore
from db.values.events import Event
from db.values.matches import Seat
from games.words import say

EVENTS_A_SERVER, EVENTS_A_MEMBER = 10, 2


class EventAdmission:
    def __init__(
        self, admission: Admission, members: Members, clubs: Clubs, database: Database
    ) -> None:
        self._admission = admission
        self._members = members
        self._clubs = clubs
        self._database = database
        self.check_not_barred = admission.check_not_barred

    async def check_entrant(self, click: Click, event: Event) -> None:
        """Check someone who asks to join, from the event's own channel or from another."""
        guild_id, user_id = event.guild_id, click.user_id
        await self.check_not_barred(guild_id, user_id)
        if event.id in await events_before_erasure(self._database, "entered", guild_id, user_id):
            raise Refusal(say("You have left this event, and can't join it again."))
        if click.channel_id != event.channel_id and (
            await self._members.access(guild_id, event.channel_id, user_id) is not Access.ALLOWED
        ):
            raise Refusal(say("To join, you must be able to see the event's channel. Ask there."))

    async def check_waiter(self, click: Click, event: Event, *, reacts: bool) -> None:
        """Check someone who asks a night for a seat, as if they were opening a table there."""
        await self.check_entrant(click, event)
        club = await self._clubs.get(event.guild_id)
        check_venue(club, click.venue, click.interaction.application_id, reacts=reacts)
        seat = Seat(click.user_id, click.user_name)
        await self._admission.check_player(club.guild_id, event.channel_id, seat, is_there=True)
        await self._admission.check_opening(club.guild_id, click.user_id)

    async def kept_out(self, event: Event, user_ids: Iterable[int]) -> set[int]:
        """Those who were erased during the event. As newcomers, they would reset its limits."""
        return {
            user_id
            for user_id in user_ids
            if event.id
            in await events_before_erasure(self._database, "entered", event.guild_id, user_id)
        }

    def check_not_erased(self, click: Click) -> None:
        self._admission.check_not_erased([Seat(click.user_id, "")], click.arrived)

    async def check_creator(self, click: Click, club: Club) -> None:
        guild_id, user_id = club.guild_id, click.user_id
        await self.check_not_barred(guild_id, user_id)
        if club.only_staff_organise and not click.is_by_staff:
            raise Refusal(say("On this server, only the staff organise events. Ask one of them."))
        unfinished = await EventStore(self._database).unfinished(guild_id)
        if len(unfinished) >= EVENTS_A_SERVER:
            raise Refusal(
                say(
                    "This server has {n} events going, the most allowed. See `/event list`.",
                    n=EVENTS_A_SERVER,
                )
            )
        erased = await events_before_erasure(self._database, "organised", guild_id, user_id)
        mine = sum(each.organiser_id == user_id or each.id in erased for each in unfinished)
        if mine >= EVENTS_A_MEMBER and not click.is_by_staff:
            raise Refusal(
                say(
                    "You have {n} events going, the most allowed. See `/event cancel`.",
                    n=EVENTS_A_MEMBER,
                )
            )

    async def access(self, event: Event, players: Iterable[int]) -> dict[int, Access]:
        """Whether each of these entrants may still play. It waits for Discord."""
        people = {player: event.entrants[player].user_id for player in players}
        barred = await self._clubs.barred_among(event.guild_id, list(people.values()))
        return {
            player: Access.GONE
            if user_id in barred or user_id < 0
            else await self._members.access(event.guild_id, event.channel_id, user_id)
            for player, user_id in people.items()
        }
