"""How an event looks, from its card to its podium."""
