"""Opens a table for a button, which may be in a channel where no table is allowed."""

from math import inf

import discord
from cachetools import TTLCache

from bot.gateway.click import Click
from bot.gateway.places import Places
from bot.gateway.venue import Venue
from bot.host.cog import AnyGameCog, Request
from bot.lobby.controls.new_tables import NewTables
from bot.lobby.venues import check_venue
from bot.refusal import Refusal
from bot.timing import Scheduler
from db.clubs.store import Club, Clubs

DOUBLE_TAP_SECONDS = 3


class Starter:
    def __init__(
        self, new_tables: NewTables, clubs: Clubs, places: Places, scheduler: Scheduler
    ) -> None:
        self._new_tables = new_tables
        self._clubs = clubs
        self._places = places
        self._recent = TTLCache[str, bool](inf, DOUBLE_TAP_SECONDS, scheduler.now)

    async def start(self, click: Click, cog: AnyGameCog, request: Request) -> None:
        """A double tap opens one table. Raises `Refusal` or `BadOptions`."""
        tap = f"{click.user_id} {click.message_id} {cog.game.name} {request.level} {request.coach}"
        if tap in self._recent:
            await click.acknowledge()
            return
        self._recent[tap] = True
        try:
            club = await self._clubs.get(click.venue.club_id)
            await self._new_tables.command(click, cog, request, self._venue(click, club, cog))
        except Exception:
            self._recent.pop(tap, None)
            raise

    def _venue(self, click: Click, club: Club, cog: AnyGameCog) -> Venue:
        """The click's own, or else the first of the staff's channels that this member can use."""
        guild, member = click.interaction.guild, click.interaction.user
        if not (guild and club.channels and isinstance(member, discord.Member)):
            return click.venue
        others = (
            self._places.venue(guild.id, channel.id)
            for channel in guild.text_channels
            if channel.permissions_for(member).use_application_commands
            and channel.permissions_for(member).view_channel
        )
        return next(
            (each for each in (click.venue, *others) if _takes(each, club, cog)), click.venue
        )


def _takes(venue: Venue, club: Club, cog: AnyGameCog) -> bool:
    try:
        check_venue(club, venue, application_id=0, reacts=cog.reaction is not None)
    except Refusal:
        return False
    return True
