"""What a tap means in each quick game, which taps race, and which moves make themselves."""
