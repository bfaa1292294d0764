"""Wraps a click or a slash command, and sends every answer to it."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, Protocol, TypeVar

import discord

from bot.draw.footer import version_in
from bot.draw.screen import NOBODY, Pings, Screen
from bot.draw.voice import DisplayPreferences, Voice
from bot.gateway.explaining import explanation
from bot.gateway.failures import (
    REQUEST_TIMEOUT,
    AlreadyAnswered,
    KeptPrivate,
    Malformed,
    MessageGone,
    RateLimited,
    RequestFailed,
    TokenDead,
    best_effort,
    translating_errors,
)
from bot.gateway.internals import answer_with_edit, edit_by_token
from bot.gateway.onlookers import onlooker_of
from bot.gateway.payloads import clicked_message
from bot.gateway.rate_limits import unless_limited
from bot.gateway.sender import Draft, Sender
from bot.gateway.uploads import unless_slow
from bot.gateway.venue import Venue, is_in_own_dm
from bot.refusal import Refusal
from bot.timing import Scheduler, Timer, made_at
from db.matches.visibility import Onlooker
from db.values.matches import Pack
from games.words import say

log = logging.getLogger(__name__)
T = TypeVar("T")

# Discord allows 3 s for the first answer, counted from before we hear of the click.
ACKNOWLEDGE_AFTER = 1.5
SLOW_AFTER = 4
PICTURE_DEADLINE = 2
"""By when a first answer with a picture must have landed, to leave time for one in text."""
ANSWER_TIMEOUT = 5
TOKEN_LIFE = 14 * 60
MOST_FOLLOW_UPS = 5
"""All that Discord allows where the app is only on someone's account."""


class PreferenceCache(Protocol):
    """Looks up each person's language and pack."""

    async def display_for(self, user_id: int, locale: str) -> DisplayPreferences: ...

    def voice(self, display: DisplayPreferences, pack: Pack = ...) -> Voice: ...


