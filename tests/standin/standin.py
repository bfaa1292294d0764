"""The stand-in as a test meets it."""

import inspect
import itertools

from aiohttp import web

from .actors import Actors
from .faults import Faults
from .options import Options
from .rest import Rest
from .world import World

HOST = "127.0.0.1"
MAX_REQUEST_BYTES = 25 * 1024 * 1024


class StandIn(Actors):
    """Discord on a free loopback port, for as long as its `async with` lasts.

    The keyword arguments are those of `Options`. Leaving the block kills every bot started on it.
    """

    def __init__(self, **options):
        self.options = Options(**options)
        super().__init__(World(self.options, self.describe))
        self.bot = self._world.bot
        self.gateway = self._world.gateway
        self.faults = Faults(self._world)
        self._rest = Rest(self._world, self.faults)
        self.requests = self._rest.tally
        self.failures = self._world.watch.failures
        # Every version of every message, oldest first.
        self.history = self._world.history
        self.processes = []
        self._runner = None

    async def __aenter__(self):
        app = web.Application(client_max_size=MAX_REQUEST_BYTES)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/gateway/{shard}", self.gateway.serve)
        self._rest.install(app.router)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0, backlog=2048).start()
        _, port = self._runner.addresses[0]
        self._world.url = f"http://{HOST}:{port}"
        return self

    async def __aexit__(self, *exception):
        for process in self.processes:
            await process.kill()
        self.faults.clear()
        await self.gateway.close()
        await self._runner.cleanup()

    @property
    def url(self):
        return self._world.url

    @property
    def commands(self):
        """The payloads of the synced commands, by name."""
        return self._world.commands

    @property
    def emojis(self):
        """The payloads of the application's emoji, by name."""
        return self._world.emojis

    @property
    def interactions(self):
        """Every interaction that has been delivered, in order."""
        return list(self._world.interactions.values())

    def seen_by(self, user):
        """Every version of every message that the user could have seen, oldest first."""
        return [version for version in self.history if version.message.is_visible_to(user)]

    def on_message(self, hook):
        """Call `hook(message)` whenever a message is posted or edited. Usable as a decorator."""
        self._world.watch.hooks.append(hook)
        return hook

    async def until(self, predicate, timeout=5.0):  # noqa: ASYNC109 (it fails with a dump)
        """The predicate's first true value, or an AssertionError that ends with `describe()`."""
        if value := predicate():
            return value
        return await self._world.watch.until(predicate, timeout, _place_of(predicate))

    def describe(self):
        """The latest of everything, for working out why a test failed."""
        world = self._world
        messages = [message for channel in world.channels.values() for message in channel.messages]
        messages += [message for user in world.users.values() for message in user.ephemerals]
        interactions = itertools.islice(reversed(world.interactions.values()), 10)
        sections = {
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


def _place_of(predicate):
    if not inspect.isfunction(predicate):
        return repr(predicate)
    return f"the condition at {predicate.__code__.co_filename}:{predicate.__code__.co_firstlineno}"
