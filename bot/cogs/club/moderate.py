"""/moderate: ending a table, voiding a result, barring a player, a new season and the results."""

from dataclasses import dataclass, replace

import discord
from discord import app_commands

from bot.cogs.base import FeatureCog, check_staff
from bot.cogs.club.downloads import Downloads
from bot.cogs.club.history import ResultsFrom, history_buttons, history_lines, send_results
from bot.cogs.club.seasons import champions_of
from bot.draw.faces import Faces
from bot.draw.language import language
from bot.draw.naming import match_name, players_of, table_number
from bot.draw.paging import page_buttons, page_of
from bot.draw.screen import RED, Button, Choice, Menu, Row, Screen
from bot.draw.text import bold, dotted, name, seat_labels, seat_name
from bot.draw.voice import Voice
from bot.gateway.click import Click
from bot.gateway.failures import best_effort
from bot.gateway.places import Places
from bot.gateway.throttle import Priority
from bot.ids import Control
from bot.lobby.feature_hooks import FeatureHooks
from bot.lobby.router import Router
from bot.lobby.tables import Tables
from bot.refusal import Refusal
from db.clubs.store import Club, Clubs
from db.matches.unfinished import UnfinishedMatches
from db.matches.visibility import Visibility
from db.standings.amendments import Amendments
from db.standings.store import Standings
from db.values.matches import Match, StopReason
from games.catalogue import game_named
from games.words import joined, say

PAGE = 5
TABLES_IN_A_MENU = 25


@dataclass(frozen=True)
class TablesPage(Control):
    id_format = "staff-tables:{page}"
    page: int


@dataclass(frozen=True)
class EndTable(Control):
    """A menu, whose value is the match's id."""

    id_format = "staff-end:{page}"
    page: int


class ResultsToVoid(ResultsFrom):
    id_format = "staff-results:{user_id}:{start}"


@dataclass(frozen=True)
class EndNow(Control):
    id_format = "staff-end-now:{match_id}"
    match_id: int


@dataclass(frozen=True)
class AskToVoid(Control):
    id_format = "staff-ask-void:{match_id}{back}"
    match_id: int
    back: str = ""
    """The id of the list that it came from, or nothing on a button from release 1.1.0."""


class Void(AskToVoid):
    id_format = "staff-void:{match_id}{back}"


class Restore(AskToVoid):
    id_format = "staff-restore:{match_id}{back}"


@dataclass(frozen=True)
class StartSeason(Control):
    id_format = "staff-season:{number}"
    number: int


