"""What each person controls: /preferences, the privacy page and /forget-me."""

import logging
from contextlib import AsyncExitStack
from time import perf_counter

import discord
from discord import app_commands

from bot.click import Click
from bot.cogs.base import ClubCog, Routes
from bot.draw.options import show_value
from bot.draw.pages import read_page
from bot.draw.paging import paged
from bot.draw.screen import RED, Button, Screen
from bot.draw.text import when
from bot.host import lobby
from bot.host.host import Host
from bot.host.table import Table
from bot.timing import Timer, now
from db.clubs import Preferences
from db.database import Unavailable
from db.matches import FORMER_PLAYER, Status
from games.log import RESIGN, Move

log = logging.getLogger(__name__)

WARNING = (
    "This removes your id and name from my database, on every server, and cannot be undone.",
    "- You resign your live matches.",
    "- Your ratings, history and preferences go.",
    f'- Your opponents keep their results, against "{FORMER_PLAYER}".',
    "- Messages already posted in Discord stay.",
)
# Every table waits while the files are rewritten. Where that is slow, requests share a rewrite.
QUICK_SCRUB = 0.5
REST_FOR_EACH_SECOND = 100
RETRY_SECONDS = 60


class Privacy(ClubCog):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._scrubber = Timer(host.tasks)
        self._next_scrub = 0.0

    def routes(self) -> Routes:
        return {"privacy": self._turn_to, "forget": self._answered}

    async def cog_load(self) -> None:
        """The last run may have ended between an erasure and its scrub."""
        await self._scrub()

    async def cog_unload(self) -> None:
        self._scrubber.cancel()

    @app_commands.command(description="Turn pings and challenges on or off, on every server")
    @app_commands.describe(
        pings="Whether I may mention you, for a challenge or when your clock is running out",
        challenges="Whether others may challenge you",
    )
    async def preferences(
        self,
        interaction: discord.Interaction,
        pings: bool | None = None,
        challenges: bool | None = None,
    ) -> None:
        click = Click.of(interaction)
        old = await self.host.clubs.preferences(click.user_id)
        new = Preferences(
            old.pings if pings is None else pings,
            old.challenges if challenges is None else challenges,
        )
        if new != old:
            await self.host.clubs.set_preferences(click.user_id, new)
        lines = [
            f"Pings: **{show_value(new.pings)}**",
            f"Challenges: **{show_value(new.challenges)}**",
            "Change them with `pings` and `challenges`.",
        ]
        await click.whisper(Screen("Your preferences", lines))

    @app_commands.command(name="forget-me", description="Delete all that Parlour keeps about you")
    async def forget_me(self, interaction: discord.Interaction) -> None:
        buttons = [Button("forget:yes", "Delete my data", RED), Button("forget:no", "Keep it")]
        await Click.of(interaction).whisper(Screen("Forget you?", WARNING, [buttons]))

    async def _turn_to(self, click: Click, page: str) -> None:
        sections = read_page("privacy", {}).sections
        await click.show(paged("Privacy", sections, int(page), lambda n: f"privacy:{n}"))

    async def _answered(self, click: Click, answer: str) -> None:
        if answer != "yes":
            await click.show(Screen(content="Nothing was deleted."))
            return
        await self._erase(click.user_id)
        # They may have been challenged meanwhile.
        while self._seated(click.user_id):
            await self._erase(click.user_id)
        text = "Done. I no longer know who you are."
        if not await self._scrub():
            text += f" The last traces leave my files {when(self._next_scrub)}."
        await click.show(Screen(content=text))

    def _seated(self, user_id: int) -> list[int]:
        return [t.match.id for t in self.host.tables if t.match.seat_of(user_id) is not None]

    async def _erase(self, user_id: int) -> None:
        """The tables are held throughout, or one could save the name again afterwards."""
        async with AsyncExitStack() as holding:
            tables = []
            for match_id in sorted({*await self.host.live.of(user_id), *self._seated(user_id)}):
                if table := await self.host.table(match_id):
                    await holding.enter_async_context(table.held())
                    await _walk_out(table, user_id)
                    tables.append(table)
            aliases = await self.host.amendments.erase(user_id)
            for table in tables:
                if (seat := table.match.seat_of(user_id)) is not None:
                    # A closed challenge is not stored, so any id will do for it.
                    alias = aliases.get(table.match.guild_id, -1)
                    table.match = table.match.with_seat(
                        seat, user_id=alias, name=FORMER_PLAYER, dm_channel_id=None, hand_id=None
                    )
                    table.display.refresh()

    async def _scrub(self) -> bool:
        """Whether the files are clean now. If not, they will be by `_next_scrub`."""
        if now() >= self._next_scrub:
            began = perf_counter()
            try:
                await self.host.amendments.scrub()
            except Unavailable as error:
                log.warning("Erased data is still in the database's files: %s", error)
                self._next_scrub = now() + RETRY_SECONDS
            else:
                if (took := perf_counter() - began) > QUICK_SCRUB:
                    self._next_scrub = now() + REST_FOR_EACH_SECOND * took
                return True
        self._scrubber.set(self._next_scrub - now() + 1, self._scrub)
        return False


async def _walk_out(table: Table, user_id: int) -> None:
    seat = table.match.seat_of(user_id)
    if seat is None:
        return
    if table.match.status is Status.WAITING:
        await lobby.leave(table, seat, "A player left.")
    elif table.match.is_live and seat in table.position.playing:
        await table.play([Move(seat, RESIGN)])
