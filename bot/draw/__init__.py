"""Turns data into what players see. Nothing here sends a message."""
