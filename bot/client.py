"""The bot: it loads the cogs, and hands each click and command to whoever owns it."""

from __future__ import annotations

import logging
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

import bot.cogs.club
import bot.cogs.games
from bot.click import Click, Refusal
from bot.cogs.base import ClubCog
from bot.host import ids
from bot.host.cog import GameCog
from bot.host.doorman import PERMISSIONS
from bot.host.events import Events
from bot.host.host import Host
from bot.host.routes import route
from bot.settings import Settings
from bot.timing import log_failure
from bot.uploads import sync_commands, upload_faces
from db.database import Database
from games.catalogue import classes_in

log = logging.getLogger(__name__)

# None is privileged. Messages are heard only to notice a table being buried or deleted.
INTENTS = discord.Intents(guilds=True, guild_reactions=True, guild_messages=True, dm_messages=True)


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(PERMISSIONS, True))
    return discord.utils.oauth_url(application_id, permissions=permissions)


class Tree(app_commands.CommandTree["Parlour"]):
    async def interaction_check(self, interaction: discord.Interaction[Parlour], /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        interaction.extras["click"] = self.client.host.link.hear(interaction)
        return interaction.extras["click"] is not None

    async def on_error(
        self, interaction: discord.Interaction[Parlour], error: app_commands.AppCommandError, /
    ) -> None:
        if "click" not in interaction.extras:
            log.warning("Could not suggest a command's options: %r", error)
        elif isinstance(error, app_commands.CommandInvokeError):
            await Click.of(interaction).explain(error.original)
        else:
            log.warning("Discord sent a command that does not fit: %r", error)
            await Click.of(interaction).whisper("That command has changed. Please type it afresh.")


class Parlour(commands.AutoShardedBot):
    def __init__(self, settings: Settings, database: Database, **options: Any) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=INTENTS,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **options,
        )
        self.host = Host(self, settings, database)
        for cog in classes_in(bot.cogs.games, GameCog):
            self.host.cogs[cog.game.name] = cog(self.host)
        self._routes: dict[str, Callable[..., Awaitable[None]]] = {
            ids.ROUTE: partial(route, self.host)
        }

    async def setup_hook(self) -> None:
        await self.add_cog(Events(self.host))
        for game_cog in self.host.cogs.values():
            await self.add_cog(game_cog)
        for club_cog in classes_in(bot.cogs.club, ClubCog):
            cog = club_cog(self.host)
            self._routes |= cog.routes()
            await self.add_cog(cog)
        await self.host.start()
        await sync_commands(self.tree, self.host.database)
        self.host.tasks.spawn(upload_faces(self, self.host.faces))
        log.info("Invite the bot to a server: %s", invite_link(self.application_id or 0))

    async def on_error(self, event: str, /, *_: object, **__: object) -> None:
        log_failure("An event could not be dealt with.", sys.exception())

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is not discord.InteractionType.component:
            return
        click = self.host.link.hear(interaction)
        if click is None:
            return
        self.host.counts["clicks"] += 1
        owner, *details = str(dict(interaction.data or {}).get("custom_id")).split(":")
        try:
            if owner not in self._routes:
                raise Refusal("That button no longer does anything. Try `/help`.")
            await self._routes[owner](click, *details)
        except Exception as error:
            await click.explain(error)

    async def close(self) -> None:
        await self.host.close()
        await super().close()
