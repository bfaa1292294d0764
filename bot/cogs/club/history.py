"""/history."""

import asyncio
from dataclasses import dataclass, replace

import discord
from discord import app_commands

from bot.cogs.base import ClubCog
from bot.controls.router import Router
from bot.draw.endings import signed
from bot.draw.screen import Attachment, Button, Screen
from bot.draw.sheets import result_rows, sheet
from bot.draw.text import bold, dotted, listed, seat_name, when
from bot.gateway.click import Click
from bot.ids import Control, HelpPage, OpenReplay, OpenReview
from bot.refusal import Refusal
from db.matches import Match
from db.ratings import Place, Result
from db.standings import NEWEST, HistoryPage, Standings
from games.catalogue import game_named
from games.computer.question import has_values
from games.words import joined, say, say_n

PAGE = 5
MOST_DOWNLOADED = 20_000


@dataclass(frozen=True)
class ResultsFrom(Control):
    """A page of a player's results."""

    spelling = "history:{user_id}:{start}"
    user_id: int
    start: str = "first"
    """The number of the page's first result. Any word stands for the newest."""

    @property
    def number(self) -> int:
        return int(self.start) if self.start.isdecimal() else NEWEST


@dataclass(frozen=True)
class HistorySheet(Control):
    spelling = "history-csv:{user_id}"
    user_id: int


class History(ClubCog):
    def __init__(self, standings: Standings) -> None:
        self._standings = standings

    def route(self, router: Router) -> None:
        router.add(ResultsFrom, self._turn_to)
        router.add(HistorySheet, self._download)

    @app_commands.command(description="Past matches, to replay or download")
    @app_commands.describe(player="Leave it out for your own")
    async def history(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        await self._turn_to(Click.of(interaction), ResultsFrom((player or interaction.user).id))

    async def _turn_to(self, click: Click, wanted: ResultsFrom) -> None:
        user_id = wanted.user_id
        page = await self._standings.history(
            click.venue.club_id, user_id, wanted.number, PAGE, shared_with=_onlooker(click)
        )
        if not page.matches:
            await click.show(
                Screen(
                    say("History"),
                    [say("No matches here yet.")],
                    [[Button(HelpPage().id, say("New match"))]],
                )
            )
            return
        first = page.matches[0][0]
        replays = [
            Button(OpenReplay(match.id).id, say("Replay {n}", n=number))
            for number, (match, _) in enumerate(page.matches, start=1)
        ]
        reviews = [
            Button(OpenReview(match.id).id, say("Review {n}", n=number))
            for number, (match, _) in enumerate(page.matches, start=1)
            if has_values(game_named(match.game)) and match.seat_of(click.user_id) is not None
        ]
        await click.show(
            Screen(
                dotted(say("History"), seat_name(first.seats[first.seat_of(user_id) or 0])),
                history_lines(page, user_id),
                [
                    replays,
                    reviews,
                    [*history_buttons(page, wanted), Button(HistorySheet(user_id).id, say("CSV"))],
                ],
            )
        )

    async def _download(self, click: Click, wanted: HistorySheet) -> None:
        await send_results(click, self._standings, click.venue.club_id, wanted.user_id)


async def send_results(
    click: Click, standings: Standings, guild_id: int, user_id: int | None
) -> None:
    """Answer with a CSV of a player's results, or of the whole server's."""
    results = await standings.latest(
        guild_id, user_id, MOST_DOWNLOADED, shared_with=_onlooker(click)
    )
    if not results:
        raise Refusal(say("No matches here yet."))
    data = await asyncio.to_thread(sheet, result_rows(results), await click.voice())
    text = say_n("{n} result, newest first.", "{n} results, newest first.", len(results))
    if len(results) == MOST_DOWNLOADED:
        text = joined(" ", [text, say("Whoever runs me can export any older ones.")])
    await click.whisper(Screen(content=text, file=Attachment("results.csv", data)))


def history_lines(page: HistoryPage, user_id: int) -> list[str]:
    return [
        joined(" ", [f"`{number}.`", _summary(match, result, user_id)])
        for number, (match, result) in enumerate(page.matches, start=1)
    ]


def history_buttons(page: HistoryPage, shown: ResultsFrom) -> list[Button]:
    if not page.newer and not page.older:
        return []
    newer = replace(shown, start=str(page.newer or "none-newer"))
    older = replace(shown, start=str(page.older or "none-older"))
    return [
        Button(newer.id, say("◀ Newer"), enabled=bool(page.newer)),
        Button(older.id, say("Older ▶"), enabled=bool(page.older)),
    ]


def _onlooker(click: Click) -> int | None:
    """Outside the bot's servers, someone sees only the matches that they played in."""
    return None if click.venue.club_id else click.user_id


def _summary(match: Match, result: Result, user_id: int) -> str:
    placing = result.placings[match.seat_of(user_id) or 0]
    rivals = {Place.WON: Place.LOST, Place.DREW: Place.DREW, Place.LOST: Place.WON}[placing.place]
    others = [n for n, seat in enumerate(match.seats) if seat.user_id != user_id]
    named = [n for n in others if result.placings[n].place is rivals] or others
    names = listed([seat_name(match.seats[n]) for n in named])
    how: str = {
        Place.WON: say("🏆 Won against {names}", names=names),
        Place.DREW: say("Drew with {names}", names=names),
        Place.LOST: say("Lost to {names}", names=names),
    }[placing.place]
    if placing.rank and placing.place is Place.LOST:
        how = dotted(how, say("place {n} of {all}", n=placing.rank, all=len(match.seats)))
    change = say("voided") if result.voided else say("not rated")
    if placing.rating_before is not None and placing.rating_after is not None:
        change = say("rating {change}", change=signed(placing.rating_after - placing.rating_before))
    heading = dotted(bold(game_named(match.game).title), when(result.ended_at))
    return joined("\n", [heading, dotted(how, change)])
