"""The buttons of the welcome, and of the pages behind it. A format must never change."""

from dataclasses import dataclass

from bot.ids import Control


class AskHowMany(Control):
    id_format = "door:play"


@dataclass(frozen=True)
class GamesFor(Control):
    id_format = "door:games:{people}:{page}"
    people: int
    page: int = 0


class OpenTables(Control):
    id_format = "door:tables"


class Commands(Control):
    id_format = "door:commands"


class NotifyMe(Control):
    id_format = "door:notify"


@dataclass(frozen=True)
class Subscribe(Control):
    """With no game, it is for all of them."""

    id_format = "notify:{game}:{is_on}"
    game: str
    is_on: int


@dataclass(frozen=True)
class Unsubscribe(Control):
    """On a notice, which is in a DM and so must name its server."""

    id_format = "notify-off:{guild_id}"
    guild_id: int


@dataclass(frozen=True)
class GamesAgainst(Control):
    id_format = "challenge-games:{user_id}:{page}"
    user_id: int
    page: int = 0


@dataclass(frozen=True)
class Challenge(Control):
    id_format = "challenge:{user_id}:{game}"
    user_id: int
    game: str
