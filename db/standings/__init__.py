"""Reads leaderboards and histories, and changes past results."""
