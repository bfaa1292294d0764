"""One cog for each game: its slash command, and how its table is drawn."""
