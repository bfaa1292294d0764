"""Servers' settings, people's preferences, and bars."""
