"""/games: a player's unfinished matches with whose move it is, and every table on the server."""

from dataclasses import dataclass

import discord
from discord import app_commands

from bot.cogs.base import FeatureCog
from bot.draw.naming import match_name, table_url
from bot.draw.paging import page_buttons, page_number, page_of
from bot.draw.screen import Button, Screen
from bot.draw.text import bold, dotted, listed, seat_names, when
from bot.gateway.click import Click
from bot.ids import Control, HelpPage
from bot.lobby.router import Router
from bot.lobby.tables import Tables
from bot.table.snapshot import Snapshot
from db.matches.unfinished import UnfinishedMatches
from db.matches.visibility import Visibility
from db.values.matches import Match, Pace, Status
from games.words import joined, say

PAGE = 5


@dataclass(frozen=True)
class GamesPage(Control):
    id_format = "games:{page}"
    page: int


class ServerGamesPage(GamesPage):
    id_format = "server-games:{page}"


class Games(FeatureCog):
    def __init__(
        self, tables: Tables, unfinished: UnfinishedMatches, visibility: Visibility
    ) -> None:
        self._visibility = visibility
        self._tables = tables
        self._unfinished = unfinished

    def route(self, router: Router) -> None:
        router.add(GamesPage, self._show_mine)
        router.add(ServerGamesPage, self._show_all)

    @app_commands.command(description="Your matches and whose move it is, or the server's tables")
    @app_commands.describe(everyone="True for every table on this server")
    async def games(self, interaction: discord.Interaction, everyone: bool = False) -> None:
        await (self._show_all if everyone else self._show_mine)(Click.of(interaction), GamesPage(0))

    async def _show_mine(self, click: Click, wanted: GamesPage) -> None:
        me, here = click.user_id, click.venue.club_id
        match_ids = await (
            self._unfinished.of_member(me, here) if here else self._unfinished.of(me)
        )
        mine = [
            (snapshot, seat)
            for match_id in match_ids
            if (snapshot := await self._tables.look_at(match_id))
            and (seat := snapshot.match.seat_of(me)) is not None
            and (snapshot.match.status is Status.WAITING or seat in snapshot.players)
        ]
        mine.sort(key=lambda pair: (pair[1] not in _awaited(pair[0]), pair[0].match.wait.deadline))
        page, pages = page_of(wanted.page, len(mine), PAGE)
        entries = [
            _my_entry(snapshot, seat, self._deadline(snapshot.match))
            for snapshot, seat in mine[page * PAGE :][:PAGE]
        ]
        other = [Button(ServerGamesPage(0).id, say("This server's tables"))] if here else []
        lines = entries or [say("You have no match in play.")]
        await click.show(_listing(say("Your matches"), lines, GamesPage, page, pages, other))

    def _deadline(self, match: Match) -> float | None:
        """A live clock is not stored, so only the process that holds its table knows it."""
        is_known = match.pace is Pace.DAILY or self._tables.in_memory(match.id)
        return match.wait.deadline if is_known else None

    async def _show_all(self, click: Click, wanted: GamesPage) -> None:
        in_guild = await self._unfinished.in_guild(click.guild_id)
        seen = await self._visibility.matches_seen(click.onlooker, in_guild)
        matches = sorted(await self._unfinished.load(seen), key=lambda match: -match.id)
        page, pages = page_of(wanted.page, len(matches), PAGE)
        lines = [_entry(match) for match in matches[page * PAGE :][:PAGE]]
        mine = [Button(GamesPage(0).id, say("My matches"))]
        lines = lines or [say("No table is open on this server.")]
        await click.show(
            _listing(say("This server's tables"), lines, ServerGamesPage, page, pages, mine)
        )


def _listing(
    title: str,
    entries: list[str],
    kind: type[GamesPage],
    page: int,
    pages: int,
    other: list[Button],
) -> Screen:
    rows = [
        page_buttons(page, pages, lambda number: kind(number).id),
        [*other, Button(HelpPage().id, say("New match"))],
    ]
    return Screen(
        title, [joined("\n\n", entries)], rows, footer=page_number(page, pages) if pages > 1 else ""
    )


def _awaited(snapshot: Snapshot) -> list[int]:
    if snapshot.match.status is Status.WAITING:
        invited = () if snapshot.match.is_open else snapshot.match.seats
        return [number for number, seat in enumerate(invited) if not seat.ready]
    return [] if snapshot.match.paused else snapshot.position.awaited


def _entry(match: Match) -> str:
    state = say("paused") if match.paused else say("in play")
    if match.status is Status.WAITING:
        state = say("open to join") if match.is_open else say("not dealt yet")
    return joined(
        "\n", [bold(match_name(match)), dotted(_table_link(match), f"<#{match.channel_id}>", state)]
    )


def _my_entry(snapshot: Snapshot, seat: int, deadline: float | None) -> str:
    match, awaited = snapshot.match, _awaited(snapshot)
    if seat in awaited:
        state = (
            say("▶ **Your answer**") if match.status is Status.WAITING else say("▶ **Your move**")
        )
    elif awaited:
        state = say(
            "Waiting for {names}", names=listed([seat_names(match.seats)[n] for n in awaited])
        )
    else:
        state = say("⏸️ Paused") if match.paused else say("Waiting for players")
    mine, hand = match.seats[seat], ""
    if mine.hand_id and mine.has_dm:
        hand = say(
            "[Hand]({link})",
            link=f"https://discord.com/channels/@me/{mine.dm_channel_id}/{mine.hand_id}",
        )
    links = dotted(_table_link(match), hand, joined(" ", ["⏱️", when(deadline)]) if deadline else "")
    return joined("\n", [bold(match_name(match)), state, links])


def _table_link(match: Match) -> str:
    return say("[Table]({link})", link=table_url(match, match.message_id))
