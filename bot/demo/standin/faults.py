"""What goes wrong on Discord. The gateway's own faults are on `Gateway`."""

import asyncio
import math
import random
from collections.abc import Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase

from discord import Intents

from bot.demo.standin.entities import (
    BOT_PERMISSIONS,
    Channel,
    Guild,
    Message,
    User,
    permission_bits,
)
from bot.demo.standin.errors import Code, Refusal, too_fast
from bot.demo.standin.interactions import Interaction
from bot.demo.standin.world import World


@dataclass(eq=False, kw_only=True)
class Fault:
    """A rule that spoils matching requests. `hits` says how many it has spoilt."""

    method: str
    path: str
    # None for a request that gets no answer.
    status: int | None
    code: int
    retry_after: float
    times: float
    share: float
    applied: bool
    lands_late: bool
    only_uploads: bool
    hits: int = 0
    cancelled: asyncio.Event = field(default_factory=asyncio.Event)

    def cancel(self) -> None:
        """Spoil no more requests. Those left hanging get a 504, unless they land late."""
        self.times = 0
        self.cancelled.set()

    def refusal(self) -> Refusal | None:
        """What a spoilt request is told, or None if it is left hanging."""
        if self.status is None:
            return None
        if self.status == 429:
            return too_fast(self.retry_after, code=self.code)
        return Refusal(self.status, "An injected fault", code=self.code)


class Faults:
    def __init__(self, world: World, interactions: Mapping[str, Interaction]) -> None:
        self._interactions = interactions
        self._world = world
        self._random = random.Random(world.options.seed)
        self._rules: list[Fault] = []
        self.upload_seconds = 0.0
        """How long a request with a file takes. It lands even if the bot has given up on it."""

    def fail(
        self,
        method: str,
        path: str,
        *,
        status: int | None = None,
        code: int = 0,
        hang: bool = False,
        times: float | None = None,
        share: float | None = None,
        applied: bool = False,
        lands_late: bool = False,
        retry_after: float = 0.1,
        only_uploads: bool = False,
    ) -> Fault:
        """Spoil requests that match two glob patterns, such as "PATCH", "/channels/*/messages/*".

        They get an HTTP `status`, or one of Discord's error codes, or with `hang` no answer at all.
        The next request is spoilt, or the next `times`, or a seeded `share` until the returned
        fault is cancelled. If `applied`, the request takes effect and only its answer is spoilt.
        If `lands_late`, one that hangs is carried out when the fault is cancelled.
        """
        if hang == bool(status or code):
            raise ValueError("Give a status or a code, or else hang=True.")
        if times is None:
            times = 1 if share is None else math.inf
        fault = Fault(
            method=method,
            path=path,
            status=None if hang else status or Code(code).status,
            code=code,
            retry_after=retry_after,
            times=times,
            share=1.0 if share is None else share,
            applied=applied,
            lands_late=lands_late,
            only_uploads=only_uploads,
        )
        self._rules.append(fault)
        return fault

    def clear(self) -> None:
        """Cancel every rule made by `fail`."""
        for fault in self._rules:
            fault.cancel()
        self._rules.clear()

    def striking(self, method: str, path: str, *, has_upload: bool) -> Fault | None:
        """The first rule that spoils this request, if any."""
        for fault in self._rules:
            matches = fnmatchcase(method, fault.method) and fnmatchcase(path, fault.path)
            matches &= has_upload or not fault.only_uploads
            if matches and fault.hits < fault.times and self._random.random() < fault.share:
                fault.hits += 1
                return fault
        return None

    def repeat_posts(self, seconds: float) -> None:
        """Have a copy of each of the bot's posts arrive this much later, and undo any edit."""

        def repeat(message: Message) -> None:
            is_new = message.edited_ms is None and not message.current.loading
            if is_new and message.author is self._world.bot:
                loop = asyncio.get_running_loop()
                loop.call_later(seconds, self._world.revert, message, message.current)

        self._world.watch.hooks.append(repeat)

    def close_dms(self, user: User, code: int = Code.CANNOT_MESSAGE_USER) -> None:
        """Refuse new DMs to the user. Those already sent can still be edited."""
        user.dm_refusal = Code(code)

    def open_dms(self, user: User) -> None:
        user.dm_refusal = None

    def delete_message(self, message: Message) -> None:
        self._world.delete(message)

    def delete_channel(self, channel: Channel) -> None:
        """Delete a thread, or a channel with its threads."""
        self._world.delete_channel(channel)

    def archive(self, thread: Channel) -> None:
        self._world.set_thread_state(thread, archived=True)

    def lock(self, thread: Channel) -> None:
        """Archive a thread so that no new message can reopen it."""
        self._world.set_thread_state(thread, archived=True, locked=True)

    def revoke(self, channel: Channel, *permissions: str) -> None:
        """Take permissions, such as "view_channel", from the bot in a channel and its threads."""
        holder = channel.parent or channel
        holder.granted &= ~permission_bits(*permissions)
        self._world.announce_channel(holder, "UPDATE")

    def grant(self, channel: Channel, *permissions: str) -> None:
        """Give the bot the named permissions, or with no names all the usual ones."""
        holder = channel.parent or channel
        holder.granted |= permission_bits(*permissions) or BOT_PERMISSIONS
        self._world.announce_channel(holder, "UPDATE")

    def remove_bot(self, guild: Guild) -> None:
        guild.has_bot = False
        self._world.gateway.dispatch("GUILD_DELETE", {"id": str(guild.id)}, guild, Intents.guilds)

    def expire_tokens(self) -> None:
        """Make every interaction delivered so far too old for follow-ups and edits."""
        for interaction in self._interactions.values():
            interaction.token_revoked = True
