"""The gateway: shards that identify, receive events, lose their link and resume.

Any number of logins may hold a shard at once, and each of them is sent its events.
"""

import asyncio
import json
import secrets
from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from aiohttp import WSMsgType, web
from discord import Intents
from discord.flags import flag_value

from bot.demo.standin.delay import Delay
from bot.demo.standin.entities import Guild, User
from bot.demo.standin.identifies import Identify, IdentifyLimit
from bot.demo.standin.link import Link
from bot.demo.standin.options import Options
from bot.demo.standin.payload import Payload
from bot.demo.standin.watch import Watch

PRIVILEGED = Intents(members=True, presences=True, message_content=True).value


class Op(IntEnum):
    DISPATCH = 0
    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    INVALID_SESSION = 9
    HELLO = 10
    HEARTBEAT_ACK = 11


class Close(IntEnum):
    NORMAL = 1000
    UNKNOWN_ERROR = 4000
    AUTHENTICATION_FAILED = 4004
    INVALID_SHARD = 4010
    DISALLOWED_INTENTS = 4014


@dataclass(eq=False)
class Login:
    """What one IDENTIFY begins. It outlives its link, so that a shard can resume."""

    identify: Identify
    intents: int
    link: Link | None
    id: str = field(default_factory=secrets.token_hex)
    sequence: int = 0
    # The frames that no heartbeat has confirmed yet, each with its sequence number.
    unconfirmed: deque[tuple[int, str]] = field(default_factory=deque)
    last_guild_sequence: int = 0
    has_guilds: bool = False

    def serves(self, guild: Guild | None) -> bool:
        """Whether the guild is on this login's shard. All that has no guild is on shard 0."""
        return self.identify.shard == (guild.shard(self.identify.shard_count) if guild else 0)

    def dispatch(self, name: str, data: Payload, delay: float = 0.0) -> None:
        self.sequence += 1
        frame = json.dumps({"op": Op.DISPATCH, "t": name, "s": self.sequence, "d": data})
        self.unconfirmed.append((self.sequence, frame))
        if self.link:
            self.link.send(frame, delay)

    def confirm(self, sequence: int) -> None:
        while self.unconfirmed and self.unconfirmed[0][0] <= sequence:
            self.unconfirmed.popleft()
        self.has_guilds |= sequence >= self.last_guild_sequence


def holds_every_shard(logins: Collection[Identify]) -> bool:
    """Whether these cover all the shards of some one count of them."""
    held = {(each.shard, each.shard_count) for each in logins}
    return any(all((shard, count) in held for shard in range(count)) for _, count in held)


