"""A real bot in a process of its own, pointed at a stand-in."""

import asyncio
import contextlib
import os
import signal
import sys
from pathlib import Path

import psutil

LAUNCHER = Path(__file__).with_name("launcher.py")
REPOSITORY = Path(__file__).parents[2]
# Nothing else is inherited, so a developer's own token, database or proxy cannot reach the bot.
INHERITED = ("PATH", "HOME", "LANG", "LC_ALL", "TMPDIR", "LD_LIBRARY_PATH")


class BotProcess:
    """`python -m module`, run in `folder`. It and its children end when the stand-in does."""

    def __init__(self, discord, folder, *, module="bot", args=(), env=None, database_url=None):
        self.folder = Path(folder)
        self.module = module
        self.args = list(args)
        self.env = {
            **{name: os.environ[name] for name in INHERITED if name in os.environ},
            "PYTHONPATH": str(REPOSITORY),
            "PYTHONUNBUFFERED": "1",
            "DISCORD_TOKEN": discord.options.token,
            **({"DATABASE_URL": database_url} if database_url else {}),
            **(env or {}),
        }
        self._discord = discord
        self._log = self.folder / f"bot-{len(discord.processes)}.log"
        self._log.write_bytes(b"")
        self._process = None
        self._exit = None
        discord.processes.append(self)

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *exception):
        await self.kill()

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._exit is not None and not self._exit.done()

    @property
    def output(self):
        """All that the bot has printed or logged, over all its starts."""
        return self._log.read_text(errors="replace")

    def cpu_seconds(self, *, children=False):
        """User and system time since the last start, if asked with that of live children."""
        times = [process.cpu_times() for process in self._family(children)]
        return sum(each.user + each.system for each in times)

    def rss(self, *, children=False):
        """Resident memory in bytes."""
        return sum(process.memory_info().rss for process in self._family(children))

    async def launch(self):
        """Start the process without waiting for it to connect."""
        if self.running:
            raise RuntimeError("The bot is already running.")
        lifeline, held_end = os.pipe()
        with self._log.open("ab") as log:
            self._process = await asyncio.create_subprocess_exec(
                # -P keeps the launcher's folder, with its common module names, off the path.
                *(sys.executable, "-P", LAUNCHER, self._discord.url, self.module, *self.args),
                cwd=self.folder,
                env=self.env,
                stdin=lifeline,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        os.close(lifeline)
        self._exit = asyncio.create_task(self._reap(held_end))
        return self

    async def start(self, seconds=30.0):
        """Launch, and return once every shard has read READY and its guilds.

        AssertionError, with the bot's output, if it exits or takes too long.
        """
        gateway = self._discord.gateway
        identified = gateway.identifies + self._discord.options.shards
        await self.launch()
        try:
            await self._discord.until(
                lambda: (gateway.identifies >= identified and gateway.ready) or not self.running,
                seconds,
            )
        except BaseException:
            await self.kill()
            raise
        if not self.running:
            raise AssertionError(f"The bot exited with {self._exit.result()}:\n{self.output}")
        return self

    async def wait(self, seconds=15.0):
        """The exit status. If the bot does not exit in time, it is killed: AssertionError."""
        await asyncio.wait([self._exit], timeout=seconds)
        if self.running:
            await self.kill()
            raise AssertionError(f"The bot did not exit within {seconds} s:\n{self.output}")
        return self._exit.result()

    async def terminate(self, seconds=15.0):
        """Send SIGTERM, and return the exit status."""
        self._signal(signal.SIGTERM)
        return await self.wait(seconds)

    async def kill(self):
        """Send SIGKILL, and return once the bot is gone. Harmless if it is gone already."""
        if self.running:
            self._signal(signal.SIGKILL)
            await asyncio.shield(self._exit)

    async def restart(self):
        """Kill the bot if it runs, and start it again with the present `env` and `args`."""
        await self.kill()
        return await self.start()

    def _signal(self, number):
        if self.running and self._process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def _family(self, children):
        process = psutil.Process(self.pid)
        return [process, *process.children(recursive=True)] if children else [process]

    async def _reap(self, held_end):
        try:
            return await self._process.wait()
        finally:
            # Pool workers outlive a killed parent, but they share its process group.
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
            os.close(held_end)
