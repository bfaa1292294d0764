"""The computer's Piquet."""
