"""The subcommands of /settings. Each answers with the panel."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands

from bot.cogs.base import FeatureCog, check_staff, discords_voice, find_game, suggest_games
from bot.cogs.club.display_choices import (
    language_choices,
    pack_choices,
    unless_automatic,
)
from bot.cogs.club.settings.changes import with_channel, with_role, with_rule, with_threads
from bot.cogs.club.settings.panel import SettingsPanel
from bot.cogs.club.time_zones import find_zone, suggest_zones
from bot.draw.options import read_value, show_value
from bot.gateway.click import Click
from bot.host.cog import PACE, PaceChoice
from bot.lobby.router import Router
from bot.refusal import Refusal
from bot.services.workers import WorkerPool
from db.clubs.store import Club, Clubs
from db.values.matches import Pace, Pack
from games.catalogue import search_games
from games.words import say


async def suggest_options(
    interaction: discord.Interaction, text: str
) -> list[app_commands.Choice[str]]:
    games = search_games(interaction.namespace.game or "")
    usual = games[0]({}).spelt_options if len(games) == 1 else {}
    return [
        app_commands.Choice(
            name=discords_voice(interaction).say(
                say("{option} (usually {value})", option=option, value=show_value(value))
            )[:100],
            value=option,
        )
        for option, value in usual.items()
        if text.lower() in option
    ]


class ServerSettings(FeatureCog):
    settings = app_commands.Group(
        name="settings",
        description="How this server plays",
        guild_only=True,
        default_permissions=discord.Permissions(manage_guild=True),
    )

    def __init__(self, panel: SettingsPanel, clubs: Clubs, workers: WorkerPool) -> None:
        self._workers = workers
        self._panel = panel
        self._clubs = clubs

    def route(self, router: Router) -> None:
        self._panel.route(router)

    @settings.command(description="Show and change this server's settings")
    async def show(self, interaction: discord.Interaction) -> None:
        click = Click.of(interaction)
        await click.send_private(
            self._panel.screen(click, await self._clubs.get(check_staff(click)))
        )

    @settings.command(description="Post the welcome panel, with Play, Learn and Notify me")
    @app_commands.describe(channel="Leave it out to post it here")
    async def welcome(
        self, interaction: discord.Interaction, channel: discord.TextChannel | None = None
    ) -> None:
        click = Click.of(interaction)
        await self._panel.post_welcome(click, channel.id if channel else click.channel_id)

    @settings.command(description="Choose where tables may be opened")
    @app_commands.describe(
        channel="A channel or a category. Leave it out to allow every channel again",
        allowed="False to take the channel off the list",
    )
    async def channels(
        self,
        interaction: discord.Interaction,
        channel: app_commands.AppCommandChannel | None = None,
        allowed: bool = True,
    ) -> None:
        def change(club: Club) -> Club:
            if channel is None:
                return replace(club, channels=[])
            return with_channel(club, channel.id, allowed=allowed)

        await self._change(interaction, change)

    @settings.command(description="Open each table in a thread of its own")
    @app_commands.describe(on="I need Create Public Threads for this")
    async def threads(self, interaction: discord.Interaction, on: bool) -> None:
        allowed = interaction.app_permissions
        await self._change(interaction, lambda club: with_threads(club, allowed, on=on))

    @settings.command(description="Set the usual pace of the thinking games")
    @app_commands.describe(pace=PACE)
    async def pace(self, interaction: discord.Interaction, pace: PaceChoice) -> None:
        await self._change(interaction, lambda club: replace(club, pace=Pace(pace)))

    @settings.command(description="Choose who may organise events")
    @app_commands.describe(organisers="staff: only those with Manage Server")
    async def events(
        self, interaction: discord.Interaction, organisers: Literal["anyone", "staff"]
    ) -> None:
        only_staff = organisers == "staff"
        await self._change(interaction, lambda club: replace(club, only_staff_organise=only_staff))

    @settings.command(description="Choose a role that open tables may ping for players")
    @app_commands.describe(role="Leave it out to ping nobody")
    async def role(
        self, interaction: discord.Interaction, role: discord.Role | None = None
    ) -> None:
        allowed = interaction.app_permissions
        await self._change(interaction, lambda club: with_role(club, allowed, role))

    @settings.command(description="Choose how cards look at new tables")
    @app_commands.describe(cards="Each player can choose otherwise for their own messages")
    @app_commands.choices(cards=pack_choices())
    async def cards(self, interaction: discord.Interaction, cards: str) -> None:
        await self._change(interaction, lambda club: replace(club, cards=Pack(cards)))

    @settings.command(description="Choose whether new tables are shown as pictures, or as text")
    @app_commands.describe(on="Each player can choose otherwise for their own messages")
    async def pictures(self, interaction: discord.Interaction, on: bool) -> None:
        await self._change(interaction, lambda club: replace(club, pictures=on))

    @settings.command(description="Choose the language of new tables")
    @app_commands.describe(language="automatic: that of whoever opens the table")
    @app_commands.choices(language=language_choices())
    async def language(self, interaction: discord.Interaction, language: str) -> None:
        await self._change(
            interaction, lambda club: replace(club, language=unless_automatic(language))
        )

    @settings.command(description="Set the time zone in which start times are read")
    @app_commands.describe(zone="A city or a zone, such as Vienna. Leave it out to have none")
    async def timezone(self, interaction: discord.Interaction, zone: str | None = None) -> None:
        check_staff(Click.of(interaction))
        found = await find_zone(self._workers, zone) if zone else None
        await self._change(interaction, lambda club: replace(club, time_zone=found))

    @timezone.autocomplete("zone")
    async def _suggest_zones(
        self, _: discord.Interaction, text: str
    ) -> list[app_commands.Choice[str]]:
        return await suggest_zones(self._workers, text)

    @settings.command(description="Set a game's usual house rules")
    @app_commands.describe(
        game="Which game",
        option="Leave it out to clear all of this game's house rules",
        value="Leave it out to clear this one",
    )
    @app_commands.autocomplete(game=suggest_games, option=suggest_options)
    async def rules(
        self,
        interaction: discord.Interaction,
        game: str,
        option: str | None = None,
        value: str | None = None,
    ) -> None:
        voice = await Click.of(interaction).voice()

        def change(club: Club) -> Club:
            chosen = find_game(game, voice)
            rules = dict(club.house_rules.get(chosen.name, {})) if option else {}
            key = (option or "").strip().lower().replace("-", "_")
            if value and not option:
                raise Refusal(say("Name the `option` that this value is for."))
            if value:
                return with_rule(club, chosen, key, read_value(chosen, key, value))
            if option and rules.pop(key, None) is None:
                raise Refusal(say("That option has no house rule to clear. Give it a `value`."))
            chosen(rules)
            return replace(club, house_rules={**club.house_rules, chosen.name: rules})

        await self._change(interaction, change)

    async def _change(
        self, interaction: discord.Interaction, change: Callable[[Club], Club]
    ) -> None:
        click = Click.of(interaction)
        await click.send_private(
            self._panel.screen(click, await self._clubs.change(check_staff(click), change))
        )
