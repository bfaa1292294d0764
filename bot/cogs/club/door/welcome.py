"""Posts one welcome in each server that the bot joins."""

import logging
from contextlib import suppress

import discord
from discord.ext import commands

from bot.cogs.base import FeatureCog
from bot.cogs.club.door.panel import PLAY, PicturedPanel, needs
from bot.gateway.failures import Denied, RequestFailed
from bot.gateway.places import Places
from bot.gateway.throttle import Priority
from bot.services.jobs import KeyedJobs
from bot.table.waits import HOUR, MINUTE
from bot.timing import Scheduler
from db.clubs.store import Clubs
from db.clubs.welcomes import Attempt, Welcomes

log = logging.getLogger(__name__)

PATIENCE = HOUR
"""For how long after joining the bot waits to be let into a channel."""
CLOCK_ERROR = 5 * MINUTE


class Welcome(FeatureCog):
    """A server that is joined while the bot is down is found at the next start."""

    def __init__(
        self,
        client: discord.Client,
        welcomes: Welcomes,
        clubs: Clubs,
        places: Places,
        panel: PicturedPanel,
        scheduler: Scheduler,
    ) -> None:
        self._client = client
        self._welcomes = welcomes
        self._clubs = clubs
        self._places = places
        self._panel = panel
        self._date = scheduler.date
        self._jobs = KeyedJobs(scheduler, self._see_to)
        self._since = 0.0
        self._done: set[int] = set()

    async def cog_load(self) -> None:
        self._since = await self._welcomes.since(self._date())
        self._done = await self._welcomes.done()

    def stop(self) -> None:
        self._jobs.cancel()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def _found(self, guild: discord.Guild) -> None:
        if guild.id not in self._done and _joined_at(guild) > self._since:
            self._jobs.do(guild.id)

    async def _see_to(self, guild_id: int) -> float | None:
        """Return in how many seconds to try again, if at all."""
        guild = self._client.get_guild(guild_id)
        if guild is None or guild.unavailable or guild_id in self._done:
            return None
        try:
            is_welcomed = await self._has_landed(guild_id) or await self._post(guild)
        except RequestFailed as error:
            log.warning("Could not post a welcome yet: %s", error)
            return MINUTE
        if not is_welcomed and self._date() < _joined_at(guild) + PATIENCE:
            return MINUTE
        await self._welcomes.finish(guild_id)
        self._done.add(guild_id)
        return None

    async def _has_landed(self, guild_id: int) -> bool:
        """Whether a post whose answer was lost is there. Its nonce lasts only a few minutes."""
        if attempt := await self._welcomes.last_attempt(guild_id):
            with suppress(Denied):
                since = attempt.begun_at - CLOCK_ERROR
                return PLAY.id in await self._places.own_buttons(attempt.channel_id, since)
        return False

    async def _post(self, guild: discord.Guild) -> bool:
        """Post in the system channel, or else in the topmost that the bot may use."""
        channels = filter(None, [guild.system_channel, *_most_public_first(guild)])
        channel = next((c for c in channels if not needs(self._places.venue(guild.id, c.id))), None)
        if channel is None:
            return False
        screen = await self._panel.draw(await self._clubs.get(guild.id), guild)
        await self._welcomes.begin(guild.id, Attempt(channel.id, self._date()))
        place = self._places.channel(channel.id, Priority.NOW)
        try:
            await place.post(screen, key=f"welcome {guild.id}")
        except Denied as error:
            log.warning("Could not post a welcome: %s", error)
            return False
        return True


def _joined_at(guild: discord.Guild) -> float:
    joined = guild.me.joined_at if guild.me else None
    return joined.timestamp() if joined else 0


def _most_public_first(guild: discord.Guild) -> list[discord.TextChannel]:
    """Those where everyone chats come before notice boards and the staff's own."""
    everyone = guild.default_role
    return sorted(guild.text_channels, key=lambda c: not c.permissions_for(everyone).send_messages)
