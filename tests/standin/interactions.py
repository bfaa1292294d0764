"""An interaction: made at one moment, delivered at another, and answered once or never."""

import asyncio
import secrets
import time
from enum import IntEnum

from .ids import ms_of, new_id
from .messages import COMMAND_RESPONSE, ORDINARY, Message
from .sizes import MAX_FILE_BYTES

IN_GUILD, IN_DM = 0, 1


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

    def __init__(self, world, kind, user, channel, data, *, message=None, at_ms=None):
        self.id = new_id(at_ms)
        self.token = secrets.token_hex(16)
        self.kind = kind
        self.user = user
        self.channel = channel
        self.data = data
        self.message = message
        self.delivered_at = None
        self.answer = None
        # Seconds from the first delivery until the answer reached Discord.
        self.latency = None
        # The message that "@original" names.
        self.response = None
        # The messages made through this interaction, by its answer or as follow-ups.
        self.replies = []
        self.choices = None
        # The error codes that requests with this token have met.
        self.errors = []
        self.token_revoked = False
        self._world = world
        self._answered = None
        self.payload = self._payload()

    def __repr__(self):
        what = self.data.get("name") or self.data["custom_id"]
        outcome = f"{self.answer.name} after {self.latency:.3f} s" if self.answer else "unanswered"
        return f"<{what!r} by {self.user} in {self.channel}: {outcome}, errors {self.errors}>"

    @property
    def ms(self):
        """The Unix millisecond that the id holds."""
        return ms_of(self.id)

    @property
    def age(self):
        return time.monotonic() - self.delivered_at

    @property
    def private_replies(self):
        return [reply for reply in self.replies if reply.ephemeral and not reply.current.loading]

    def deliver(self):
        """Send this to the bot, for the first time or again. Returns the interaction."""
        if self.payload is None:
            raise ValueError("Delivering an answered interaction again needs history=True.")
        if self.delivered_at is None:
            self.delivered_at = time.monotonic()
            self._world.interactions[self.token] = self
        self._world.gateway.dispatch("INTERACTION_CREATE", self.payload, self.channel.guild)
        return self

    async def answered(self):
        """Return the interaction once it is answered. AssertionError if its deadline passes."""
        if self.delivered_at is None:
            raise ValueError(f"{self} has not been delivered.")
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

    async def private_reply(self, seconds=5.0):
        """The first ephemeral reply, whether it comes as the answer or as a follow-up."""
        what = f"a private reply to {self}"
        return (await self._world.watch.until(lambda: self.private_replies, seconds, what))[0]

    def record_answer(self, answer, response):
        self.answer, self.response, self.latency = answer, response, self.age
        if not self._world.options.history:
            self.payload = None
        if self._answered:
            self._answered.set()

    def new_reply(self, *, ephemeral):
        """A message from the bot that is marked as a reply to this, and not yet posted."""
        bot = self._world.bot
        origin = {
            "type": COMMAND_RESPONSE if self.kind is Kind.COMMAND else ORDINARY,
            "webhook_id": str(bot.id),
            "application_id": str(bot.id),
            "interaction_metadata": {
                "id": str(self.id),
                "type": self.kind,
                "user": self.user.payload(),
            },
        }
        return Message(self.channel, bot, self.user if ephemeral else None, origin)

    def _payload(self):
        channel, guild = self.channel, self.channel.guild
        payload = {
            "id": str(self.id),
            "application_id": str(self._world.bot.id),
            "type": self.kind,
            "token": self.token,
            "version": 1,
            "data": self.data,
            **channel.location(),
            "channel": channel.payload(),
            "context": IN_GUILD if guild else IN_DM,
            "authorizing_integration_owners": {"0": str(guild.id if guild else 0)},
            "app_permissions": str(channel.app_permissions),
            "attachment_size_limit": MAX_FILE_BYTES,
            "locale": "en-US",
        }
        if guild:
            payload["member"] = self.user.member_payload()
        else:
            payload["user"] = self.user.payload()
        if self.message:
            payload["message"] = self.message.payload()
        return payload
