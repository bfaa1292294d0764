"""The ways in which a read or a write can fail."""


class Unavailable(Exception):
    """A read or a write failed. The message is the database's own, without any of the data."""


class Locked(Unavailable):
    """Another connection held the database for longer than we wait."""


class Unreachable(Unavailable):
    """The database's server did not answer, or hung up."""


class LeaseLost(Unreachable):
    """Another process has owned the database since this one took it."""

    def __init__(self) -> None:
        super().__init__("another Parlour process has taken the database over")


class Stale(Unavailable):
    """A change did not follow on from the match as it is stored."""
