"""The bot: it builds the core, sets up each folder of `bot/cogs/`, and takes in clicks."""

from __future__ import annotations

import logging
import sys
import time
from collections.abc import Callable
from random import Random, SystemRandom
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands
from yarl import URL

import bot.cogs
from bot.core import Core
from bot.gateway.click import Click
from bot.gateway.commands import CommandSync
from bot.gateway.internals import intercept_new_sessions
from bot.gateway.login_budget import LoginBudget
from bot.gateway.logins import wait_for_turn
from bot.gateway.payloads import clicked_message, summarise_clicked_messages
from bot.gateway.rate_limits import with_rate_limit_check
from bot.gateway.uploads import upload_timer
from bot.ids import SelfTestButton
from bot.lobby.venues import invite_link
from bot.settings import Settings
from bot.timing import Scheduler, log_failure, made_at
from db.connection.database import Database
from games.catalogue import modules_in
from games.words import say

log = logging.getLogger(__name__)

# None is privileged. Messages are heard only to notice a table being buried or deleted.
INTENTS = discord.Intents(guilds=True, guild_reactions=True, guild_messages=True, dm_messages=True)
SELF_TEST_SECONDS = 10 * 60
"""For how long a self-test's buttons are left to it. It hears the same clicks as the bot."""


class Tree(app_commands.CommandTree["Parlour"]):
    async def interaction_check(self, interaction: discord.Interaction[Parlour], /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        interaction.extras["click"] = self.client.receive(interaction)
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
            await Click.of(interaction).send_private(
                say("That command has changed. Please type it afresh.")
            )


class Parlour(commands.AutoShardedBot):
    def __init__(
        self, settings: Settings, database: Database, *, rng: Random | None = None, **options: Any
    ) -> None:
        """`rng` shuffles the cards. Left out, it is the system's own, which cannot be foreseen."""
        if database.lease:
            shards = database.shards
            options |= {"shard_ids": list(shards.numbers), "shard_count": shards.total}
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=INTENTS,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=with_rate_limit_check(upload_timer()),
            **options,
        )
        summarise_clicked_messages(self)
        self.core = Core(self, settings, database, rng or SystemRandom())
        self._login_budget = LoginBudget(self.fetch_session_start_limits)
        self._held_logins = Scheduler(time.monotonic)

    def receive(self, interaction: discord.Interaction) -> Click | None:
        """Wrap an interaction in a `Click`, or return None for a duplicate."""
        core, user, guild_id = self.core, interaction.user, interaction.guild_id
        if guild_id and core.nicknames.needs_check(guild_id, user.id, user.display_name):
            core.scheduler.spawn(core.nicknames.store(guild_id, user.id, user.display_name))
        return core.arrivals.receive(interaction)

    async def setup_hook(self) -> None:
        assert self.user, "this comes after the login"
        intercept_new_sessions(self, lambda go_on: self._held_logins.spawn(self._pace(go_on)))
        core = self.core
        for feature in modules_in(bot.cogs):
            if hasattr(feature, "setup"):
                await feature.setup(core)
        if core.database.shards.hold(0):
            parts = core.database, core.throttle, core.command_links, core.scheduler
            await CommandSync(self.tree, *parts).run()
        await core.start(self.user.id)
        log.info("Invite the bot to a server: %s", invite_link(self.application_id or 0))

    async def launch_shard(self, gateway: URL, shard_id: int, *, initial: bool = False) -> None:
        await self._login_budget.wait()
        await super().launch_shard(gateway, shard_id, initial=initial)

    async def _pace(self, log_in: Callable[[], None]) -> None:
        await self._login_budget.wait()
        log_in()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if (database := self.core.database).lease:
            await wait_for_turn(database, shard_id or 0, self._login_budget.max_concurrency)
        else:
            await super().before_identify_hook(shard_id, initial=initial)

    async def on_error(self, event: str, /, *_: object, **__: object) -> None:
        log_failure("An event could not be dealt with.", sys.exception())

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is not discord.InteractionType.component:
            return
        custom_id = str(dict(interaction.data or {}).get("custom_id"))
        if SelfTestButton.parse(custom_id) and _message_age(interaction) < SELF_TEST_SECONDS:
            return
        if click := self.receive(interaction):
            self.core.counts["clicks"] += 1
            await self.core.router.dispatch(click, custom_id)

    async def close(self) -> None:
        await self._held_logins.close(0)
        await self.core.close()
        await super().close()


def _message_age(interaction: discord.Interaction) -> float:
    message = clicked_message(interaction)
    return made_at(interaction.id) - made_at(message.id if message else 0)
