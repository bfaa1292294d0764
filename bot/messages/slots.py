"""Names the messages of a match that are reached through one person's click."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    """These values are stored."""

    HAND = "hand"
    PANEL = "panel"
    NOTICE = "notice"
    TABLE = "table"
    """The public table, where only a click's token can reach it."""


class Slot(NamedTuple):
    match_id: int
    user_id: int
    kind: Kind
