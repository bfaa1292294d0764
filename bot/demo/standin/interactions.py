"""An interaction: made at one moment, delivered at another, and answered once or never."""

import asyncio
import secrets
import time
from enum import IntEnum
from typing import Self

from discord import Permissions

from bot.demo.standin.entities import (
    COMMAND_RESPONSE,
    CONTEXT_MENU_RESPONSE,
    ORDINARY,
    Channel,
    Message,
    User,
)
from bot.demo.standin.ids import ms_of, new_id
from bot.demo.standin.installs import Owners
from bot.demo.standin.payload import Payload
from bot.demo.standin.sizes import MAX_FILE_BYTES
from bot.demo.standin.world import World


class Kind(IntEnum):
    COMMAND = 2
    COMPONENT = 3
    AUTOCOMPLETE = 4


class Answer(IntEnum):
    """Discord's types of callback."""

    MESSAGE = 4
    THINKING = 5
    DEFERRED = 6
    REDRAW = 7
    CHOICES = 8


class Interaction:
    """The payload is fixed when this is made. The deadline and the token run from `deliver`."""

    def __init__(
        self,
        world: World,
        delivered: dict[str, "Interaction"],
        kind: Kind,
        user: User,
        channel: Channel,
        data: Payload,
        owners: Owners,
        *,
        message: Message | None = None,
        at_ms: int | None = None,
    ) -> None:
        """It joins `delivered`, under its token, when it is delivered."""
        self.id = new_id(at_ms)
        self.token = secrets.token_hex(16)
        self.kind = kind
        self.user = user
        self.channel = channel
        self.data = data
        self.owners = owners
        self.message = message
        self.delivered_at: float | None = None
        self.answer: Answer | None = None
        # Seconds from the first delivery until the answer reached Discord.
        self.latency: float | None = None
        # The message that "@original" names.
        self.response: Message | None = None
        # The messages made through this interaction, by its answer or as follow-ups.
        self.replies: list[Message] = []
        self.follow_ups = 0
        self.choices: list[Payload] = []
        # The error codes that requests with this token have met.
        self.errors: list[int] = []
        self.token_revoked = False
        self._world = world
        self._delivered = delivered
        self._answered: asyncio.Event | None = None
        self.payload: Payload | None = self._payload()

    def __repr__(self) -> str:
        what = self.data.get("name") or self.data["custom_id"]
        outcome = f"{self.answer.name} after {self.latency:.3f} s" if self.answer else "unanswered"
        return f"<{what!r} by {self.user} in {self.channel}: {outcome}, errors {self.errors}>"

    @property
    def ms(self) -> int:
        """The Unix millisecond that the id holds."""
        return ms_of(self.id)

    @property
    def age(self) -> float:
        """Seconds since the first delivery."""
        if self.delivered_at is None:
            raise ValueError(f"{self} has not been delivered.")
        return time.monotonic() - self.delivered_at

    @property
    def private_replies(self) -> list[Message]:
        return [reply for reply in self.replies if reply.ephemeral and not reply.current.loading]

    @property
    def is_forced_private(self) -> bool:
        """Whether every reply is ephemeral, for want of Use External Apps or Send Messages."""
        is_external = self.channel.guild is not None and not self.channel.has_bot
        allowed = Permissions(self.user.permissions)
        may_send = (
            allowed.send_messages_in_threads if self.channel.parent else allowed.send_messages
        )
        return is_external and not (allowed.use_external_apps and may_send)

    def deliver(self) -> Self:
        """Send this to the bot, for the first time or again. Returns the interaction."""
        if self.payload is None:
            raise ValueError("Delivering an answered interaction again needs history=True.")
        if self.delivered_at is None:
            self.delivered_at = time.monotonic()
            self._delivered[self.token] = self
        self._world.gateway.dispatch("INTERACTION_CREATE", self.payload, self.channel.guild)
        return self

    async def answered(self) -> Self:
        """Return the interaction once it is answered. WaitedInVain if its deadline passes."""
        if self.answer is None:
            deadline = self._world.options.answer_deadline
            self._answered = self._answered or asyncio.Event()
            try:
                async with asyncio.timeout(deadline - self.age):
                    await self._answered.wait()
            except TimeoutError:
                if self.answer is None:
                    raise self._world.watch.timed_out(deadline, f"an answer to {self}") from None
        return self

    async def private_reply(self, seconds: float = 5.0) -> Message:
        """The first ephemeral reply, whether it comes as the answer or as a follow-up."""
        what = f"a private reply to {self}"
        return (await self._world.watch.until(lambda: self.private_replies, seconds, what))[0]

    def record_answer(self, answer: Answer, response: Message | None) -> None:
        self.answer, self.response, self.latency = answer, response, self.age
        if not self._world.options.history:
            self.payload = None
        if self._answered:
            self._answered.set()

    def new_reply(self, *, ephemeral: bool) -> Message:
        """A message from the bot that is marked as a reply to this, and not yet posted."""
        bot = self._world.bot
        response = CONTEXT_MENU_RESPONSE if "target_id" in self.data else COMMAND_RESPONSE
        origin = {
            "type": response if self.kind is Kind.COMMAND else ORDINARY,
            "webhook_id": str(bot.id),
            "application_id": str(bot.id),
            "interaction_metadata": self._metadata(),
        }
        only_for = self.user if ephemeral or self.is_forced_private else None
        return Message(self.channel, bot, only_for, origin, installer=self.owners.installer)

    def _metadata(self) -> Payload:
        metadata: Payload = {
            "id": str(self.id),
            "type": self.kind,
            "user": self.user.payload(),
            "authorizing_integration_owners": self.owners.payload(self.channel),
        }
        if self.message:
            metadata["interacted_message_id"] = str(self.message.id)
        else:
            metadata["name"] = self.data["name"]
        if self.response:
            metadata["original_response_message_id"] = str(self.response.id)
        return metadata

    def _payload(self) -> Payload:
        channel, guild = self.channel, self.channel.guild
        payload: Payload = {
            "id": str(self.id),
            "application_id": str(self._world.bot.id),
            "type": self.kind,
            "token": self.token,
            "version": 1,
            "data": self.data,
            **channel.location(),
            "channel": channel.payload(self.user),
            "context": channel.context,
            "authorizing_integration_owners": self.owners.payload(channel),
            "app_permissions": str(channel.app_permissions),
            "attachment_size_limit": MAX_FILE_BYTES,
            "locale": self.user.locale,
        }
        if guild:
            payload["guild_locale"] = guild.locale
            payload["guild"] = {"id": str(guild.id), "locale": guild.locale, "features": []}
            payload["member"] = self.user.member_payload(guild)
        else:
            payload["user"] = self.user.payload()
        if self.message:
            payload["message"] = self.message.payload()
        return payload