class Click:
    """An interaction. It acknowledges itself in time, and never gives two first answers."""

    def __init__(
        self,
        interaction: discord.Interaction,
        scheduler: Scheduler,
        sender: Sender,
        preferences: PreferenceCache,
        *,
        replayed: bool,
    ) -> None:
        self.interaction = interaction
        message = clicked_message(interaction)
        self.message_id = message.id if message else None
        self.footer = message.footer if message else ""
        """The footer of the message that was clicked, if it has one."""
        self.is_on_ephemeral = message is not None and message.is_ephemeral
        self.is_on_suppressed_embed = message is not None and message.is_suppressed
        # `interaction.response` would make a cycle, which only a full collection frees.
        self._response = discord.InteractionResponse(interaction)
        self.arrived = scheduler.now()
        self.replayed = replayed
        """True if it was made while the bot was cut off from Discord."""
        self.is_answered = False
        self.is_thinking = False
        """True while a command has been acknowledged, and Discord shows no reply to it."""
        self.is_kept_private = False
        """True once Discord has made a reply private that was meant for everyone."""
        self.may_attach = interaction.guild_id is None or interaction.app_permissions.attach_files
        self._scheduler = scheduler
        self._sender = sender
        self._preferences = preferences
        self._lock = asyncio.Lock()
        self._token_works = True
        self._limited_until = 0.0
        self._original_id = self.message_id
        self._followup_ids: list[int] = []
        self._follow_ups = 0
        self._keeps_message = False
        self._may_have_answered = False
        """True once an answer with a picture has been given up on, since it may yet count."""
        self._watchdog = Timer(scheduler)
        self._watchdog.set(ACKNOWLEDGE_AFTER, self.acknowledge_soon)

    @staticmethod
    def of(interaction: discord.Interaction) -> Click:
        click: Click = interaction.extras["click"]
        return click

    def as_stored(self, message_id: int) -> dict[str, Any]:
        """Enough of this click for `resume` to reach one of its messages after a restart."""
        interaction = self.interaction
        return {
            "id": interaction.id,
            "type": discord.InteractionType.component.value,
            "version": interaction.version,
            "token": interaction.token,
            "application_id": interaction.application_id,
            "attachment_size_limit": interaction.filesize_limit,
            "locale": interaction.locale.value,
            "channel": {"id": self.channel_id, "type": discord.ChannelType.private.value},
            "user": {"id": self.user_id, "username": "", "discriminator": "0", "avatar": None},
            "may_attach": self.may_attach,
            "is_original": message_id == self._original_id,
        }

    def resume(self, stored: dict[str, Any], message_id: int) -> None:
        """Make a click that was built from `as_stored` behave as one that was answered then."""
        self._watchdog.cancel()
        self.arrived -= self._scheduler.date() - self.stamp
        self.is_answered, self._follow_ups = True, MOST_FOLLOW_UPS
        self.may_attach = stored["may_attach"]
        if stored["is_original"]:
            self._original_id = message_id
        else:
            self._followup_ids.append(message_id)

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
    def onlooker(self) -> Onlooker:
        return onlooker_of(self.interaction)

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
    def seconds_left(self) -> float:
        """For how much longer its token works."""
        return self.arrived + TOKEN_LIFE - self._scheduler.now() if self._token_works else 0

    @property
    def can_post(self) -> bool:
        """Whether `post` would work, and still leave a follow-up for a private reply."""
        has_room = self._follow_ups < MOST_FOLLOW_UPS - 1
        is_usable = has_room and self.seconds_left > 0 and not self.is_kept_private
        return is_usable and self.venue.allows_public_replies

    @property
    def choice(self) -> str | None:
        """What was picked, if a menu was used."""
        values = dict(self.interaction.data or {}).get("values")
        return str(values[0]) if isinstance(values, list) and values else None

    @property
    def stamp(self) -> float:
        """When it was made, by Discord's clock."""
        return made_at(self.id)

    async def display(self) -> DisplayPreferences:
        """This user's language and pack."""
        return await self._preferences.display_for(self.user_id, self.interaction.locale.value)

    async def voice(self, pack: Pack = Pack.WORDS) -> Voice:
        return self._preferences.voice(await self.display(), pack)

    async def explain(self, error: BaseException) -> None:
        """Tell the user in private what went wrong."""
        await self.send_private(explanation(error))

    @contextmanager
    def saying_if_slow(self) -> Iterator[None]:
        """Around work that can take minutes, since an acknowledged button shows no sign of it."""
        text = say("This is taking a while. The message above will change when it is done.")
        notice = Timer(self._scheduler)
        notice.set(SLOW_AFTER, partial(self.send_private, text))
        try:
            yield
        finally:
            notice.cancel()

    def acknowledge_soon(self) -> None:
        if not self.is_answered:
            self._scheduler.spawn(self.acknowledge(), is_urgent=True)

    async def acknowledge(self) -> None:
        """Tell Discord that the answer will come later."""
        async with self._lock:
            if self.is_answered:
                return
            try:
                answer = await self._answer(self._response.defer(ephemeral=True))
                self.is_thinking = answer is not None and answer.is_thinking()
            except RequestFailed as error:
                log.warning("Could not acknowledge a click: %s", error)

    async def send_private(self, screen: Screen | str) -> int | None:
        """Send a message that only this user sees. Returns its id, or None if it failed."""
        screen = Screen(content=screen) if isinstance(screen, str) else screen
        draft = await self._draft(screen.said((await self.voice()).say))
        async with self._lock:
            try:
                return await self._sender.post(partial(self._reply, is_private=True), draft)
            except RequestFailed as error:
                log.warning("Could not send a private reply: %s", error)
                return None

    async def answer_publicly(self, screen: Screen, pings: Pings = NOBODY) -> int | None:
        """Answer in public, and return the message's id or None. Raises `RequestFailed`.

        None means that it is too late: an answer cannot be made public once it is acknowledged.
        """
        message_id = await self._answer_openly(screen, pings)
        return message_id and await self._unless_private(message_id)

    async def _answer_openly(self, screen: Screen, pings: Pings = NOBODY) -> int | None:
        draft = await self._draft(screen)
        async with self._lock:
            if self.is_answered:
                return None
            return await self._sender.post(partial(self._send, pings=pings), draft)

    async def post(self, screen: Screen, pings: Pings) -> int:
        """Send a public message. Raises `RequestFailed`."""
        self._keeps_message = self.message_id is not None
        draft = await self._draft(screen)
        async with self._lock:
            message_id = await self._sender.post(partial(self._reply, pings=pings), draft)
        return await self._unless_private(message_id)

    async def _unless_private(self, message_id: int) -> int:
        """Raises `KeptPrivate`, and deletes the message, if nobody else can see it."""
        if self.is_kept_private:
            await self.delete(message_id)
            raise KeptPrivate("Discord has made a public reply private")
        return message_id

    def keep_message(self) -> None:
        """Send any reply as a follow-up, so that the token still reaches the clicked message."""
        self._keeps_message = True

    async def show(self, screen: Screen) -> None:
        """Replace the clicked message if it is private and shows no match, or else send one."""
        if self.is_private and not version_in(self.footer):
            await self.replace_page(screen)
        else:
            await self.send_private(screen)

    async def replace_page(self, screen: Screen, message_id: int | None = None) -> None:
        """Redraw the message that was clicked, or another, in this user's voice."""
        screen = screen.said((await self.voice()).say)
        await self.edit_patiently(message_id or self.message_id or 0, screen)

    async def publish(self, screen: Screen) -> None:
        """Answer in public, or in private if Discord insists or the answer was too slow."""
        if await self._answer_openly(screen.said((await self.voice()).say)) is None:
            await self.send_private(screen)

    def can_edit(self, message_id: int) -> bool:
        is_ours = message_id == self._original_id or message_id in self._followup_ids
        return is_ours and self.seconds_left > 0

    async def edit(self, message_id: int, screen: Screen) -> None:
        """Redraw a message through this click's token, unthrottled.

        Raises `RequestFailed`. A long rate limit is one, so that the caller can take another way.
        """
        draft = await self._draft(screen)
        async with self._lock:
            if not self.can_edit(message_id):
                raise RequestFailed("this click can no longer edit that message")
            await self._sender.edit(partial(self._edit, message_id), draft, message_id)

    async def edit_patiently(self, message_id: int, screen: Screen) -> None:
        """As `edit`, but wait out a rate limit, for a message that nothing else will redraw."""
        try:
            await self.edit(message_id, screen)
        except RateLimited as error:
            await asyncio.sleep(error.seconds)
            await self.edit(message_id, screen)

    async def delete(self, message_id: int) -> None:
        """Delete a message that this click can still reach, if Discord will."""
        async with self._lock:
            if self.can_edit(message_id):
                interaction = self.interaction
                deleting = (
                    interaction.delete_original_response()
                    if message_id == self._original_id
                    else interaction.followup.delete_message(message_id)
                )
                await best_effort(self._request(deleting), "delete a message")

    async def _draft(self, screen: Screen) -> Draft:
        return await self._sender.draft(screen, self.channel_id, may_attach=self.may_attach)

    async def _reply(
        self, screen: Screen, pings: Pings = NOBODY, *, is_private: bool = False
    ) -> int:
        if not self.is_answered:
            if not self._keeps_message:
                return await self._send(screen, pings, is_private=is_private)
            await self._answer(self._response.defer())
        if not self._token_works:
            raise RequestFailed("this click can no longer be answered")
        if self.is_thinking and is_private:
            return await self._replace_thinking(screen)
        if self.is_thinking:
            # It is private, and Discord might put the follow-up in its place.
            await self._request(self.interaction.delete_original_response())
            self.is_thinking = False
        self._follow_ups += 1
        sending = self.interaction.followup.send(
            **screen.as_new(pings), ephemeral=is_private, wait=True
        )
        # A follow-up has no nonce, so giving up on a slow one could leave two messages.
        sent = await self._request(sending)
        self._followup_ids.append(sent.id)
        self.is_kept_private |= sent.flags.ephemeral and not is_private
        return int(sent.id)

    async def _replace_thinking(self, screen: Screen) -> int:
        sent = await self._request(self.interaction.edit_original_response(**screen.as_edit()))
        self.is_thinking, self._original_id = False, sent.id
        return sent.id

    async def _edit(self, message_id: int, screen: Screen) -> None:
        interaction, arguments = self.interaction, screen.as_edit()
        if not self.is_answered:
            editing = answer_with_edit(interaction, arguments)
            await self._answer(editing, is_painted=screen.is_painted)
            return
        if (seconds := self._limited_until - self._scheduler.now()) > 0:
            raise RateLimited(seconds)
        message = "@original" if message_id == self._original_id else message_id
        editing = unless_limited(edit_by_token(interaction, message, arguments))
        try:
            await self._request(editing, is_painted=screen.is_painted)
        except RateLimited as error:
            self._limited_until = self._scheduler.now() + error.seconds
            raise

    async def _request(self, request: Awaitable[T], *, is_painted: bool = False) -> T:
        try:
            return await _in_time(unless_slow(request) if is_painted else request, REQUEST_TIMEOUT)
        except TokenDead:
            self._token_works = False
            raise

    async def _send(
        self, screen: Screen, pings: Pings = NOBODY, *, is_private: bool = False
    ) -> int:
        interaction = self.interaction
        sending = self._response.send_message(**screen.as_new(pings), ephemeral=is_private)
        sent = await self._answer(sending, is_painted=screen.is_painted)
        # From here on "the original response" is the new message, not the clicked one.
        self._original_id = sent.message_id if sent else None
        is_ephemeral = sent is not None and sent.is_ephemeral()
        if self._original_id is None:
            original = await _in_time(interaction.original_response(), ANSWER_TIMEOUT)
            self._original_id, is_ephemeral = original.id, original.flags.ephemeral
        self.is_kept_private |= is_ephemeral and not is_private
        return self._original_id

    async def _answer(self, request: Awaitable[T], *, is_painted: bool = False) -> T | None:
        """Give the first answer. Returns None if one that was given up on has landed after all."""
        self.is_answered = True
        self._watchdog.cancel()
        seconds_allowed = self.arrived + PICTURE_DEADLINE - self._scheduler.now()
        try:
            return await _in_time(request, seconds_allowed if is_painted else ANSWER_TIMEOUT)
        except RequestFailed as error:
            if isinstance(error, AlreadyAnswered) and self._may_have_answered:
                return None
            self._may_have_answered |= is_painted
            is_failed_upload = is_painted and not isinstance(error, TokenDead)
            if is_failed_upload or isinstance(error, Malformed | MessageGone):
                # There is still time for another answer.
                self.is_answered = False
                self._watchdog.set(0, self.acknowledge_soon)
            else:
                self._token_works = False
            raise


async def _in_time(request: Awaitable[T], seconds: float) -> T:
    with translating_errors():
        async with asyncio.timeout(seconds):
            return await request
