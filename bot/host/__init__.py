"""What a game is written against. See docs/adding-a-game.md."""
