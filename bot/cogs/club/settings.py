"""/settings: how the staff want their server to play."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands

from bot.cogs.base import FeatureCog, check_staff, discords_voice, find_game, suggest_games
from bot.cogs.club.display_choices import (
    PACK_NAMES,
    language_choices,
    pack_choices,
    unless_automatic,
)
from bot.cogs.club.time_zones import find_zone, suggest_zones
from bot.draw.language import own_name
from bot.draw.options import on_or_off, read_value, show_value
from bot.draw.screen import Screen
from bot.draw.text import bold, listed, plain
from bot.gateway.click import Click
from bot.host.cog import PACE, AnyGameCog, PaceChoice
from bot.lobby.venues import FOR_THREADS, NO_CHANNEL_LEFT, lacking
from bot.refusal import Refusal
from bot.services.workers import WorkerPool
from db.clubs.store import Club, Clubs
from db.values.matches import Pace, Pack
from games.catalogue import search_games
from games.words import joined, marked, say

MOST_CHANNELS = 50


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

    def __init__(self, games: Mapping[str, AnyGameCog], clubs: Clubs, workers: WorkerPool) -> None:
        self._workers = workers
        self._games = games
        self._clubs = clubs

    @settings.command(description="Show this server's settings")
    async def show(self, interaction: discord.Interaction) -> None:
        click = Click.of(interaction)
        await click.send_private(
            _screen(click, await self._clubs.get(check_staff(click)), self._games)
        )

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
            others = [other for other in club.channels if other != channel.id]
            if not allowed and not club.channels:
                raise Refusal(say("There is no list yet. Add the channels that should be allowed."))
            if not allowed and not others:
                raise Refusal(
                    say(
                        "That's the last on the list, and with no list every channel is allowed. "
                        "Add another first, or allow them all with `/settings channels` on its own."
                    )
                )
            if not allowed and channel.id not in club.channels:
                raise Refusal(say("That channel is not on the list. See `/settings show`."))
            if len(others) >= MOST_CHANNELS:
                raise Refusal(
                    say("The list holds {n} channels at most. Take one off.", n=MOST_CHANNELS)
                )
            return replace(club, channels=others + [channel.id] * allowed)

        await self._change(interaction, change)

    @settings.command(description="Open each table in a thread of its own")
    @app_commands.describe(on="I need Create Public Threads for this")
    async def threads(self, interaction: discord.Interaction, on: bool) -> None:
        check_staff(Click.of(interaction))
        if on and (missing := lacking(interaction.app_permissions, *FOR_THREADS)):
            raise Refusal(
                say(
                    "I can't open threads without {permissions}. Allow that, then ask again.",
                    permissions=missing,
                )
            )
        await self._change(interaction, lambda club: replace(club, threads=on))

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
        check_staff(Click.of(interaction))
        if role and role.is_default():
            raise Refusal(say("I won't ping everyone. Pick a role that people can choose to have."))
        if role and not (role.mentionable or interaction.app_permissions.mention_everyone):
            raise Refusal(
                say(
                    "I can't ping that role. In its settings, let anyone mention it, and ask again."
                )
            )
        role_id = role.id if role else None
        await self._change(interaction, lambda club: replace(club, player_role_id=role_id))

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
                rules[key] = read_value(chosen, key, value)
            elif option and rules.pop(key, None) is None:
                raise Refusal(say("That option has no house rule to clear. Give it a `value`."))
            chosen(rules)
            return replace(club, house_rules={**club.house_rules, chosen.name: rules})

        await self._change(interaction, change)

    async def _change(
        self, interaction: discord.Interaction, change: Callable[[Club], Club]
    ) -> None:
        click = Click.of(interaction)
        await click.send_private(
            _screen(click, await self._clubs.change(check_staff(click), change), self._games)
        )


def _screen(click: Click, club: Club, games: Mapping[str, AnyGameCog]) -> Screen:
    house_rules = [
        say(
            "{game}: {rules}",
            game=games[game].game.title,
            rules=joined("; ", (games[game].house_rule(*rule) for rule in rules.items())),
        )
        for game, rules in club.house_rules.items()
        if rules
    ]
    idle = [
        marked("⚠️ {}", warning)
        for game, rules in club.house_rules.items()
        for warning in games[game].idle_options(games[game].game(rules).options, rules)
    ]
    channels = listed([f"<#{channel}>" for channel in click.venue.still_there(club.channels)])
    pace = say("24 hours a move") if club.pace is Pace.DAILY else say("5 minutes a move")
    lines = [
        marked("⚠️ {}", NO_CHANNEL_LEFT)
        if club.channels and not channels
        else say("Channels: {channels}", channels=channels or say("any")),
        say("Tables in threads: {setting}", setting=on_or_off(club.threads)),
        say("Thinking games: {pace}", pace=pace),
        say(
            "Language: **{language}**",
            language=own_name(club.language) if club.language else say("the opener's"),
        ),
        say("Cards: **{pack}**", pack=PACK_NAMES[club.cards]),
        say("Pictures: **{setting}**", setting=on_or_off(club.pictures)),
        say("Time zone: **{zone}**", zone=plain(club.time_zone or "") or say("none")),
        say("Events: only the staff organise them")
        if club.only_staff_organise
        else say("Events: anyone may organise one"),
        say("Open tables may ping {role}", role=f"<@&{club.player_role_id}>")
        if club.player_role_id
        else say("Open tables ping no role"),
        say("Season {n}", n=club.season),
        "",
        bold(say("House rules")),
        *(house_rules or [say("None. Set one with `/settings rules`.")]),
        *idle,
    ]
    return Screen(say("Server settings"), lines, footer=say("A table's own options come first"))
