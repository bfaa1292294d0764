"""Saves reviews, and progress at the puzzles."""
