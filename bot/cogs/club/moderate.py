"""/moderate: ending a table, voiding a result, barring a player and starting a season."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.click import Click, Refusal, may_refuse
from bot.cogs.base import ClubCog, Routes, check_staff
from bot.cogs.club.history import history_buttons, history_lines
from bot.draw.paging import page_buttons, page_of
from bot.draw.screen import RED, Button, Choice, Menu, Row, Screen
from bot.draw.text import listed, name, short_name
from db.matches import Match
from db.standings import NEWEST
from games.catalogue import game_named

PAGE = 5
TABLES_IN_A_MENU = 25


class Moderate(ClubCog):
    moderate = app_commands.Group(
        name="moderate",
        description="Keep order at this server's tables",
        guild_only=True,
        default_permissions=discord.Permissions(manage_guild=True),
    )

    def routes(self) -> Routes:
        return {
            "staff-tables": self._list_tables,
            "staff-end": self._end,
            "staff-results": self._list_results,
            "staff-ask-void": self._ask_to_void,
            "staff-void": self._void,
            "staff-season": self._start_season,
        }

    @moderate.command(description="End a table, with no result")
    @may_refuse
    async def end(self, interaction: discord.Interaction) -> None:
        await self._list_tables(Click.of(interaction), "0")

    @moderate.command(description="Void a result, and work the ratings out afresh")
    @app_commands.describe(player="Anyone who played in that match")
    @may_refuse
    async def void(self, interaction: discord.Interaction, player: discord.User) -> None:
        await self._list_results(Click.of(interaction), str(player.id), "first")

    @moderate.command(description="Stop a player from starting or joining matches here")
    @may_refuse
    async def bar(self, interaction: discord.Interaction, player: discord.User) -> None:
        click = Click.of(interaction)
        guild_id = check_staff(click)
        if player.bot:
            raise Refusal("Only people can be barred.")
        await self.host.clubs.set_barred(guild_id, player.id, player.display_name, barred=True)
        await click.whisper(
            f"{name(player.display_name)} is barred, until `/moderate unbar`. "
            "Their live matches go on; `/moderate end` stops one."
        )

    @moderate.command(description="Let a barred player play again")
    @may_refuse
    async def unbar(self, interaction: discord.Interaction, player: discord.User) -> None:
        click = Click.of(interaction)
        guild_id = check_staff(click)
        if not await self.host.clubs.barred_among(guild_id, [player.id]):
            raise Refusal(f"{name(player.display_name)} is not barred.")
        await self.host.clubs.set_barred(guild_id, player.id, player.display_name, barred=False)
        await click.whisper(f"{name(player.display_name)} may play again.")

    @moderate.command(description="Start a new season, with everyone level")
    @may_refuse
    async def season(self, interaction: discord.Interaction) -> None:
        click = Click.of(interaction)
        season = (await self.host.clubs.get(check_staff(click))).season
        text = (
            "Ratings and records start afresh, and this cannot be undone. "
            f"The present ones stay readable with `/leaderboard season: {season}`."
        )
        start = Button(f"staff-season:{season + 1}", f"Start season {season + 1}", RED)
        await click.whisper(Screen(content=text, rows=[[start]]))

    async def _start_season(self, click: Click, number: str) -> None:
        club = await self.host.clubs.change(
            check_staff(click), lambda club: replace(club, season=max(club.season, int(number)))
        )
        await click.show(Screen(content=f"Season {club.season} has begun."))

    async def _list_tables(self, click: Click, wanted: str) -> None:
        guild_id, live = check_staff(click), self.host.live
        here = await live.in_channel(guild_id, click.interaction.channel_id or 0)
        ids = list(dict.fromkeys(here + await live.in_guild(guild_id)))
        if not ids:
            raise Refusal("No table is open on this server.")
        page, pages = page_of(int(wanted), len(ids), TABLES_IN_A_MENU)
        shown = ids[page * TABLES_IN_A_MENU :][:TABLES_IN_A_MENU]
        choices = [
            Choice(
                str(match.id),
                game_named(match.game).title + " · in this channel" * (match.id in here),
                note=", ".join(short_name(seat.name) for seat in match.seats)[:100],
            )
            for match in sorted(await live.load(shown), key=lambda match: shown.index(match.id))
        ]
        rows: list[Row] = [
            Menu(f"staff-end:{page}", "Choose the table to end", choices),
            page_buttons(page, pages, lambda number: f"staff-tables:{number}"),
        ]
        await click.show(Screen(content="It ends at once, with no result.", rows=rows))

    async def _end(self, click: Click, _: str) -> None:
        match = await self._match_here(click, click.choice or "0")
        if not match.is_live:
            raise Refusal("That match has ended. `/moderate void` takes its result back.")
        await self.host.stop_all([match.id], "The staff ended it.")
        await click.show(Screen(content=f"Ended: {_describe(match)}."))

    async def _list_results(self, click: Click, player: str, start: str) -> None:
        number = int(start) if start.isdecimal() else NEWEST
        page = await self.host.standings.history(check_staff(click), int(player), number, PAGE)
        if not page.matches:
            raise Refusal("That player has no results on this server.")
        voids = [
            Button(f"staff-ask-void:{match.id}", f"Void {number}", enabled=not result.voided)
            for number, (match, result) in enumerate(page.matches, start=1)
        ]
        rows = [voids, history_buttons(page, lambda start: f"staff-results:{player}:{start}")]
        await click.show(Screen("Void which result?", history_lines(page, int(player)), rows))

    async def _ask_to_void(self, click: Click, match_id: str) -> None:
        match = await self._match_here(click, match_id)
        text = f"Void {_describe(match)}? Later ratings may change, and it cannot be undone."
        confirm = Button(f"staff-void:{match.id}", "Void it", RED)
        await click.show(Screen(content=text, rows=[[confirm]]))

    async def _void(self, click: Click, match_id: str) -> None:
        match = await self._match_here(click, match_id)
        if not await self.host.amendments.void(match.guild_id, match.id):
            raise Refusal("That result is void already.")
        await click.show(Screen(content=f"Voided: {_describe(match)}. Ratings are up to date."))

    async def _match_here(self, click: Click, match_id: str) -> Match:
        guild_id = check_staff(click)
        for match in await self.host.live.load([int(match_id)]):
            if match.guild_id == guild_id:
                return match
        raise Refusal("That table has closed.")


def _describe(match: Match) -> str:
    return f"{game_named(match.game).title}, {listed([name(seat.name) for seat in match.seats])}"
