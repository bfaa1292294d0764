"""The custom ids on a table's controls. Old messages keep them, so their spelling must last."""

from enum import StrEnum

ROUTE = "table"


class Verb(StrEnum):
    ACCEPT = "accept"
    DECLINE = "decline"
    CANCEL = "cancel"
    JOIN = "join"
    START = "start"
    WISH = "wish"
    REMATCH = "rematch"
    MOVE = "move"
    TAP = "tap"
    PICK = "pick"
    UNPICK = "unpick"
    AUTO = "auto"
    HAND = "hand"
    MORE = "more"
    HINT = "hint"
    PAUSE = "pause"
    RESUME = "resume"
    ASK_RESIGN = "ask-resign"
    RESIGN = "resign"


def control(match_id: int, verb: Verb, *details: object) -> str:
    return ":".join(map(str, (ROUTE, match_id, verb, *details)))


def rules_id(game: str, match_id: int = 0, page: int = 0) -> str:
    """With no match, the rules are those that the server plays by."""
    return f"rules:{game}:{match_id}:{page}"


def replay_id(match_id: int) -> str:
    return f"replay:{match_id}"
