"""What the cogs of Hearts and Spades share."""
