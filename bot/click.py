"""A click or a command, and the one owner of its answer."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import aiohttp
import discord

from bot.draw.screen import Screen
from bot.draw.text import plain
from bot.timing import Tasks, Timer, now
from db.database import Unavailable
from games.errors import BadOptions, RuleError

log = logging.getLogger(__name__)
T = TypeVar("T")
P = ParamSpec("P")

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Every way in which a request to Discord can fail, a timeout among them."""

# Discord allows 3 s for the first answer, counted from before we hear of the click.
PATIENCE = 1.5
ANSWER_TIMEOUT = 5
REQUEST_TIMEOUT = 30
TOKEN_LIFE = 14 * 60


async def best_effort(request: Awaitable[T], purpose: str) -> T | None:
    """Make a request that play can go on without."""
    try:
        async with asyncio.timeout(REQUEST_TIMEOUT):
            return await request
    except FAILURES as error:
        log.warning("Could not %s: %r", purpose, error)
        return None


class Refusal(Exception):
    """Why not, in words for the person who asked. The text may hold markup."""


class Click:
    """Whatever else happens, it is acknowledged in time and answered only once."""

    def __init__(self, interaction: discord.Interaction, tasks: Tasks, *, replayed: bool) -> None:
        self.interaction = interaction
        self.arrived = now()
        self.replayed = replayed
        """True if it was made while the bot was cut off from Discord."""
        self.is_answered = False
        self._tasks = tasks
        self._turn = asyncio.Lock()
        self._token_works = True
        self._original_id = self.message_id
        self._followup_ids: list[int] = []
        self._watchdog = Timer(tasks)
        self._watchdog.set(PATIENCE, self.acknowledge)

    @staticmethod
    def of(interaction: discord.Interaction) -> Click:
        click: Click = interaction.extras["click"]
        return click

    @property
    def user_id(self) -> int:
        return self.interaction.user.id

    @property
    def guild_id(self) -> int:
        """Raises `Refusal` in a DM."""
        if self.interaction.guild_id is None:
            raise Refusal("Use this in a server's channel, not in a DM.")
        return self.interaction.guild_id

    @property
    def message_id(self) -> int | None:
        return self.interaction.message.id if self.interaction.message else None

    @property
    def is_private(self) -> bool:
        """Whether only this user can see the message that was clicked."""
        message = self.interaction.message
        return message is not None and (message.flags.ephemeral or not self.interaction.guild_id)

    @property
    def choice(self) -> str | None:
        """What was picked, if a menu was used."""
        values = dict(self.interaction.data or {}).get("values")
        return str(values[0]) if isinstance(values, list) and values else None

    @property
    def stamp(self) -> float:
        """When Discord made it, by Discord's clock, to the millisecond."""
        return ((self.interaction.id >> 22) + discord.utils.DISCORD_EPOCH) / 1000

    async def explain(self, error: BaseException) -> None:
        """Turn whatever went wrong into a private line."""
        if isinstance(error, Refusal):
            reason = str(error)
        elif isinstance(error, BadOptions):
            # It may quote what someone typed.
            reason = plain(str(error))
        elif isinstance(error, RuleError):
            reason = str(error)
        elif isinstance(error, Unavailable):
            log.warning("The database is unavailable: %s", error)
            reason = "I can't reach my database, so that didn't count. Nothing is lost: try again."
        elif isinstance(error, FAILURES):
            log.warning("A request to Discord failed: %r", error)
            reason = "Discord did not take my answer. Please try again."
        else:
            log.error("A click or command failed.", exc_info=error)
            reason = "Something went wrong on my side. Nothing is lost: please try again."
        await self.whisper(reason)

    def acknowledge_soon(self) -> None:
        if not self.is_answered:
            self._tasks.spawn(self.acknowledge())

    async def acknowledge(self) -> None:
        """Tell Discord that the answer will come later."""
        async with self._turn:
            if self.is_answered:
                return
            try:
                await self._answer(self.interaction.response.defer(ephemeral=True))
            except FAILURES as error:
                log.warning("Could not acknowledge a click: %r", error)

    async def whisper(self, screen: Screen | str) -> int | None:
        """Send a message that only this user sees. Returns its id, or None if it failed."""
        arguments = (Screen(content=screen) if isinstance(screen, str) else screen).as_new()
        async with self._turn:
            try:
                if not self.is_answered:
                    return await self._send(**arguments, ephemeral=True)
                if not self._token_works:
                    return None
                async with asyncio.timeout(REQUEST_TIMEOUT):
                    sent = await self.interaction.followup.send(
                        **arguments, ephemeral=True, wait=True
                    )
            except FAILURES as error:
                log.warning("Could not send a private reply: %r", error)
                return None
            self._followup_ids.append(sent.id)
            return int(sent.id)

    async def announce(self, screen: Screen, pings: Sequence[int] = ()) -> int | None:
        """Answer with a public message and return its id, or None if it is too late for that."""
        async with self._turn:
            return None if self.is_answered else await self._send(**screen.as_new(pings))

    async def show(self, screen: Screen) -> None:
        """Turn the page of a private message, or else begin one."""
        if self.is_private and self.message_id:
            await self.edit(self.message_id, screen)
        else:
            await self.whisper(screen)

    async def publish(self, screen: Screen) -> None:
        """Answer in public, or in private if the answer was too slow for that."""
        if await self.announce(screen) is None:
            await self.whisper(screen)

    def can_edit(self, message_id: int) -> bool:
        is_ours = message_id == self._original_id or message_id in self._followup_ids
        return is_ours and self._token_works and now() < self.arrived + TOKEN_LIFE

    async def edit(self, message_id: int, screen: Screen) -> None:
        """Redraw a message through this click's token, outside the bot's own rate limit."""
        async with self._turn:
            if not self.can_edit(message_id):
                raise ConnectionError("this click can no longer edit that message")
            if not self.is_answered:
                await self._answer(self.interaction.response.edit_message(**screen.as_edit()))
                return
            async with asyncio.timeout(REQUEST_TIMEOUT):
                if message_id == self._original_id:
                    await self.interaction.edit_original_response(**screen.as_edit())
                else:
                    await self.interaction.followup.edit_message(message_id, **screen.as_edit())

    async def _send(self, **arguments: Any) -> int:
        # From here on "the original response" is the new message, not the clicked one.
        self._original_id = None
        sent = await self._answer(self.interaction.response.send_message(**arguments))
        self._original_id = sent.message_id or (await self.interaction.original_response()).id
        return self._original_id

    async def _answer(self, request: Awaitable[T]) -> T:
        self.is_answered = True
        self._watchdog.cancel()
        try:
            async with asyncio.timeout(ANSWER_TIMEOUT):
                return await request
        except FAILURES:
            self._token_works = False
            raise


def may_refuse(
    command: Callable[Concatenate[T, discord.Interaction, P], Coroutine[Any, Any, None]],
) -> Callable[Concatenate[T, discord.Interaction, P], Coroutine[Any, Any, None]]:
    """For a cog's command: a refusal is its answer, and is not reported as the command failing."""

    @wraps(command)
    async def answering(
        cog: T, interaction: discord.Interaction, /, *args: P.args, **options: P.kwargs
    ) -> None:
        try:
            await command(cog, interaction, *args, **options)
        except (Refusal, RuleError) as refusal:
            await Click.of(interaction).explain(refusal)

    return answering
