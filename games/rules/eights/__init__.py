"""Crazy Eights: follow the suit or the rank, and be the first with no cards."""
