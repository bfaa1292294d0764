"""`parlour check --channel LINK`: runs the self-test, and prints its report.

Only the report goes to standard output, so that `> FILE` keeps just what is safe to share.
"""

import logging
import sys
from contextlib import AsyncExitStack, suppress

from bot.cli.problem import PassingProblem, Problem
from bot.cli.service import (
    explaining_discord,
    proxy_options,
    run_with_settings,
    stop_signal,
    token_of,
)
from bot.selftest.assumption import Verdict
from bot.selftest.channel import WrongChannel, read_channel_id
from bot.selftest.report import report
from bot.selftest.run import TooFewLogins, connected, run_tests
from bot.selftest.waits import Waits
from bot.settings import Settings

NOT_HELD, STOPPED = 3, 130


def main(channel: str) -> int:
    status = 0

    async def run(settings: Settings) -> None:
        nonlocal status
        status = await self_test(settings, channel, Waits())

    run_with_settings(run)
    return status


async def self_test(settings: Settings, channel: str, waits: Waits) -> int:
    """Returns the exit status."""
    token_of(settings)
    proxy = proxy_options(settings)
    async with AsyncExitStack() as stack:
        # The libraries' logs quote ids and tokens, and people paste a whole terminal.
        logging.disable()
        stack.callback(logging.disable, logging.NOTSET)
        try:
            connecting = connected(settings, read_channel_id(channel), proxy, waits, _tell)
            with explaining_discord():
                session = await stack.enter_async_context(connecting)
        except WrongChannel as problem:
            raise Problem(problem) from None
        except TooFewLogins as problem:
            raise PassingProblem(problem) from None
        # Until here nothing has been made, so a signal may simply end the process.
        stop = stop_signal()
        _tell("Testing. Open the channel in Discord: it will soon ask you for a few taps.")
        results = await run_tests(session, stop)
    circumstances = (
        f"Channel type: {session.channel.type.name}. Shards: {session.client.shard_count}. "
        f"Proxy: {'yes' if proxy else 'no'}."
    )
    _tell("The report holds no token, id or name, so it can go in a bug report.\n")
    print(report(results, circumstances))
    if stop.is_set():
        return STOPPED
    return NOT_HELD if any(each.verdict is Verdict.NOT_HELD for each in results) else 0


def _tell(line: str) -> None:
    # If the terminal has gone, the cleanup must still run.
    with suppress(OSError):
        print(line, file=sys.stderr, flush=True)
