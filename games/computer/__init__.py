"""Computer players. Each is given its seat's view and legal moves, never the state."""
