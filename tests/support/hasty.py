"""The real process, with some of its waits cut short."""

from bot.demo.standin import BotProcess


def hasty_bot(discord, folder, waits, preamble="", **options):
    """`waits` has each constant's full name, lower layers first, and its new value."""
    lines = [f"import {name.rpartition('.')[0]}\n{name} = {value}" for name, value in waits.items()]
    run = 'import runpy\nrunpy.run_module("bot", run_name="__main__", alter_sys=True)\n'
    (folder / "hasty.py").write_text("\n".join([preamble, *lines, run]))
    bot = BotProcess(discord, folder, module="hasty", **options)
    bot.env["PYTHONPATH"] += f":{folder}"
    return bot
