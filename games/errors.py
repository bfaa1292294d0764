"""The errors that the rules raise. Every message is a sentence fit to show to a player."""


class RuleError(Exception):
    """Something that the rules do not allow."""


class BadOptions(RuleError):
    """An unknown game or option, a value out of range, or the wrong number of seats."""

    def __init__(self, message: str, *, for_players: str = "") -> None:
        """`for_players` says the same in `Words`, where the message is partly a library's."""
        super().__init__(message)
        self.for_players = for_players or message


class BadDeal(RuleError):
    """A deal that is malformed, is not the right pack, or is not due."""


class IllegalMove(RuleError):
    """A move that this seat may not make now."""


def refuse_if(reason: str | None) -> None:
    """Raise `IllegalMove` if there is a reason to."""
    if reason:
        raise IllegalMove(reason)


def quoted(value: object, limit: int = 40) -> str:
    """Someone's input, cut short and with control characters spelt out, for an error message."""
    text = repr(value)
    return text if len(text) <= limit else f"{text[:limit]}…"
