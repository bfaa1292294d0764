"""One module for each game that has choices. A `Player` defined here is found by its game."""
