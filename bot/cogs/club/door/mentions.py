"""Answers a mention of the bot with the welcome's buttons."""

from collections.abc import Callable
from math import inf

import discord
from cachetools import TTLCache
from discord.ext import commands

from bot.cogs.base import FeatureCog
from bot.cogs.club.door.panel import language_of, needs, panel
from bot.draw.voice import Voice
from bot.gateway.failures import best_effort
from bot.gateway.places import Places
from bot.gateway.throttle import Priority
from bot.timing import Scheduler
from db.clubs.store import Clubs
from db.values.matches import ENGLISH, Pack

SECONDS_BETWEEN_ANSWERS = 30
"""In one channel, where the last answer is then still in sight."""


class Mentions(FeatureCog):
    def __init__(
        self,
        client: discord.Client,
        clubs: Clubs,
        places: Places,
        voices: Callable[[str, Pack], Voice],
        scheduler: Scheduler,
    ) -> None:
        self._client = client
        self._clubs = clubs
        self._places = places
        self._voices = voices
        self._answered = TTLCache[int, bool](inf, SECONDS_BETWEEN_ANSWERS, scheduler.now)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        channel_id, guild = message.channel.id, message.guild
        if not self._is_called(message) or channel_id in self._answered:
            return
        if guild and needs(self._places.venue(guild.id, channel_id)):
            return
        self._answered[channel_id] = True
        language = (await self._clubs.preferences(message.author.id)).language
        if guild:
            club = await self._clubs.get(guild.id)
            language = club.language or language or language_of(club, guild)
        voice = self._voices(language or ENGLISH, Pack.WORDS)
        screen = panel(is_in_server=guild is not None).said(voice.say)
        place = self._places.channel(channel_id, Priority.NOW)
        await best_effort(place.post(screen, key=f"mention {message.id}"), "answer a mention")

    def _is_called(self, message: discord.Message) -> bool:
        """By name, or by the role that has its name. A mere reply to a table does not count."""
        if message.author.bot or self._client.user is None:
            return False
        is_by_role = any(role == role.guild.self_role for role in message.role_mentions)
        return is_by_role or self._client.user.id in message.raw_mentions
