"""A click or a command, and the one owner of its answer."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Protocol, TypeAlias, TypeVar

import discord

from bot.draw.match import version_in
from bot.draw.screen import NOBODY, Pings, Screen
from bot.draw.voice import Look, Voice
from bot.gateway.explaining import explanation
from bot.gateway.failures import (
    REQUEST_TIMEOUT,
    Malformed,
    MessageGone,
    RequestFailed,
    TokenDead,
    best_effort,
    sorting_failures,
)
from bot.gateway.fallback import EmojiFallback
from bot.gateway.venue import Venue, is_in_own_dm
from bot.refusal import Refusal
from bot.timing import Scheduler, Timer, made_at
from games.words import say

log = logging.getLogger(__name__)
T = TypeVar("T")
Spelling: TypeAlias = Callable[[Screen], dict[str, Any]]

# Discord allows 3 s for the first answer, counted from before we hear of the click.
PATIENCE = 1.5
ANSWER_TIMEOUT = 5
TOKEN_LIFE = 14 * 60
MOST_FOLLOW_UPS = 5
"""All that Discord allows where the app is only on someone's account."""


class Readers(Protocol):
    """Knows how each person wants to be spoken to."""

    async def look_of(self, user_id: int, locale: str) -> Look: ...

    def voice(self, look: Look) -> Voice: ...


