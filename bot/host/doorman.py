"""Who may sit down, and where. Each check raises a `Refusal` that names the cause."""

from __future__ import annotations

from typing import TYPE_CHECKING

import discord

from bot.click import Refusal
from bot.draw.text import listed, name, when
from bot.timing import now
from db.clubs import Club
from db.matches import Match, Seat

if TYPE_CHECKING:
    from bot.host.host import Host

UNANSWERED_CHALLENGES = 3
CHALLENGE_MEMORY = 10 * 60

PERMISSIONS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
    "add_reactions": "Add Reactions",
}
"""All that the invite link asks for, with Discord's names for them."""


def check_permissions(interaction: discord.Interaction, *, reacts: bool) -> None:
    in_thread = isinstance(interaction.channel, discord.Thread)
    needed = ["view_channel", "send_messages_in_threads" if in_thread else "send_messages"]
    needed += ["embed_links", *(["read_message_history", "add_reactions"] if reacts else [])]
    missing = [
        f"**{PERMISSIONS[p]}**" for p in needed if not getattr(interaction.app_permissions, p)
    ]
    if missing:
        raise Refusal(
            f"I can't run a table here without {listed(missing)}. "
            "Ask the server's staff to allow that, or try another channel."
        )


def check_channel(club: Club, channel_id: int, channel: object) -> None:
    here = {channel_id, getattr(channel, "parent_id", None)}
    if club.channels and here.isdisjoint(club.channels):
        channels = listed([f"<#{channel_id}>" for channel_id in club.channels])
        raise Refusal(f"This server plays cards only in {channels}.")


class Doorman:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._challenges: list[tuple[float, int, int]] = []
        """The time, challenger and target of each recent challenge that was not accepted."""

    async def admit(self, guild_id: int, user_id: int) -> None:
        if await self._host.clubs.barred_among(guild_id, [user_id]):
            raise Refusal("The staff have barred you from playing on this server.")
        most = self._host.settings.tables_per_player
        if len(await self._host.live.of(user_id, only_accepted=True)) >= most:
            raise Refusal(f"You are at {most} tables, the most allowed. See them with `/games`.")

    async def check_room_on_server(self, guild_id: int) -> None:
        most = self._host.settings.tables_per_server
        if await self._host.live.count_in_guild(guild_id) >= most:
            raise Refusal(f"This server has {most} tables open, the most allowed. Try again later.")

    async def invite(self, guild_id: int, challenger: int, guest: Seat) -> bool:
        """Check that the guest may be challenged, and return whether they want a ping."""
        if await self._host.clubs.barred_among(guild_id, [guest.user_id]):
            raise Refusal(f"{name(guest.name)} can't play on this server.")
        preferences = await self._host.clubs.preferences(guest.user_id)
        if not preferences.challenges:
            raise Refusal(
                f"{name(guest.name)} has turned challenges off. "
                "Leave out `opponent` to open a table that anyone may join."
            )
        self._challenges = [c for c in self._challenges if c[0] > now() - CHALLENGE_MEMORY]
        times = [time for time, *pair in self._challenges if pair == [challenger, guest.user_id]]
        if len(times) >= UNANSWERED_CHALLENGES:
            raise Refusal(
                f"{name(guest.name)} hasn't taken up your last {len(times)} challenges. "
                f"You can ask again {when(times[0] + CHALLENGE_MEMORY)}."
            )
        return preferences.pings

    def challenged(self, challenger: int, match: Match) -> None:
        guests = [seat.user_id for seat in match.seats if not seat.ready]
        self._challenges += [(now(), challenger, guest) for guest in guests]

    def welcomed(self, match: Match) -> None:
        ready = {seat.user_id for seat in match.seats if seat.ready}
        self._challenges = [c for c in self._challenges if not ready.issuperset(c[1:])]
