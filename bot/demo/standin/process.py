"""A real bot in a process of its own, pointed at a stand-in."""

import asyncio
import os
import signal
import sys
import time
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from bot.demo.standin.gateway import holds_every_shard
from bot.demo.standin.identifies import Identify
from bot.demo.standin.standin import StandIn
from bot.demo.standin.watch import WaitedInVain

LAUNCHER = Path(__file__).with_name("launcher.py")
# The folder that holds this copy of `bot`, so that the child runs the same code as its parent.
PACKAGES = Path(__file__).parents[3]
# Nothing else is inherited, so a developer's own token, database or proxy cannot reach the bot.
INHERITED = ("PATH", "HOME", "LANG", "LC_ALL", "TMPDIR", "LD_LIBRARY_PATH", "SYSTEMROOT")


class BotExited(Exception):
    """The bot ended before it was ready. The message holds its output."""


class BotProcess:
    """`python -m module`, run in `folder`. It and its children end when the stand-in does."""

    # These three belong to the latest launch.
    _launched_at: float
    _process: asyncio.subprocess.Process
    _exit: asyncio.Task[int]

    def __init__(
        self,
        discord: StandIn,
        folder: Path | str,
        *,
        module: str = "bot",
        args: Sequence[str] = (),
        env: Mapping[str, str] | None = None,
        database_url: str | None = None,
    ) -> None:
        self.name = f"bot-{len(discord.processes)}"
        self.folder = Path(folder)
        self.module = module
        self.args = list(args)
        self.env = {
            **{name: os.environ[name] for name in INHERITED if name in os.environ},
            "PYTHONPATH": str(PACKAGES),
            "PYTHONUNBUFFERED": "1",
            "DISCORD_TOKEN": discord.options.token,
            **({"DATABASE_URL": database_url} if database_url else {}),
            **(env or {}),
        }
        self.running = False
        self._discord = discord
        self._log = self.folder / f"{self.name}.log"
        self._log.write_bytes(b"")
        discord.processes.append(self)

    async def __aenter__(self) -> Self:
        return await self.start()

    async def __aexit__(self, *exception: object) -> None:
        await self.kill()

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def output(self) -> str:
        """All that the bot has printed or logged, over all its starts."""
        return self._log.read_text(errors="replace")

    @property
    def shards(self) -> set[int]:
        """The shards on which it is linked, and has read READY and its guilds."""
        return {login.shard for login in self._logins()}

    async def launch(self) -> Self:
        """Start the process without waiting for it to connect."""
        if self.running:
            raise RuntimeError("The bot is already running.")
        self._launched_at = time.monotonic()
        for_launcher = {
            "STANDIN_PROCESS": self.name,
            "STANDIN_IDENTIFY_SECONDS": str(self._discord.options.identify_seconds),
        }
        lifeline, held_end = os.pipe()
        with self._log.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                # -P keeps the launcher's folder, with its common module names, off the path.
                *(sys.executable, "-P", str(LAUNCHER), self._discord.url, self.module, *self.args),
                cwd=self.folder,
                env=self.env | for_launcher,
                stdin=lifeline,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        os.close(lifeline)
        self.running = True
        self._exit = asyncio.create_task(self._reap(held_end))
        return self

    async def start(self, seconds: float = 30.0, *, shards: Collection[int] | None = None) -> Self:
        """Launch, and wait until it is `connected`. If that fails, the bot is killed."""
        await self.launch()
        try:
            return await self.connected(seconds, shards=shards)
        except BaseException:
            await self.kill()
            raise

    async def connected(
        self, seconds: float = 30.0, *, shards: Collection[int] | None = None
    ) -> Self:
        """Return once this process has read READY and its guilds on the given shards, or on all.

        Raises `BotExited`, or `WaitedInVain` if it takes too long.
        """

        def is_connected() -> bool:
            if shards is None:
                return holds_every_shard(self._logins())
            return self.shards.issuperset(shards)

        await self._discord.until(lambda: is_connected() or not self.running, seconds)
        if not self.running:
            raise BotExited(f"The bot exited with {self._exit.result()}:\n{self.output}")
        return self

    async def wait(self, seconds: float | None = 15.0) -> int:
        """The exit status. If the bot does not exit in time, it is killed: `WaitedInVain`."""
        await asyncio.wait([self._exit], timeout=seconds)
        if self.running:
            await self.kill()
            raise WaitedInVain(f"The bot did not exit within {seconds} s:\n{self.output}")
        return self._exit.result()

    async def terminate(self, seconds: float = 15.0) -> int:
        """Send SIGTERM, and return the exit status."""
        self._signal(signal.SIGTERM)
        return await self.wait(seconds)

    async def kill(self) -> None:
        """Send SIGKILL, and return once the bot is gone. Harmless if it is gone already."""
        if self.running:
            # On Windows, which has no SIGKILL, SIGTERM cannot be caught either.
            self._signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGKILL)
            await asyncio.shield(self._exit)

    async def restart(self, *, shards: Collection[int] | None = None) -> Self:
        """Kill the bot if it runs, and start it again with the present `env` and `args`."""
        await self.kill()
        return await self.start(shards=shards)

    def freeze(self) -> None:
        """Stop the bot and its workers with SIGSTOP. Its sockets stay open."""
        os.killpg(self.pid, signal.SIGSTOP)

    def thaw(self) -> None:
        """Let a frozen bot go on. It then reads all that it was sent meanwhile."""
        os.killpg(self.pid, signal.SIGCONT)

    def _logins(self) -> list[Identify]:
        return [
            login
            for login in self._discord.gateway.connected
            if self.running and login.process == self.name and login.at >= self._launched_at
        ]

    def _signal(self, number: int) -> None:
        if self.running and self._process.returncode is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    async def _reap(self, held_end: int) -> int:
        try:
            return await self._process.wait()
        finally:
            self.running = False
            os.close(held_end)
            # Pool workers may outlive a killed parent, but they share its process group.
            if sys.platform != "win32":
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self.pid, signal.SIGKILL)
