"""Sends a screen in the best form that Discord takes: with its picture, as text, or plainer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from typing import TypeAlias, TypeVar

from cachetools import LRUCache, TTLCache

from bot.draw.layout import PaintJob
from bot.draw.screen import Screen
from bot.gateway.failures import (
    ChannelGone,
    Denied,
    DmRefused,
    Malformed,
    MessageGone,
    RateLimited,
    RequestFailed,
    ThreadLocked,
    TokenDead,
    best_effort,
)
from bot.gateway.throttle import Withdrawn
from bot.timing import Scheduler, made_at

log = logging.getLogger(__name__)
T = TypeVar("T")
Request: TypeAlias = Callable[[Screen], Awaitable[T]]

TEXT_ONLY_SECONDS = 2 * 60
"""For how long a channel gets no pictures after an upload has failed there."""
LATE_UPLOAD_SECONDS = 15
"""By when an upload that was given up on has landed, if it ever does."""
POST_SETTLES = 2
"""For how many seconds a late copy of a post can undo an edit. Users report about one."""
MESSAGES_REMEMBERED = 10_000
TEXT_WOULD_FAIL_TOO = (MessageGone, ChannelGone, ThreadLocked, DmRefused, TokenDead, RateLimited)


@dataclass(frozen=True, slots=True)
class Draft:
    """A screen that is ready to send."""

    channel_id: int
    text: Screen
    pictured: Screen | None = None


class Sender:
    """Sending raises `RequestFailed`."""

    def __init__(
        self,
        scheduler: Scheduler,
        paint: Callable[[PaintJob], Awaitable[bytes | None]],
        on_emoji_refused: Callable[[], None],
        link_commands: Callable[[Screen], Screen],
    ) -> None:
        """`paint` gives None if the picture cannot be had in time."""
        self._scheduler = scheduler
        self._paint = paint
        self._link_commands = link_commands
        self._on_emoji_refused = on_emoji_refused
        self._text_only_channels = TTLCache[int, bool](inf, TEXT_ONLY_SECONDS, scheduler.now)
        self._files = LRUCache[int, str](MESSAGES_REMEMBERED)
        """By message, the name of the picture that it holds."""
        self._latest_edits: dict[int, Callable[[], Awaitable[None]]] = {}
        """For each message that a late upload may yet land on, how to send its newest text."""

    async def draft(self, screen: Screen, channel_id: int, *, may_attach: bool) -> Draft:
        """Link the commands that a screen names, and paint it if the channel takes pictures."""
        screen, image = self._link_commands(screen), None
        if screen.illustration and may_attach and channel_id not in self._text_only_channels:
            image = await self._paint(screen.illustration.job)
        return Draft(channel_id, screen, screen.with_image(image) if image else None)

    async def post(self, request: Request[int], draft: Draft) -> int:
        """`request` sends a new message, and returns its id."""
        if draft.pictured and draft.pictured.file:
            try:
                message_id = await self._send(request, draft.pictured)
                self._files[message_id] = draft.pictured.file.name
                return message_id
            except TEXT_WOULD_FAIL_TOO:
                raise
            except RequestFailed as error:
                self._stop_pictures(draft.channel_id, error)
        return await self._send(request, draft.text)

    async def edit(self, request: Request[None], draft: Draft, message_id: int) -> None:
        """A picture that the message holds already is not uploaded again."""
        held, send_text = (
            self._files.pop(message_id, None),
            partial(self._send, request, draft.text),
        )
        if message_id in self._latest_edits:
            self._latest_edits[message_id] = send_text
        elif draft.pictured and (file := draft.pictured.file):
            file = replace(file, is_uploaded=file.name == held)
            try:
                await self._send(request, replace(draft.pictured, file=file))
                # A late copy of the post could bring its picture back.
                if file.is_uploaded or self._scheduler.date() > made_at(message_id) + POST_SETTLES:
                    self._files[message_id] = file.name
                return
            except TEXT_WOULD_FAIL_TOO:
                raise
            except RequestFailed as error:
                self._stop_pictures(draft.channel_id, error)
                if not isinstance(error, Denied | Malformed):
                    self._latest_edits[message_id] = send_text
                    self._scheduler.spawn(self._overwrite_late_upload(message_id))
        await send_text()

    def _stop_pictures(self, channel_id: int, error: RequestFailed) -> None:
        log.warning("A picture could not be sent, so its channel gets text for now: %s", error)
        self._text_only_channels[channel_id] = True

    async def _overwrite_late_upload(self, message_id: int) -> None:
        await asyncio.sleep(LATE_UPLOAD_SECONDS)
        sent = None
        # A newer edit may have been overtaken by this one, so it is then sent again too.
        while sent is not (latest := self._latest_edits[message_id]):
            sent = latest
            with suppress(Withdrawn):
                await best_effort(latest(), "redraw a message after a slow upload")
        del self._latest_edits[message_id]

    async def _send(self, request: Request[T], screen: Screen) -> T:
        """Try again without the emoji on its controls, if Discord finds fault with a screen."""
        try:
            return await request(screen)
        except Malformed:
            plain = screen.without_emoji()
            if plain == screen:
                raise
        self._on_emoji_refused()
        return await request(plain)
