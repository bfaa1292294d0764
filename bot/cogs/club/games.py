"""/games: my live matches, and whose move it is in each."""

import discord
from discord import app_commands

from bot.click import Click
from bot.cogs.base import ClubCog, Routes
from bot.draw.paging import page_buttons, page_of
from bot.draw.screen import Screen
from bot.draw.text import listed, name, when
from bot.host.table import Table
from db.matches import Dm, Status

PAGE = 5


class Games(ClubCog):
    def routes(self) -> Routes:
        return {"games": self._turn_to}

    @app_commands.command(description="Your live matches, and whose move it is")
    async def games(self, interaction: discord.Interaction) -> None:
        await self._turn_to(Click.of(interaction), "0")

    async def _turn_to(self, click: Click, wanted: str) -> None:
        me, here = click.user_id, click.interaction.guild_id
        mine = [
            (table, seat)
            for match_id in await self.host.live.of(me)
            if (table := await self.host.table(match_id))
            and here in (None, table.match.guild_id)
            and (seat := table.match.seat_of(me)) is not None
            and seat in _still_in(table)
        ]
        mine.sort(key=lambda pair: (pair[1] not in _awaited(pair[0]), pair[0].match.wait.deadline))
        page, pages = page_of(int(wanted), len(mine), PAGE)
        lines = [_line(table, seat) for table, seat in mine[page * PAGE :][:PAGE]]
        await click.show(
            Screen(
                "Your matches",
                lines or ["You have no live match. `/help` starts one in two taps."],
                [page_buttons(page, pages, lambda number: f"games:{number}")],
                footer=f"Page {page + 1} of {pages}" if pages > 1 else "",
            )
        )


def _still_in(table: Table) -> list[int]:
    is_waiting = table.match.status is Status.WAITING
    return list(range(len(table.match.seats))) if is_waiting else table.position.playing


def _awaited(table: Table) -> list[int]:
    if table.match.status is Status.WAITING:
        return [number for number, seat in enumerate(table.match.seats) if not seat.ready]
    return [] if table.match.paused else table.position.awaited


def _line(table: Table, seat: int) -> str:
    match, awaited = table.match, _awaited(table)
    names = [name(sitter.name) for sitter in match.seats]
    others = listed(names[:seat] + names[seat + 1 :])
    if seat in awaited:
        state = "🟢 **Your answer**" if match.status is Status.WAITING else "🟢 **Your move**"
    elif match.paused:
        state = "⏸️ Paused"
    else:
        state = f"Waiting for {listed([names[other] for other in awaited]) or 'play'}"
    links = f"[Table]({table.display.table.url})"
    mine = match.seats[seat]
    if mine.hand_id and mine.dm is Dm.OPEN:
        links += f" · [Hand](https://discord.com/channels/@me/{mine.dm_channel_id}/{mine.hand_id})"
    title = f"**{table.cog.game.title}** {f'v {others}' if others else '· open table'}"
    return f"{title}\n{state}\n{links} · time runs out {when(match.wait.deadline)}\n"