class Click:
    """Whatever else happens, it is acknowledged in time and answered only once."""

    def __init__(
        self,
        interaction: discord.Interaction,
        scheduler: Scheduler,
        fallback: EmojiFallback,
        readers: Readers,
        *,
        replayed: bool,
    ) -> None:
        self.interaction = interaction
        message = interaction.message
        self.message_id = message.id if message else None
        self.footer = (message.embeds[0].footer.text or "") if message and message.embeds else ""
        """The footer of the message that was clicked, if it has one."""
        self.is_on_ephemeral = message is not None and message.flags.ephemeral
        self.is_on_suppressed_embed = message is not None and message.flags.suppress_embeds
        # A click is kept for its token, and the message is most of its size. `interaction.response`
        # would make a cycle, which only a full collection frees.
        interaction.message = None
        self._response = discord.InteractionResponse(interaction)
        self.arrived = scheduler.now()
        self.replayed = replayed
        """True if it was made while the bot was cut off from Discord."""
        self.is_answered = False
        self._scheduler = scheduler
        self._fallback = fallback
        self._readers = readers
        self._turn = asyncio.Lock()
        self._token_works = True
        self._original_id = self.message_id
        self._followup_ids: list[int] = []
        self._follow_ups = 0
        self._keeps_message = False
        self._watchdog = Timer(scheduler)
        self._watchdog.set(PATIENCE, self.acknowledge_soon)

    @staticmethod
    def of(interaction: discord.Interaction) -> Click:
        click: Click = interaction.extras["click"]
        return click

    @property
    def id(self) -> int:
        return self.interaction.id

    @property
    def user_id(self) -> int:
        return self.interaction.user.id

    @property
    def user_name(self) -> str:
        return self.interaction.user.display_name

    @property
    def bot_id(self) -> int:
        """The bot's own user id, which is also the computer's at a table."""
        assert self.interaction.client.user, "a click comes after the login"
        return self.interaction.client.user.id

    @property
    def is_by_staff(self) -> bool:
        allowed = self.interaction.permissions
        return allowed.manage_guild or allowed.administrator

    @property
    def channel_id(self) -> int:
        return self.interaction.channel_id or 0

    @property
    def venue(self) -> Venue:
        return Venue.of(self.interaction)

    @property
    def guild_id(self) -> int:
        """Raises `Refusal` outside the bot's servers."""
        if self.interaction.guild_id is None:
            raise Refusal(say("Use this in a server's channel, not in a DM."))
        if not self.venue.club_id:
            raise Refusal(say("That works only in a server that has added me."))
        return self.interaction.guild_id

    @property
    def is_private(self) -> bool:
        """Whether only this user can see the message that was clicked."""
        is_in_dm = self.message_id is not None and is_in_own_dm(self.interaction)
        return is_in_dm or self.is_on_ephemeral

    @property
    def is_thinking(self) -> bool:
        """Whether a command has been acknowledged, and Discord still shows no reply to it."""
        return self.is_answered and self._original_id is None and not self._follow_ups

    @property
    def seconds_left(self) -> float:
        """For how much longer its token works."""
        return self.arrived + TOKEN_LIFE - self._scheduler.now() if self._token_works else 0

    @property
    def can_post(self) -> bool:
        """Whether `post` would work, and still leave a follow-up for a private reply."""
        has_room = self._follow_ups < MOST_FOLLOW_UPS - 1
        return has_room and self.seconds_left > 0 and self.venue.allows_public_replies

    @property
    def choice(self) -> str | None:
        """What was picked, if a menu was used."""
        values = dict(self.interaction.data or {}).get("values")
        return str(values[0]) if isinstance(values, list) and values else None

    @property
    def stamp(self) -> float:
        """When it was made, by Discord's clock."""
        return made_at(self.id)

    async def look(self) -> Look:
        """This user's language and pack."""
        return await self._readers.look_of(self.user_id, self.interaction.locale.value)

    async def voice(self) -> Voice:
        return self._readers.voice(await self.look())

    async def explain(self, error: BaseException) -> None:
        """Turn whatever went wrong into a private line."""
        await self.whisper(explanation(error))

    def acknowledge_soon(self) -> None:
        if not self.is_answered:
            self._scheduler.spawn(self.acknowledge(), is_urgent=True)

    async def acknowledge(self) -> None:
        """Tell Discord that the answer will come later."""
        async with self._turn:
            if self.is_answered:
                return
            try:
                await self._answer(self._response.defer(ephemeral=True))
            except RequestFailed as error:
                log.warning("Could not acknowledge a click: %s", error)

    async def whisper(self, screen: Screen | str) -> int | None:
        """Send a message that only this user sees. Returns its id, or None if it failed."""
        screen = Screen(content=screen) if isinstance(screen, str) else screen
        screen = screen.said((await self.voice()).say)
        async with self._turn:
            try:
                return await self._fallback.send(partial(self._reply, is_private=True), screen)
            except RequestFailed as error:
                log.warning("Could not send a private reply: %s", error)
                return None

    async def announce(self, screen: Screen, pings: Pings = NOBODY) -> int | None:
        """Answer in public, and return the message's id or None. Raises `RequestFailed`.

        None means that it is too late: an answer cannot be made public once it is acknowledged.
        """
        async with self._turn:
            if self.is_answered:
                return None
            return await self._fallback.send(partial(self._send, pings=pings), screen)

    async def post(self, screen: Screen, pings: Pings) -> int:
        """Send a public message, unless this `is_thinking`. Raises `RequestFailed`."""
        self._keeps_message = self.message_id is not None
        async with self._turn:
            return await self._fallback.send(partial(self._reply, pings=pings), screen)

    def keep_message(self) -> None:
        """Send any reply as a follow-up, so that the token still reaches the clicked message."""
        self._keeps_message = True

    async def show(self, screen: Screen) -> None:
        """Turn the page of a private message, or else begin one. A hand is never drawn over."""
        if self.is_private and not version_in(self.footer):
            await self.turn_page(screen)
        else:
            await self.whisper(screen)

    async def turn_page(self, screen: Screen, message_id: int | None = None) -> None:
        """Redraw the message that was clicked, or another, in this user's voice and with files."""
        screen = screen.said((await self.voice()).say)
        await self.edit(message_id or self.message_id or 0, screen, Screen.as_page)

    async def publish(self, screen: Screen) -> None:
        """Answer in public, or in private if the answer was too slow for that."""
        if await self.announce(screen.said((await self.voice()).say)) is None:
            await self.whisper(screen)

    def can_edit(self, message_id: int) -> bool:
        is_ours = message_id == self._original_id or message_id in self._followup_ids
        return is_ours and self.seconds_left > 0

    async def edit(self, message_id: int, screen: Screen, spelt: Spelling | None = None) -> None:
        """Redraw a message through this click's token, unthrottled. Raises `RequestFailed`."""
        async with self._turn:
            if not self.can_edit(message_id):
                raise RequestFailed("this click can no longer edit that message")
            await self._fallback.send(
                partial(self._edit, message_id, spelt or Screen.as_edit), screen
            )

    async def delete(self, message_id: int) -> None:
        """Delete a message that this click can still reach, if Discord will."""
        async with self._turn:
            if self.can_edit(message_id):
                interaction = self.interaction
                deleting = (
                    interaction.delete_original_response()
                    if message_id == self._original_id
                    else interaction.followup.delete_message(message_id)
                )
                await best_effort(self._request(deleting), "delete a message")

    async def _reply(
        self, screen: Screen, pings: Pings = NOBODY, *, is_private: bool = False
    ) -> int:
        if not self.is_answered:
            if not self._keeps_message:
                return await self._send(screen, pings, is_private=is_private)
            await self._answer(self._response.defer())
        if not self._token_works:
            raise RequestFailed("this click can no longer be answered")
        self._follow_ups += 1
        send = self.interaction.followup.send
        sent = await self._request(send(**screen.as_new(pings), ephemeral=is_private, wait=True))
        self._followup_ids.append(sent.id)
        return int(sent.id)

    async def _edit(self, message_id: int, spelt: Spelling, screen: Screen) -> None:
        interaction, arguments = self.interaction, spelt(screen)
        if not self.is_answered:
            await self._answer(self._response.edit_message(**arguments))
        elif message_id == self._original_id:
            await self._request(interaction.edit_original_response(**arguments))
        else:
            await self._request(interaction.followup.edit_message(message_id, **arguments))

    async def _request(self, request: Awaitable[T]) -> T:
        try:
            return await _in_time(request, REQUEST_TIMEOUT)
        except TokenDead:
            self._token_works = False
            raise

    async def _send(
        self, screen: Screen, pings: Pings = NOBODY, *, is_private: bool = False
    ) -> int:
        interaction = self.interaction
        sending = self._response.send_message(**screen.as_new(pings), ephemeral=is_private)
        sent = await self._answer(sending)
        # From here on "the original response" is the new message, not the clicked one.
        self._original_id = sent.message_id
        if self._original_id is None:
            self._original_id = (await _in_time(interaction.original_response(), ANSWER_TIMEOUT)).id
        return self._original_id

    async def _answer(self, request: Awaitable[T]) -> T:
        self.is_answered = True
        self._watchdog.cancel()
        try:
            return await _in_time(request, ANSWER_TIMEOUT)
        except (Malformed, MessageGone):
            # Discord has not counted it, so there is still time for another answer.
            self.is_answered = False
            self._watchdog.set(0, self.acknowledge_soon)
            raise
        except RequestFailed:
            self._token_works = False
            raise


async def _in_time(request: Awaitable[T], seconds: float) -> T:
    with sorting_failures():
        async with asyncio.timeout(seconds):
            return await request
