"""A place that the bot reaches only through clicks: friends' DMs, or a server without it."""

import asyncio

from bot.draw.screen import NOBODY, Pings, Screen
from bot.gateway.click import Click
from bot.gateway.failures import Asleep, MessageGone


class Chat:
    """It never uses the bot's own token, which Discord would refuse. See `Place`."""

    def __init__(self, channel_id: int) -> None:
        self.channel_id: int | None = channel_id
        self._reaching: dict[int, Click] = {}
        """For each message, the latest click whose token reaches it."""
        self._poster: Click | None = None

    def lend(self, click: Click, message_id: int | None = None) -> None:
        """Let the chat post through a click's token, and edit the message that it was made on."""
        self._reaching = {id: each for id, each in self._reaching.items() if each.seconds_left > 0}
        if message_id:
            click.keep_message()
            self._reaching[message_id] = click
        if click.can_post:
            self._poster = click

    def seconds_left(self, message_id: int) -> float:
        """For how much longer this message can be edited."""
        click = self._reaching.get(message_id)
        return click.seconds_left if click and click.can_edit(message_id) else 0

    @property
    def seconds_left_to_post(self) -> float:
        """For how long a message that was posted now could be edited."""
        return self._poster.seconds_left if self._poster and self._poster.can_post else 0

    async def post(self, screen: Screen, pings: Pings = NOBODY) -> int:
        click = self._poster
        if click is None or not click.can_post:
            raise Asleep("no click can post here")
        message_id = await click.post(screen, pings)
        self._reaching[message_id] = click
        return message_id

    async def edit(
        self, message_id: int, screen: Screen, *, unless: asyncio.Future[None] | None = None
    ) -> None:
        if not self.seconds_left(message_id):
            raise (MessageGone if self.seconds_left_to_post else Asleep)("no click can reach it")
        await self._reaching[message_id].edit(message_id, screen)

    async def delete(self, message_id: int) -> None:
        if click := self._reaching.pop(message_id, None):
            await click.acknowledge()
            await click.delete(message_id)

    async def react(self, message_id: int, emoji: str) -> None:
        raise Asleep("a click cannot react")

    async def check(self) -> None:
        """There is no way to ask, and a turn that was shown can still be taken."""
