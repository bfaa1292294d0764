"""Routes about a guild's scheduled events. Only external ones are modelled."""

from datetime import datetime
from enum import IntEnum

from discord import EntityType, Permissions, PrivacyLevel

from bot.demo.standin.entities import Guild
from bot.demo.standin.errors import Code, refusal
from bot.demo.standin.ids import new_id, now_ms
from bot.demo.standin.payload import Payload
from bot.demo.standin.routes.members import guild_of
from bot.demo.standin.routes.route import Call, Route

MOST_UNFINISHED = 100


class Status(IntEnum):
    SCHEDULED = 1
    ACTIVE = 2
    COMPLETED = 3
    CANCELED = 4


TRANSITIONS = {
    (Status.SCHEDULED, Status.ACTIVE),
    (Status.ACTIVE, Status.COMPLETED),
    (Status.SCHEDULED, Status.CANCELED),
}


def list_events(call: Call) -> list[Payload]:
    return _unfinished(guild_of(call))


def create_event(call: Call) -> Payload:
    guild = _writable(call)
    if len(_unfinished(guild)) >= MOST_UNFINISHED:
        raise refusal(Code.TOO_MANY_SCHEDULED_EVENTS)
    event = {"channel_id": None, "description": None, **call.body}
    event |= {"id": str(new_id()), "guild_id": str(guild.id), "status": Status.SCHEDULED}
    event |= {"creator_id": str(call.world.bot.id), "entity_id": None, "recurrence_rule": None}
    return _store(call, guild, event)


def edit_event(call: Call) -> Payload:
    guild = _writable(call)
    old = _event(call, guild)
    change = old["status"], call.body.get("status", old["status"])
    if old["status"] > Status.ACTIVE:
        raise refusal(Code.SCHEDULED_EVENT_FINISHED)
    if change[0] != change[1] and change not in TRANSITIONS:
        raise refusal(Code.INVALID_FORM_BODY, "status")
    return _store(call, guild, old | call.body)


def delete_event(call: Call) -> None:
    guild = _writable(call)
    del guild.scheduled_events[_event(call, guild)["id"]]


def _unfinished(guild: Guild) -> list[Payload]:
    """An external event starts and ends by itself."""
    for event in guild.scheduled_events.values():
        if event["status"] == Status.SCHEDULED and _ms(event, "start") <= now_ms():
            event["status"] = Status.ACTIVE
        if event["status"] == Status.ACTIVE and _ms(event, "end") <= now_ms():
            event["status"] = Status.COMPLETED
    return [each for each in guild.scheduled_events.values() if each["status"] <= Status.ACTIVE]


def _store(call: Call, guild: Guild, event: Payload) -> Payload:
    location = (event.get("entity_metadata") or {}).get("location") or ""
    is_start_new = "scheduled_start_time" in call.body
    checks = {
        "name": 1 <= len(event.get("name") or "") <= 100,
        "description": event["description"] is None or 1 <= len(event["description"]) <= 1000,
        "entity_type": event.get("entity_type") == EntityType.external.value,
        "privacy_level": event.get("privacy_level") == PrivacyLevel.guild_only.value,
        "channel_id": event["channel_id"] is None,
        "entity_metadata.location": 1 <= len(location) <= 100,
        # The documentation does not give this rule. It is assumed, so that the bot keeps to it.
        "scheduled_start_time": _ms(event, "start") > now_ms() * is_start_new,
        "scheduled_end_time": _ms(event, "end") > _ms(event, "start"),
    }
    if faults := [name for name, is_met in checks.items() if not is_met]:
        raise refusal(Code.INVALID_FORM_BODY, ", ".join(faults))
    guild.scheduled_events[event["id"]] = event
    return event


def _ms(event: Payload, moment: str) -> float:
    time = event.get(f"scheduled_{moment}_time")
    return datetime.fromisoformat(time).timestamp() * 1000 if time else 0


def _writable(call: Call) -> Guild:
    guild = guild_of(call)
    if not guild.granted & Permissions.create_events.flag:
        raise refusal(Code.MISSING_PERMISSIONS)
    return guild


def _event(call: Call, guild: Guild) -> Payload:
    _unfinished(guild)
    if event := guild.scheduled_events.get(call.path["event"]):
        return event
    raise refusal(Code.UNKNOWN_SCHEDULED_EVENT)


EVENTS = "/guilds/{guild}/scheduled-events"

ROUTES = (
    Route("GET", EVENTS, list_events),
    Route("POST", EVENTS, create_event),
    Route("PATCH", EVENTS + "/{event}", edit_event),
    Route("DELETE", EVENTS + "/{event}", delete_event),
)
