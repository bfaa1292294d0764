"""`StandIn`, the interface that the demo and the tests use."""

import inspect
import itertools
from collections.abc import Callable, Iterable
from typing import Any, Protocol, Self, TypeVar

from aiohttp import web

from bot.demo.standin.actors import Actors
from bot.demo.standin.entities import User
from bot.demo.standin.faults import Faults
from bot.demo.standin.interactions import Interaction
from bot.demo.standin.options import Options
from bot.demo.standin.payload import Payload
from bot.demo.standin.rest import Rest
from bot.demo.standin.versions import Version
from bot.demo.standin.watch import Hook
from bot.demo.standin.world import Emoji, World

HOST = "127.0.0.1"
MAX_REQUEST_BYTES = 25 * 1024 * 1024

T = TypeVar("T")


class Process(Protocol):
    """A bot that has been started on the stand-in."""

    @property
    def output(self) -> str: ...

    async def kill(self) -> None: ...


class StandIn(Actors):
    """Discord on a free loopback port, for as long as its `async with` lasts.

    The keyword arguments are those of `Options`. Leaving the block kills every bot started on it.
    """

    def __init__(self, **options: Any) -> None:
        self.options = Options(**options)
        super().__init__(World(self.options, self.describe))
        self.bot = self._world.bot
        self.gateway = self._world.gateway
        # Every IDENTIFY, accepted or refused for its haste, oldest first.
        self.identifies = self.gateway.identify_limit.log
        self.faults = Faults(self._world, self._delivered)
        self._rest = Rest(self._world, self._delivered, self.faults)
        self.requests = self._rest.tally
        self.refused = self.requests.refused
        self.watch = self._world.watch
        self.failures = self.watch.failures
        # Every version of every message, each with its message, oldest first.
        self.history = self._world.history
        self.processes: list[Process] = []
        app = web.Application(client_max_size=MAX_REQUEST_BYTES)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/gateway/{shard}", self.gateway.serve)
        self._rest.install(app.router)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0, backlog=2048).start()
        _, port = self._runner.addresses[0]
        self._world.url = f"http://{HOST}:{port}"
        self.gateway.url = f"ws://{HOST}:{port}/gateway"
        return self

    async def __aexit__(self, *exception: object) -> None:
        for process in self.processes:
            await process.kill()
        self.faults.clear()
        await self.gateway.close()
        await self._runner.cleanup()

    @property
    def url(self) -> str:
        return self._world.url

    @property
    def commands(self) -> dict[str, Payload]:
        """The payloads of the synced commands, by name."""
        return self._world.commands

    @property
    def emojis(self) -> dict[str, Emoji]:
        """The application's emoji, by name."""
        return self._world.emojis

    @property
    def interactions(self) -> list[Interaction]:
        """Every interaction that has been delivered, in order."""
        return list(self._delivered.values())

    def seen_by(self, user: User) -> list[Version]:
        """Every version of every message that the user could have seen, oldest first."""
        return [version for message, version in self.history if message.is_visible_to(user)]

    def on_message(self, hook: Hook) -> Hook:
        """Call `hook(message)` whenever a message is posted or edited. Usable as a decorator."""
        self.watch.hooks.append(hook)
        return hook

    async def until(self, predicate: Callable[[], T | None], seconds: float = 5.0) -> T:
        """The predicate's first true value, or a WaitedInVain that ends with `describe()`."""
        if value := predicate():
            return value
        return await self.watch.until(predicate, seconds, _place_of(predicate))

    def describe(self) -> str:
        """The latest of everything, for working out why a test failed."""
        world = self._world
        messages = [message for channel in world.channels.values() for message in channel.messages]
        messages += [message for user in world.users.values() for message in user.ephemerals]
        interactions = itertools.islice(reversed(self._delivered.values()), 10)
        sections: dict[str, Iterable[object]] = {
            "Messages": sorted(messages, key=lambda message: message.current.at)[-12:],
            "Interactions": list(interactions)[::-1],
            "Refused requests": self.requests.last_refusals,
            "Failures": self.failures[-5:],
            "Bot output": [
                line for process in self.processes for line in process.output.splitlines()[-40:]
            ],
        }
        return "\n".join(
            "\n  ".join([f"{title}:", *map(str, lines)])
            for title, lines in sections.items()
            if lines
        )


def _place_of(predicate: object) -> str:
    if not inspect.isfunction(predicate):
        return repr(predicate)
    return f"the condition at {predicate.__code__.co_filename}:{predicate.__code__.co_firstlineno}"
