"""The bot: it hands each cog and control the parts that it uses, and each click to the router."""

from __future__ import annotations

import logging
import sys
from functools import partial
from random import Random, SystemRandom
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

import bot.cogs.games
from bot.cogs.base import ClubCog
from bot.cogs.club.events import Events
from bot.cogs.club.games import Games
from bot.cogs.club.help import Help
from bot.cogs.club.history import History
from bot.cogs.club.leaderboard import Leaderboard
from bot.cogs.club.moderate import Moderate
from bot.cogs.club.preferences import PersonalSettings
from bot.cogs.club.privacy import Privacy
from bot.cogs.club.profile import Profile
from bot.cogs.club.puzzle import Puzzles
from bot.cogs.club.replay import Replay
from bot.cogs.club.review import Review
from bot.cogs.club.rules import Rules
from bot.cogs.club.settings import ServerSettings
from bot.cogs.listeners import Listeners
from bot.controls import playing
from bot.controls.events import EventControls
from bot.controls.lobby import Lobby
from bot.controls.more import MoreMenu
from bot.controls.opening import Opening
from bot.controls.organising import Organising
from bot.controls.planning import Planning
from bot.controls.router import Router
from bot.controls.tapping import Tapping
from bot.controls.waiting import Waiting
from bot.gateway.click import Click
from bot.gateway.commands import sync_commands
from bot.gateway.logins import Logins
from bot.gateway.payloads import lighten
from bot.host.cog import AnyGameCog, GameCog
from bot.host.host import Host
from bot.host.venues import invite_link
from bot.settings import Settings
from bot.start_times import read_time
from bot.timing import log_failure
from db.database import Database
from games.catalogue import classes_in
from games.words import say

log = logging.getLogger(__name__)

# None is privileged. Messages are heard only to notice a table being buried or deleted.
INTENTS = discord.Intents(guilds=True, guild_reactions=True, guild_messages=True, dm_messages=True)


class Tree(app_commands.CommandTree["Parlour"]):
    async def interaction_check(self, interaction: discord.Interaction[Parlour], /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        interaction.extras["click"] = self.client.hear(interaction)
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
            await Click.of(interaction).whisper(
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
            **options,
        )
        lighten(self)
        self.games: dict[str, AnyGameCog] = {}
        self.host = host = Host(self, settings, database, self.games, rng or SystemRandom())
        self._logins = Logins(self, database) if database.lease else None
        self._router = Router(host.tables)
        self._tapping = Tapping(
            host.arrivals,
            host.scheduler,
            is_cut_off=host.health.is_down,
            table_count=lambda: len(host.tables),
        )
        lobby = Lobby(host.admission, host.tables, host.standings)
        self._opening = Opening(
            host.opener,
            host.clubs,
            host.places,
            host.tables,
            host.unfinished,
            host.admission,
            host.standings,
            lobby,
        )
        # The router tries them in this order, so the commonest come first.
        self._tapping.route(self._router)
        playing.route(self._router)
        for controls in (
            lobby,
            self._opening,
            Waiting(host.clubs, host.outlet, host.rates, self._opening.play_computer),
            MoreMenu(host.thinker.advise, host.scheduler, host.rates),
        ):
            controls.route(self._router)
        for cog in classes_in(bot.cogs.games, GameCog):
            self.games[cog.game.name] = cog(self._opening.command)

    def hear(self, interaction: discord.Interaction) -> Click | None:
        """Take in a click or a command, unless it has come before."""
        host, user, guild_id = self.host, interaction.user, interaction.guild_id
        if guild_id and host.names.is_news(guild_id, user.id, user.display_name):
            host.scheduler.spawn(host.names.store(guild_id, user.id, user.display_name))
        return host.arrivals.hear(interaction)

    async def setup_hook(self) -> None:
        assert self.user, "this comes after the login"
        host, bot_id = self.host, self.user.id
        await self.add_cog(
            Listeners(
                bot_id,
                host.tables,
                host.unfinished,
                host.clubs,
                host.event_runner,
                host.health,
                self._tapping,
                host.peers,
            )
        )
        for game_cog in self.games.values():
            await self.add_cog(game_cog)
        for club_cog in self._club_cogs():
            club_cog.route(self._router)
            await self.add_cog(club_cog)
        if host.database.shards.hold(0):
            await sync_commands(self.tree, host.database, host.throttle)
        await host.start(bot_id)
        log.info("Invite the bot to a server: %s", invite_link(self.application_id or 0))

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if self._logins:
            await self._logins.wait_for_turn(shard_id or 0)
        else:
            await super().before_identify_hook(shard_id, initial=initial)

    async def on_error(self, event: str, /, *_: object, **__: object) -> None:
        log_failure("An event could not be dealt with.", sys.exception())

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is not discord.InteractionType.component:
            return
        if click := self.hear(interaction):
            self.host.counts["clicks"] += 1
            await self._router.dispatch(click, str(dict(interaction.data or {}).get("custom_id")))

    async def close(self) -> None:
        await self.host.close()
        await super().close()

    def _club_cogs(self) -> list[ClubCog]:
        host = self.host
        return [
            self._events_cog(),
            Games(host.tables, host.unfinished),
            Help(self.games, host.clubs, self._opening),
            History(host.standings),
            Leaderboard(host.standings, host.clubs, host.scheduler.date),
            Moderate(
                host.tables,
                host.unfinished,
                host.clubs,
                host.standings,
                host.amendments,
                host.event_runner,
                host.places,
            ),
            PersonalSettings(host.readers, host.tables, host.unfinished, host.peers),
            Privacy(host.eraser, host.amendments, host.scheduler),
            Profile(host.standings, host.clubs, host.events, host.puzzles),
            Puzzles(
                host.puzzles, host.background, self.games, host.outlet, host.scheduler, host.rates
            ),
            Replay(host.matches, host.reviews, self.games, host.outlet),
            Review(
                host.matches, host.reviews, host.reviewer, host.background, self.games, host.outlet
            ),
            Rules(self.games, host.clubs, host.unfinished),
            ServerSettings(self.games, host.clubs),
        ]

    def _events_cog(self) -> Events:
        host = self.host
        store, runner, announcer = host.events, host.event_runner, host.announcer
        controls = EventControls(store, runner, announcer, host.admission, host.readers)
        organising = Organising(store, runner, host.event_tables, announcer)
        reader = partial(host.thinker.work_out, read_time)
        planning = Planning(
            self.games, store, runner, announcer, host.clubs, host.admission, host.places, reader
        )
        return Events(store, planning, organising, controls)
