"""The one-tap starts. Each does only what its players could have done by hand."""

from contextlib import suppress
from typing import Literal, TypeAlias

from bot.demo.mistake import Mistake
from bot.demo.room import Person, Room
from bot.demo.standin.entities import Message
from bot.demo.standin.watch import WaitedInVain

Start: TypeAlias = Literal["race", "computer", "hand"]

COMMANDS: dict[Start, str] = {"race": "ratscrew", "computer": "schnapsen", "hand": "schnapsen"}
TIMEOUT = 8.0


async def start(what: Start, room: Room, host: Person, rival: Person | None) -> dict[str, Message]:
    """Have a match dealt, against the computer if there is no rival.

    Returns, by each player's address, the message that their phone should turn to.
    """
    discord = room.discord
    opponent = rival.user if rival else discord.bot
    command = discord.slash(host.user, room.channel, COMMANDS[what], opponent=opponent)

    def new_message(person: Person, label: str, *, in_dm: bool = False) -> Message | None:
        viewer = person.user if in_dm else None
        for message in room.messages_of(person):
            is_in_place = message.viewer is viewer and message.channel is not room.group
            if message.id > command.id and is_in_place and message.button(label):
                return message
        return None

    try:
        table = await discord.until(
            lambda: new_message(host, "Accept" if rival else "More"), TIMEOUT
        )
    except WaitedInVain:
        raise Mistake(f"No table opened. See the bot's reply in #{room.channel.name}.") from None
    if rival:
        await discord.click(rival.user, table, "Accept").answered()

    async def place_of(person: Person) -> Message:
        if what == "hand" and not person.user.dm_refusal:
            with suppress(WaitedInVain):
                return await discord.until(lambda: new_message(person, "More", in_dm=True), TIMEOUT)
        return table

    return {person.address: await place_of(person) for person in (host, rival) if person}
