"""The computer at Spades: rules of thumb, checked by playing out guessed deals."""
