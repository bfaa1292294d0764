"""The exception that turns down a person's command or click."""


class Refusal(Exception):
    """Why not, for the person who asked. Make the text with `say`. It may hold markup."""
