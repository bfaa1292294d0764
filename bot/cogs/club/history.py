"""/history."""

from collections.abc import Callable

import discord
from discord import app_commands

from bot.click import Click, may_refuse
from bot.cogs.base import ClubCog, Routes
from bot.draw.screen import Button, Screen
from bot.draw.text import listed, name, when
from bot.host.ids import replay_id
from db.matches import Match
from db.ratings import Place, Result
from db.standings import NEWEST, HistoryPage
from games.catalogue import game_named

PAGE = 5
PLACES = {Place.WON: "🟢 Won", Place.DREW: "⚪ Drew", Place.LOST: "🔴 Lost"}


def history_id(user_id: int, start: int | str = "first") -> str:
    return f"history:{user_id}:{start}"


class History(ClubCog):
    def routes(self) -> Routes:
        return {"history": self._turn_to}

    @app_commands.command(description="Past matches, to replay or download")
    @app_commands.guild_only()
    @app_commands.describe(player="Leave it out for your own")
    @may_refuse
    async def history(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        await self._turn_to(Click.of(interaction), str((player or interaction.user).id), "first")

    async def _turn_to(self, click: Click, player: str, start: str) -> None:
        user_id, number = int(player), int(start) if start.isdecimal() else NEWEST
        page = await self.host.standings.history(click.guild_id, user_id, number, PAGE)
        if not page.matches:
            await click.show(Screen("History", ["No matches here yet. `/help` starts one."]))
            return
        first = page.matches[0][0]
        replays = [
            Button(replay_id(match.id), f"Replay {number}")
            for number, (match, _) in enumerate(page.matches, start=1)
        ]
        await click.show(
            Screen(
                f"History · {name(first.seats[first.seat_of(user_id) or 0].name)}",
                history_lines(page, user_id),
                [replays, history_buttons(page, lambda start: history_id(user_id, start))],
            )
        )


def history_lines(page: HistoryPage, user_id: int) -> list[str]:
    return [
        f"`{number}.` {_summary(match, result, user_id)}"
        for number, (match, result) in enumerate(page.matches, start=1)
    ]


def history_buttons(page: HistoryPage, id_of: Callable[[int | str], str]) -> list[Button]:
    if not page.newer and not page.older:
        return []
    return [
        Button(id_of(page.newer or "none-newer"), "◀ Newer", enabled=bool(page.newer)),
        Button(id_of(page.older or "none-older"), "Older ▶", enabled=bool(page.older)),
    ]


def _summary(match: Match, result: Result, user_id: int) -> str:
    placing = result.placings[match.seat_of(user_id) or 0]
    others = listed([name(seat.name) for seat in match.seats if seat.user_id != user_id])
    change = "voided" if result.voided else "not rated"
    if placing.rating_before is not None and placing.rating_after is not None:
        change = f"{placing.rating_after - placing.rating_before:+}"
    title = game_named(match.game).title
    return f"{PLACES[placing.place]} **{title}**\nv {others} · {change} · {when(result.ended_at)}"
