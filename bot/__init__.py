"""All that knows Discord: the table host, the cogs, drawing and the command line.

Internal to Parlour. What is public is the `parlour` command, its settings and the slash commands.
"""
