"""The real process, with some of its waits cut short."""

import re
import sqlite3
from contextlib import closing

from bot.demo.standin.process import BotProcess


def hasty_bot(discord, folder, waits, preamble="", **options):
    """`waits` has each constant's full name, lower layers first, and its new value."""
    modules = (re.split(r"\.(?=[A-Z])|\.(?=\w+$)", name)[0] for name in waits)
    lines = [
        f"import {module}\n{name} = {waits[name]}"
        for module, name in zip(modules, waits, strict=True)
    ]
    run = 'import runpy\nrunpy.run_module("bot", run_name="__main__", alter_sys=True)\n'
    (folder / "hasty.py").write_text("\n".join([preamble, *lines, run]))
    bot = BotProcess(discord, folder, module="hasty", **options)
    bot.env["PYTHONPATH"] += f":{folder}"
    return bot


async def restart_without_tokens(bot):
    """As after an outage of 15 minutes, in which every click's token has expired."""
    await bot.kill()
    with closing(sqlite3.connect(bot.folder / "parlour.db")) as database, database:
        database.execute("DELETE FROM tokens")
    await bot.start()
