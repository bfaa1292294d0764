"""The error for a phone's request that cannot be carried out."""


class Mistake(Exception):
    """The message is shown on the phone, and says what to do."""
