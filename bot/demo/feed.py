"""Works out what has changed on one person's phone since it was last told."""

from dataclasses import asdict

from bot.demo.commands import context_menu_of, offered_to
from bot.demo.keeper import Keeper
from bot.demo.room import LAG_SECONDS, LOCALES, Person, Room, kind_of
from bot.demo.shown import shown_message, shown_reactions
from bot.demo.standin.entities import Channel
from bot.demo.standin.payload import Payload
from bot.demo.standin.versions import Version


class Feed:
    def __init__(self, person: Person, room: Room, keeper: Keeper) -> None:
        self._person = person
        self._room = room
        self._keeper = keeper
        self._facts: Payload = {}
        self._messages: dict[int, tuple[Version, list[Payload]]] = {}

    def news(self) -> Payload:
        """Everything the first time, and then only the differences. Empty if there are none."""
        return {**self._new_facts(), **self._new_messages()}

    def _new_facts(self) -> Payload:
        person, room = self._person, self._room
        facts = {
            "settings": {
                "name": person.user.name,
                "locale": person.user.locale,
                "lag": person.is_lagging,
                "closed": person.user.dm_refusal is not None,
            },
            "room": {
                "addresses": {address: each.user.name for address, each in room.people.items()},
                "isFull": room.is_full,
                "bot": self._keeper.status,
            },
            "users": {str(user.id): user.name for user in room.users},
            "roles": {str(room.role.id): room.role.name},
            "channels": [self._channel(channel) for channel in room.channels_of(person)],
            "commands": offered_to(person, room),
            "apps": context_menu_of(person, room),
            "fixed": {
                "me": str(person.user.id),
                "bot": str(room.discord.bot.id),
                "lagMs": round(LAG_SECONDS * 1000),
                "locales": LOCALES,
            },
        }
        new: Payload = {key: fact for key, fact in facts.items() if fact != self._facts.get(key)}
        self._facts = facts
        if "commands" in new:
            new["commands"] = [asdict(command) for command in new["commands"]]
        return new

    def _channel(self, channel: Channel) -> Payload:
        name = "DM" if channel.recipient else channel.name
        return {"id": str(channel.id), "kind": kind_of(channel), "name": name}

    def _new_messages(self) -> Payload:
        person, before = self._person, self._messages
        messages = self._room.messages_of(person)
        self._messages = now = {
            message.id: (message.current, shown_reactions(message, person)) for message in messages
        }
        new = {
            "changed": [
                shown_message(each, person)
                for each in messages
                if now[each.id] != before.get(each.id)
            ],
            "removed": [str(message_id) for message_id in before.keys() - now.keys()],
        }
        return {key: entries for key, entries in new.items() if entries}
