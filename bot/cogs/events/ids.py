"""The buttons of an event. Old messages keep their ids, so a format must never change."""

from dataclasses import dataclass

from bot.ids import EventControl


@dataclass(frozen=True)
class EventAction(EventControl):
    """Parses any control of an event."""

    id_format = "event:{event_id}:{action}"
    action: str


class JoinEvent(EventControl):
    id_format = "event:{event_id}:join"


class AskToWithdraw(EventControl):
    id_format = "event:{event_id}:ask-withdraw"


class Withdraw(EventControl):
    id_format = "event:{event_id}:withdraw"


class StartEvent(EventControl):
    id_format = "event:{event_id}:start"


class StartEarly(EventControl):
    id_format = "event:{event_id}:start-early"


class MyTable(EventControl):
    id_format = "event:{event_id}:mine"


class EventSheet(EventControl):
    id_format = "event:{event_id}:csv"


@dataclass(frozen=True)
class EventPage(EventControl):
    id_format = "event:{event_id}:page:{page}"
    page: int = 0


@dataclass(frozen=True)
class EventRules(EventControl):
    id_format = "event:{event_id}:rules:{page}"
    page: int = 0


@dataclass(frozen=True)
class SeasonPage(EventControl):
    id_format = "event:{event_id}:season:{page}"
    page: int = 0


@dataclass(frozen=True)
class OpenTable(EventControl):
    """A menu of games. `newest` changes its id, or Discord would keep the last choice."""

    id_format = "event:{event_id}:open:{newest}"
    newest: int


class SeatMe(EventControl):
    id_format = "event:{event_id}:seat"


@dataclass(frozen=True)
class WaitFor(EventControl):
    """A menu of what to play. `version` changes its id."""

    id_format = "event:{event_id}:wait:{version}"
    version: int


class WithComputers(EventControl):
    id_format = "event:{event_id}:computers"


class StopWaiting(EventControl):
    id_format = "event:{event_id}:stop-waiting"


@dataclass(frozen=True)
class NightPage(EventControl):
    id_format = "event:{event_id}:night:{page}"
    page: int = 0


class NightSheet(EventControl):
    id_format = "event:{event_id}:night-csv"
