"""Keeps the bot running, kills it on request, and passes on its warnings."""

import asyncio
import sys
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from bot.demo.standin.process import BotExited, BotProcess
from bot.demo.standin.standin import StandIn
from bot.demo.standin.watch import WaitedInVain

# Long enough for someone to see that it is really gone.
DOWN_SECONDS = 2.0
START_SECONDS = 120.0
QUIET_SECONDS = 0.7


class Status(StrEnum):
    STARTING = "starting"
    RUNNING = "running"
    DOWN = "down"


class Keeper:
    def __init__(self, discord: StandIn, folder: Path) -> None:
        self.status = Status.STARTING
        self._discord = discord
        self._bot = BotProcess(discord, folder, env={"PARLOUR_LOG_LEVEL": "WARNING"})
        self._printed = 0

    async def run(self) -> None:
        """Start the bot again whenever it ends. Returns only if it cannot start."""
        with suppress(BotExited, WaitedInVain):
            while True:
                await self._bot.start(START_SECONDS)
                await self._let_uploads_finish()
                self._announce(Status.RUNNING)
                while self._bot.running:
                    self._print_warnings()
                    await asyncio.sleep(0.2)
                self._announce(Status.DOWN)
                await asyncio.sleep(DOWN_SECONDS)
                self._announce(Status.STARTING)
        self._print_warnings()

    async def kill(self) -> None:
        """End the bot with no warning, as a crash would."""
        if self.status is Status.RUNNING:
            self._announce(Status.DOWN)
            await self._bot.kill()

    async def until_running(self) -> None:
        while self.status is not Status.RUNNING:
            await self._discord.watch.next_change()

    async def _let_uploads_finish(self) -> None:
        """Wait for a pause in new emoji. A table opened any sooner would show cards as text."""
        count = None
        while count != len(self._discord.emojis):
            count = len(self._discord.emojis)
            await asyncio.sleep(QUIET_SECONDS)

    def _announce(self, status: Status) -> None:
        self.status = status
        self._discord.watch.changed()

    def _print_warnings(self) -> None:
        output = self._bot.output
        sys.stderr.write(output[self._printed :])
        self._printed = len(output)
        while self._discord.failures:
            print(f"The stand-in failed. {self._discord.failures.pop(0)}", file=sys.stderr)
