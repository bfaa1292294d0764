"""Draws a table's messages: the game's own screens, with the clock and the buttons around them."""
