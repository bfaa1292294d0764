"""The computer at Hearts: rules of thumb, checked by playing out guessed deals."""
