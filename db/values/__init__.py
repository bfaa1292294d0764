"""Matches, results and events as plain values. Nothing here runs a query."""
