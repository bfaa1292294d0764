"""`parlour check --channel LINK`: tries what Parlour assumes of Discord, in a real channel.

Start reading at `run.py`. The assumptions are in `unattended.py` and `attended.py`, one to a
function, and each is given the `Session`. Only `bot.cli.selftest` imports this package.
"""
