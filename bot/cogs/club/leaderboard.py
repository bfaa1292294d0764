"""/leaderboard."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

import discord
from discord import app_commands

from bot.cogs.base import FeatureCog, find_game, suggest_games
from bot.cogs.club.downloads import Downloads
from bot.draw.paging import page_buttons, page_number, page_of
from bot.draw.screen import GOLD, Attachment, Button, Choice, Menu, Row, Screen
from bot.draw.text import MEDALS, dotted, record, seat_names
from bot.gateway.click import Click
from bot.ids import Control
from bot.lobby.router import Router
from bot.refusal import Refusal
from db.clubs.store import Clubs
from db.standings.store import Line, Standings
from db.values.matches import Seat
from db.values.ratings import ALL, PROVISIONAL_MATCHES, Board, month_of
from games.catalogue import all_games
from games.words import say

PAGE = 10
EVERY_GAME = "all"
MY_PAGE = "me"


@dataclass(frozen=True)
class BoardPage(Control):
    id_format = "board:{asker}:{game}:{period}:{season}:{page}"
    asker: int
    game: str
    period: str
    season: int
    page: str = "0"
    """A number, `MY_PAGE`, or on the menu of games any other word."""

    def turned_to(self, page: object) -> str:
        return replace(self, page=str(page)).id


class BoardSheet(BoardPage):
    id_format = "board-csv:{asker}:{game}:{period}:{season}:{page}"


class Leaderboard(FeatureCog):
    def __init__(
        self, standings: Standings, clubs: Clubs, downloads: Downloads, date: Callable[[], float]
    ) -> None:
        self._downloads = downloads
        self._standings = standings
        self._clubs = clubs
        self._date = date

    def route(self, router: Router) -> None:
        router.add(BoardPage, self._turn_to)
        router.add(BoardSheet, self._download)

    @app_commands.command(description="Who is best on this server")
    @app_commands.guild_only()
    @app_commands.describe(
        game="One game. Leave it out for all of them together",
        period="All time, or only this month",
        season="An earlier season, by its number",
    )
    @app_commands.autocomplete(game=suggest_games)
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        game: str | None = None,
        period: Literal["all", "month"] = "all",
        season: app_commands.Range[int, 1] | None = None,
    ) -> None:
        click = Click.of(interaction)
        current = (await self._clubs.get(click.guild_id)).season
        if season and season > current:
            raise Refusal(
                say(
                    "This server is in season {current}, so there is no season {n} yet.",
                    current=current,
                    n=season,
                )
            )
        await self._clubs.rename(click.guild_id, click.user_id, click.user_name)
        chosen = EVERY_GAME
        if game and game != EVERY_GAME:
            chosen = find_game(game, await click.voice()).name
        query = BoardPage(click.user_id, chosen, period, season or current)
        await click.publish(await self._screen(click.guild_id, query))

    async def _turn_to(self, click: Click, pressed: BoardPage) -> None:
        query = replace(pressed, game=click.choice, page="0") if click.choice else pressed
        screen = await self._screen(click.guild_id, replace(query, asker=click.user_id))
        # Anyone else gets a private copy, so that they cannot change the asker's page.
        if pressed.asker == click.user_id and click.message_id:
            await click.replace_page(screen)
        else:
            await click.send_private(screen)

    async def _download(self, click: Click, query: BoardSheet) -> None:
        board = self._board(click.guild_id, query)
        data = await self._downloads.leaderboard(board, (await click.voice()).language.code)
        await click.send_private(Screen(file=Attachment("leaderboard.csv", data)))

    def _board(self, guild_id: int, query: BoardPage) -> Board:
        month = month_of(self._date()) if query.period == "month" else ALL
        return Board(
            guild_id, query.season, month, query.game if query.game in all_games() else ALL
        )

    async def _screen(self, guild_id: int, query: BoardPage) -> Screen:
        standings, game = self._standings, all_games().get(query.game)
        board = self._board(guild_id, query)
        month = board.month
        mine = await standings.line_of(board, query.asker)
        my_page = mine.place // PAGE if mine else 0
        asked = my_page if query.page == MY_PAGE else int(query.page)
        page, pages = page_of(asked, await standings.size(board), PAGE)
        shown = await standings.lines(board, page * PAGE, PAGE)
        names = _names([*shown, mine] if mine else shown)
        lines = _listing(shown, names)
        if not lines:
            lines = [
                say(
                    "No results yet. Be the first: try `/{command}`.",
                    command=game.name if game else "help",
                )
            ]
        else:
            lines += [
                "",
                say("You: {line}", line=_line(mine, names))
                if mine
                else say("You haven't played here yet."),
            ]
        has_seasons = (await self._clubs.get(guild_id)).season > 1
        whole = say("Season {n}", n=query.season) if has_seasons else say("All time")
        return Screen(
            title=dotted(
                game.title if game else say("All games"), say("This month") if month else whole
            ),
            lines=lines,
            rows=_controls(query, page, pages, whole, is_listed=mine is not None),
            footer=dotted(
                say("Rating, name, won–lost"),
                page_number(page, pages),
                say("Ratings start afresh each month") if month else "",
            ),
            colour=GOLD,
        )


def _names(lines: list[Line]) -> dict[int, str]:
    """By user id."""
    people = {line.user_id: Seat(line.user_id, line.name) for line in lines}
    return dict(zip(people, seat_names(list(people.values())), strict=True))


def _listing(lines: list[Line], names: Mapping[int, str]) -> list[str]:
    listing, heading = [], ""
    for line in lines:
        if (group := _group(line)) != heading:
            heading = group
            listing.append(heading)
        listing.append(_line(line, names))
    return listing


def _group(line: Line) -> str:
    if not line.standing.rated:
        return say("*Not rated, by wins*")
    provisional = say("*Provisional: under {n} rated matches*", n=PROVISIONAL_MATCHES)
    return provisional if line.standing.is_provisional else ""


def _line(line: Line, names: Mapping[int, str]) -> str:
    standing = line.standing
    rank = MEDALS[line.rank - 1] if line.rank <= len(MEDALS) else f"`{line.rank}.`"
    rating = f" {standing.rating}{'?' * standing.is_provisional}" if standing.rated else ""
    return f"{rank}{rating} {names[line.user_id]} · {record(standing)}"


def _controls(query: BoardPage, page: int, pages: int, whole: str, *, is_listed: bool) -> list[Row]:
    games = [Choice(game.name, game.title) for game in all_games().values()]
    period, label = ("all", whole) if query.period == "month" else ("month", say("Month"))
    return [
        Menu(
            query.turned_to("game"),
            say("Choose a game"),
            [Choice(EVERY_GAME, say("All games")), *games],
        ),
        [
            *page_buttons(page, pages, query.turned_to),
            Button(query.turned_to(MY_PAGE), say("Me"), enabled=is_listed),
            Button(replace(query, period=period).turned_to(0), label),
            Button(BoardSheet(**vars(query)).id, say("CSV")),
        ],
    ]
