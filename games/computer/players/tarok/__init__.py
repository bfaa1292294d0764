"""Tarok's computer player: rules of thumb, tried out on many guesses at the hidden cards."""

from games.computer.players.tarok.player import TarokPlayer

__all__ = ["TarokPlayer"]
