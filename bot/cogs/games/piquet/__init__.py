"""/piquet, its table and its hands."""

from bot.cogs.games.piquet.cog import PiquetCog

__all__ = ["PiquetCog"]
