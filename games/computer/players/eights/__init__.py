"""The computer's Crazy Eights."""
