"""Spades, for two pairs of partners: bid how many tricks you will take, and take them."""
