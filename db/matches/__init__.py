"""Saves and finds matches, with their logs and results."""
