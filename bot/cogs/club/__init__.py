"""All that surrounds a match: standings, history, help, staff and privacy."""
