"""Connecting to SQLite or PostgreSQL, migrating, and sharing it among processes."""
