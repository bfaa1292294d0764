"""One module for each game. A `Game` defined in any module here is in the catalogue."""
