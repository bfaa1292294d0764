"""A place that the bot reaches only through clicks: friends' DMs, or a server without it."""

from collections import deque

from bot.draw.screen import NOBODY, Pings, Screen
from bot.gateway.click import Click
from bot.gateway.failures import Asleep, MessageGone
from bot.gateway.throttle import Ticket

SPARES = 3


class TokenOnlyChannel:
    """It never uses the bot's own token, which Discord would refuse. See `Place`."""

    def __init__(self, channel_id: int) -> None:
        self.channel_id: int | None = channel_id
        self._clicks: dict[int | None, deque[Click]] = {}
        """The latest clicks whose tokens reach each message, and under None those that may post.

        A few are kept, since a click's token is lost if its first answer fails.
        """

    def use_token(self, click: Click, message_id: int | None = None) -> None:
        """Keep a click's token, to post with and to edit the message that it was made on."""
        self._clicks = {key: kept for key, kept in self._clicks.items() if self.serving(key)}
        self._keep(None, click)
        if message_id:
            click.keep_message()
            self._keep(message_id, click)

    def seconds_left(self, message_id: int | None) -> float:
        """For how much longer a message can be edited, or for None one that was posted now."""
        click = self.serving(message_id)
        return click.seconds_left if click else 0

    async def post(self, screen: Screen, pings: Pings = NOBODY, *, key: str | None = None) -> int:
        """Discord takes no nonce through a click's token, so `key` does nothing."""
        click = self.serving(None)
        if click is None:
            raise Asleep("no click can post here")
        message_id = await click.post(screen, pings)
        self._keep(message_id, click)
        return message_id

    async def edit(self, message_id: int, screen: Screen, *, ticket: Ticket | None = None) -> None:
        click = self.serving(message_id)
        if click is None:
            raise (MessageGone if self.serving(None) else Asleep)("no click can reach it")
        await click.edit(message_id, screen)

    async def delete(self, message_id: int) -> None:
        if click := self.serving(message_id):
            del self._clicks[message_id]
            await click.acknowledge()
            await click.delete(message_id)

    async def react(self, message_id: int, emoji: str) -> None:
        raise Asleep("a click cannot react")

    async def check(self) -> None:
        """Does nothing: a token cannot look up a channel."""

    def _keep(self, key: int | None, click: Click) -> None:
        self._clicks.setdefault(key, deque(maxlen=SPARES)).appendleft(click)

    def serving(self, key: int | None) -> Click | None:
        """The newest click that can edit a message, or for None post one."""
        clicks = self._clicks.get(key, ())
        return next((c for c in clicks if (c.can_post if key is None else c.can_edit(key))), None)