class Gateway:
    """The faults here take a shard's number, and strike every shard if given none."""

    def __init__(
        self, options: Options, delay: Delay, watch: Watch, bot: User, guilds: Sequence[Guild]
    ) -> None:
        self.identify_limit = IdentifyLimit(options)
        self.resumes = 0
        # Known once the server listens.
        self.url = ""
        self._options = options
        self._delay = delay
        self._watch = watch
        self._bot = bot
        self._guilds = guilds
        self._logins: list[Login] = []
        self._links: set[Link] = set()
        # For each shard that may not resume yet, the event that ends its hold.
        self._holds: dict[int, asyncio.Event] = {}

    @property
    def identifies(self) -> int:
        """How many logins have begun."""
        return sum(not each.refused for each in self.identify_limit.log)

    @property
    def ready(self) -> bool:
        """Whether every shard is linked, and has confirmed READY and its guilds."""
        return holds_every_shard(self.connected)

    @property
    def connected(self) -> list[Identify]:
        """What began each login that is linked, and has confirmed READY and its guilds."""
        return [login.identify for login in self._logins if login.link and login.has_guilds]

    def dispatch(
        self, name: str, data: Payload, guild: Guild | None, intent: flag_value | None = None
    ) -> None:
        """Send an event to the guild's shard, or to shard 0. Without a login there it is lost."""
        for login in self._logins:
            if not login.serves(guild) or (intent and not login.intents & intent.flag):
                continue
            delay = self._delay.draw()
            if self._options.keep_order:
                login.dispatch(name, data, delay)
            else:
                asyncio.get_running_loop().call_later(delay, login.dispatch, name, data)

    def drop(self, shard: int | None = None, *, hold: bool = False, resumable: bool = True) -> None:
        """Close the link. Events from now on are replayed when the bot resumes.

        With `hold`, it cannot resume until `restore`. If not `resumable`, it must identify afresh,
        and the events are lost.
        """
        for login in self._struck(shard, hold):
            if login.link:
                login.link.close(Close.UNKNOWN_ERROR)
                login.link = None
            if not resumable:
                self._logins.remove(login)

    def silence(self, shard: int | None = None, *, hold: bool = False) -> None:
        """Send no events or heartbeat ACKs on the present link, but leave its socket open.

        A new link works at once, or with `hold` only after `restore`.
        """
        for login in self._struck(shard, hold):
            if login.link:
                login.link.silence()

    def restore(self) -> None:
        """End every hold and silence. A silent link delivers what it kept back, in a burst."""
        for ended in self._holds.values():
            ended.set()
        self._holds.clear()
        for link in self._links:
            link.restore()

    async def close(self) -> None:
        self.restore()
        await asyncio.gather(*(link.close(Close.UNKNOWN_ERROR) for link in self._links))

    async def serve(self, request: web.Request) -> web.StreamResponse:
        # Only the address for resuming names a shard, which lets a hold come before HELLO.
        shard = request.match_info.get("shard")
        if shard and int(shard) in self._holds:
            await self._holds[int(shard)].wait()
        socket = web.WebSocketResponse(compress=False, timeout=1.0)
        if request.transport is None:
            return web.Response()
        await socket.prepare(request)
        link = Link(socket)
        self._links.add(link)
        link.send_op(Op.HELLO, {"heartbeat_interval": self._options.heartbeat_interval * 1000})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    self._receive(link, json.loads(frame.data))
                    self._watch.changed()
        finally:
            if login := self._login_on(link):
                login.link = None
            self._links.discard(link)
            self._watch.changed()
            await link.close(Close.NORMAL)
        return socket

    def _struck(self, shard: int | None, hold: bool) -> list[Login]:
        struck = [login for login in self._logins if shard in (None, login.identify.shard)]
        if hold:
            for login in struck:
                self._holds.setdefault(login.identify.shard, asyncio.Event())
        return struck

    def _login_on(self, link: Link) -> Login | None:
        return next((login for login in self._logins if login.link is link), None)

    def _receive(self, link: Link, frame: Payload) -> None:
        data = frame["d"]
        match frame["op"]:
            case Op.HEARTBEAT:
                link.send_op(Op.HEARTBEAT_ACK, delay=self._delay.draw() + self._options.ack_delay)
                if login := self._login_on(link):
                    login.confirm(data or 0)
            case Op.IDENTIFY | Op.RESUME if data["token"] != self._options.token:
                link.close(Close.AUTHENTICATION_FAILED)
            case Op.IDENTIFY:
                self._identify(link, data)
            case Op.RESUME:
                self._resume(link, data)

    def _identify(self, link: Link, data: Payload) -> None:
        shard, shard_count = data.get("shard", (0, 1))
        if not 0 <= shard < shard_count:
            link.close(Close.INVALID_SHARD)
        elif data["intents"] & PRIVILEGED:
            link.close(Close.DISALLOWED_INTENTS)
        else:
            process = data.get("properties", {}).get("process", "")
            self._begin(link, self.identify_limit.attempt(shard, shard_count, process), data)

    def _begin(self, link: Link, identify: Identify, data: Payload) -> None:
        if identify.refused:
            link.send_op(Op.INVALID_SESSION, False)
            return
        # A login that has lost its link would otherwise gather its shard's events for ever.
        self._logins = [
            each for each in self._logins if each.link or each.identify.shard != identify.shard
        ]
        self._logins.append(login := Login(identify, data["intents"], link))
        self._welcome(login)
        # The heartbeat that this asks for says how far the bot has read.
        link.send_op(Op.HEARTBEAT)

    def _welcome(self, login: Login) -> None:
        bot, shard = self._bot, login.identify.shard
        guilds = [guild for guild in self._guilds if guild.has_bot and login.serves(guild)]
        ready = {
            "v": 10,
            "user": bot.payload(),
            "application": {"id": str(bot.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": login.id,
            "resume_gateway_url": f"{self.url}/{shard}",
            "shard": [shard, login.identify.shard_count],
        }
        login.dispatch("READY", ready)
        for guild in guilds:
            login.dispatch("GUILD_CREATE", {**guild.payload(), "unavailable": False})
        login.last_guild_sequence = login.sequence

    def _resume(self, link: Link, data: Payload) -> None:
        login = next((each for each in self._logins if each.id == data["session_id"]), None)
        if login is None:
            link.send_op(Op.INVALID_SESSION, False)
            return
        self.resumes += 1
        login.link = link
        login.confirm(data["seq"] or 0)
        for _, frame in login.unconfirmed:
            link.send(frame)
        login.dispatch("RESUMED", {})
