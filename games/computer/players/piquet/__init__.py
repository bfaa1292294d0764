"""The computer's Piquet."""

from games.computer.players.piquet.player import PiquetPlayer

__all__ = ["PiquetPlayer"]
