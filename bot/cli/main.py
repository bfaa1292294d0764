"""Reads the command line. Each command is imported only when it is run, to keep the rest quick."""

import argparse
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper
from keyword import iskeyword
from pathlib import Path

from bot import __version__
from bot.cli.problem import Problem


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="parlour",
        description="A Discord bot that hosts card games. With no command it runs the bot, "
        "from DISCORD_TOKEN and DATABASE_URL in the environment or in .env.",
    )
    top.add_argument("--version", action="version", version=f"parlour {__version__}")
    commands = top.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=purpose, description=purpose)

    demo = command("demo", "play in a browser, with no token and no network")
    demo.add_argument("--port", type=int, help="the port on 127.0.0.1 (default: any free one)")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")

    replay = command("replay", "replay match records, and check them against the rules")
    replay.add_argument("file", metavar="FILE", help="one record, or one a line; - for stdin")
    replay.add_argument("--json", action="store_true", help="print one line of JSON a record")
    replay.add_argument("--steps", action="store_true", help="with --json, add every position")
    replay.add_argument("--finish", action="store_true", help="play out a game with no choices")
    replay.add_argument("--hint", action="store_true", help="add the computer's choices")
    replay.add_argument(
        "--review", action="store_true", help="judge each choice, and mark mistakes"
    )

    export = command(
        "export", "print the stored matches, one record a line; add > FILE to keep them"
    )
    export.add_argument(
        "--unfinished", action="store_true", help="also live matches, whose hands this shows"
    )
    export.add_argument(
        "--csv", action="store_true", help="print the results as a table, for a spreadsheet"
    )

    backup = command("backup", "copy the SQLite database, safely, while the bot runs")
    backup.add_argument("file", metavar="FILE", type=Path, help="a file that does not exist yet")

    restore = command("restore", "replace the SQLite database with a backup; stop the bot first")
    restore.add_argument(
        "file",
        metavar="FILE",
        type=Path,
        nargs="?",
        help="default: the newest good backup",
    )

    moving = command("import", "copy an SQLite database into the empty PostgreSQL in DATABASE_URL")
    moving.add_argument("file", metavar="FILE", type=Path, help="such as parlour.db")

    check = command("check", "test the settings, database and token, and print the invite link")
    check.add_argument(
        "--channel",
        metavar="LINK",
        help="instead, test Discord itself in this channel (a link or an id), with a few taps "
        "from you; it deletes what it posts",
    )
    return top


def main(arguments: Sequence[str] | None = None) -> int:
    options = vars(parser().parse_args(arguments))
    if isinstance(sys.stdout, TextIOWrapper):
        # A Windows pipe, for one, cannot take a suit's symbol.
        sys.stdout.reconfigure(errors="backslashreplace")
    name = options.pop("command") or "run"
    try:
        command = import_module(f"bot.cli.{name}_" if iskeyword(name) else f"bot.cli.{name}")
        status: int = command.main(**options)
        sys.stdout.flush()
    except Problem as problem:
        print(f"parlour: {problem}", file=sys.stderr)
        return problem.status
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # As with `| head`. Python would complain again when it closes the stream.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status
