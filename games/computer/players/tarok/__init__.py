"""Tarok's computer player: rules of thumb, tried out on many guesses at the hidden cards."""
