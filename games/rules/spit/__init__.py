"""Spit: no turns, and the first to shed their cards wins."""
