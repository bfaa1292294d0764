"""Saves and finds events."""
