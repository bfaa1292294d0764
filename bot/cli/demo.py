"""`parlour demo`: the real bot on a simulated Discord, in a browser."""

import asyncio
from importlib.util import find_spec

from bot.cli.problem import Problem
from bot.cli.service import start_logging


def main(port: int | None, no_browser: bool) -> int:
    if find_spec("simcord") is None or find_spec("markdown_it") is None:
        raise Problem(
            'The demo needs the demo extra. In Parlour\'s folder, run: pip install ".[demo]"'
        )
    if port is not None and not 0 < port < 2**16:
        raise Problem("--port must be from 1 to 65535.")
    from bot.demo.run import run_demo

    start_logging("WARNING")
    asyncio.run(run_demo(port, open_browser=not no_browser))
    return 0
