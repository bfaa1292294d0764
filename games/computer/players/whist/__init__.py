"""What the computer players of Hearts and Spades share."""