class Moderate(FeatureCog):
    moderate = app_commands.Group(
        name="moderate",
        description="Keep order at this server's tables",
        guild_only=True,
        default_permissions=discord.Permissions(manage_guild=True),
    )

    def __init__(
        self,
        tables: Tables,
        unfinished: UnfinishedMatches,
        clubs: Clubs,
        standings: Standings,
        amendments: Amendments,
        hooks: FeatureHooks,
        places: Places,
        visibility: Visibility,
        downloads: Downloads,
    ) -> None:
        self._tables = tables
        self._unfinished = unfinished
        self._clubs = clubs
        self._standings = standings
        self._amendments = amendments
        self._hooks = hooks
        self._places = places
        self._visibility = visibility
        self._downloads = downloads

    def route(self, router: Router) -> None:
        router.add(TablesPage, self._list_tables)
        router.add(EndTable, self._ask_to_end)
        router.add(EndNow, self._end)
        router.add(ResultsToVoid, self._list_results)
        router.add(AskToVoid, self._ask_to_void)
        router.add(Void, self._void)
        router.add(Restore, self._restore)
        router.add(StartSeason, self._start_season)

    @moderate.command(description="End a table, with no result")
    async def end(self, interaction: discord.Interaction) -> None:
        await self._list_tables(Click.of(interaction), TablesPage(0))

    @moderate.command(description="Void a result or restore one, and work the ratings out afresh")
    @app_commands.describe(player="Anyone who played in that match")
    async def void(self, interaction: discord.Interaction, player: discord.User) -> None:
        await self._list_results(Click.of(interaction), ResultsToVoid(player.id))

    @moderate.command(description="Stop a player from starting or joining matches here")
    async def bar(self, interaction: discord.Interaction, player: discord.User) -> None:
        click = Click.of(interaction)
        guild_id = check_staff(click)
        if player.bot:
            raise Refusal(say("Only people can be barred."))
        await self._clubs.bar(guild_id, player.id, player.display_name)
        for someone_barred in self._hooks.someone_barred:
            await someone_barred(guild_id)
        await click.send_private(
            say(
                "{name} is barred, until `/moderate unbar`. "
                "Their matches in play go on; `/moderate end` stops one.",
                name=name(player.display_name),
            )
        )

    @moderate.command(description="Let a barred player play again")
    async def unbar(self, interaction: discord.Interaction, player: discord.User) -> None:
        click = Click.of(interaction)
        guild_id = check_staff(click)
        if not await self._clubs.barred_among(guild_id, [player.id]):
            raise Refusal(say("{name} is not barred.", name=name(player.display_name)))
        await self._clubs.unbar(guild_id, player.id)
        await click.send_private(say("{name} may play again.", name=name(player.display_name)))

    @moderate.command(description="Start a new season, with everyone level")
    async def season(self, interaction: discord.Interaction) -> None:
        click = Click.of(interaction)
        season = (await self._clubs.get(check_staff(click))).season
        text = say(
            "Ratings and records start afresh, and this cannot be undone. "
            "The present ones stay readable with `/leaderboard season: {n}`.",
            n=season,
        )
        start = Button(StartSeason(season + 1).id, say("Start season {n}", n=season + 1), RED)
        await click.send_private(Screen(content=text, rows=[[start]]))

    @moderate.command(description="Download this server's results, for a spreadsheet")
    async def export(self, interaction: discord.Interaction) -> None:
        click = Click.of(interaction)
        await send_results(click, self._downloads, check_staff(click), None)

    async def _start_season(self, click: Click, season: StartSeason) -> None:
        def begun(club: Club) -> Club:
            if club.season >= season.number:
                raise Refusal(say("Season {n} has begun.", n=club.season))
            return replace(club, season=season.number)

        club = await self._clubs.change(check_staff(click), begun)
        await click.show(Screen(content=say("Season {n} has begun.", n=club.season)))
        await self._amendments.finish_voiding()
        champions = await champions_of(self._standings, club.guild_id, club.season - 1)
        voice = Voice(language(club.language), Faces()) if club.language else await click.voice()
        posting = self._places.channel(click.channel_id, Priority.NOW).post(
            champions.said(voice.say)
        )
        if await best_effort(posting, "announce a season's champions") is None:
            await click.send_private(champions)

    async def _list_tables(self, click: Click, wanted: TablesPage) -> None:
        guild_id, unfinished = check_staff(click), self._unfinished
        here = await unfinished.in_channel(guild_id, click.channel_id)
        in_guild = dict.fromkeys(here + await unfinished.in_guild(guild_id))
        ids = await self._visibility.matches_seen(click.onlooker, in_guild)
        if not ids:
            raise Refusal(say("No table is open on this server."))
        page, pages = page_of(wanted.page, len(ids), TABLES_IN_A_MENU)
        shown = ids[page * TABLES_IN_A_MENU :][:TABLES_IN_A_MENU]
        choices = [
            Choice(
                str(match.id),
                dotted(
                    game_named(match.game).title,
                    table_number(match),
                    say("in this channel") if match.id in here else "",
                ),
                note=players_of(match, seat_labels),
            )
            for match in sorted(
                await unfinished.load(shown), key=lambda match: shown.index(match.id)
            )
        ]
        rows: list[Row] = [
            Menu(EndTable(page).id, say("Choose the table to end"), choices),
            page_buttons(page, pages, lambda number: TablesPage(number).id),
        ]
        await click.show(Screen(content=say("The table will end with no result."), rows=rows))

    async def _ask_to_end(self, click: Click, menu: EndTable) -> None:
        match = await self._match_here(click, int(click.choice or 0))
        text = say(
            "End {match} in {channel}? It will have no result.",
            match=_describe(match),
            channel=f"<#{match.channel_id}>",
        )
        back, end = (
            Button(TablesPage(menu.page).id, say("Back")),
            Button(EndNow(match.id).id, say("End it now"), RED),
        )
        await click.show(Screen(content=text, rows=[[back, end]]))

    async def _end(self, click: Click, control: EndNow) -> None:
        match = await self._match_here(click, control.match_id)
        if not match.is_unfinished:
            raise Refusal(say("That match has ended. `/moderate void` takes its result back."))
        await self._tables.stop([match.id], StopReason.STAFF)
        await click.show(
            Screen(
                content=say("Ended: {match}.", match=_describe(match)),
                rows=[[Button(TablesPage(0).id, say("Back"))]],
            )
        )

    async def _list_results(self, click: Click, wanted: ResultsToVoid) -> None:
        player = wanted.user_id
        page = await self._standings.history(
            check_staff(click), player, wanted.number, PAGE, click.onlooker
        )
        if not page.matches:
            raise Refusal(
                say(
                    "That player has no results in the channels that you can see. "
                    "An administrator sees them all."
                )
            )
        buttons = [
            Button(Restore(match.id, wanted.id).id, say("Restore {n}", n=number))
            if result.voided
            else Button(AskToVoid(match.id, wanted.id).id, say("Void {n}", n=number))
            for number, (match, result) in enumerate(page.matches, start=1)
        ]
        first = page.matches[0][0]
        title = dotted(
            say("Void which result?"), seat_name(first.seats[first.seat_of(player) or 0])
        )
        # Back appears where the last row was, so a double tap voids nothing.
        rows = [history_buttons(page, wanted), buttons]
        await click.show(Screen(title, history_lines(page, player), rows))

    async def _ask_to_void(self, click: Click, control: AskToVoid) -> None:
        match = await self._match_here(click, control.match_id)
        text = say("Void {match}? Later ratings may change.", match=_describe(match))
        if match.event_id:
            text = joined(" ", [text, say("If its round is still on, it is played again.")])
        confirm = Button(Void(match.id, control.back).id, say("Void it"), RED)
        await click.show(Screen(content=text, rows=[[confirm], _way_back(control)]))

    async def _void(self, click: Click, control: Void) -> None:
        match = await self._amend(click, control, voided=True)
        text = say("Voided: {match}. Ratings are up to date.", match=_describe(match))
        # In a row of its own, where a double tap on Void it cannot land.
        undo = Button(Restore(match.id, control.back).id, say("Undo"))
        await click.show(Screen(content=text, rows=[_way_back(control), [undo]]))

    async def _restore(self, click: Click, control: Restore) -> None:
        match = await self._amend(click, control, voided=False)
        text = say("Restored: {match}. Ratings are up to date.", match=_describe(match))
        await click.show(Screen(content=text, rows=[_way_back(control)]))

    async def _amend(self, click: Click, control: AskToVoid, *, voided: bool) -> Match:
        match = await self._match_here(click, control.match_id)
        with click.saying_if_slow():
            is_changed = await self._amendments.void(match.guild_id, match.id, voided=voided)
        # Even if nothing has changed: an earlier try may have failed after it stored the verdict.
        for match_changed in self._hooks.match_changed:
            match_changed(match)
        if table := await self._tables.get(match.id):
            async with table.held() as held:
                table.messages.post_nothing_more()
                await held.reload()
        if not is_changed:
            raise Refusal(
                say("That result is void already.") if voided else say("That result is not void.")
            )
        return match

    async def _match_here(self, click: Click, match_id: int) -> Match:
        guild_id = check_staff(click)
        seen = await self._visibility.matches_seen(click.onlooker, [match_id])
        for match in await self._unfinished.load(seen):
            if match.guild_id == guild_id:
                return match
        raise Refusal(say("That table has closed."))


def _way_back(control: AskToVoid) -> list[Button]:
    return [Button(control.back, say("Back"))] if control.back else []


def _describe(match: Match) -> str:
    return bold(match_name(match))
