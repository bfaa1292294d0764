"""Keeps a table's messages up to date. Start at `TableMessages`."""
