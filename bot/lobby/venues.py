"""Where a table may be opened. Each check raises a `Refusal` that names the cause."""

import discord

from bot.draw.text import bold, listed
from bot.gateway.explaining import KEPT_PRIVATE
from bot.gateway.failures import Denied, RequestFailed
from bot.gateway.places import Place
from bot.gateway.venue import Venue
from bot.refusal import Refusal
from db.clubs.store import Club
from games.words import joined, say, say_in

PERMISSIONS = {
    "view_channel": say_in("permission", "View Channel"),
    "send_messages": say_in("permission", "Send Messages"),
    "send_messages_in_threads": say_in("permission", "Send Messages in Threads"),
    "create_public_threads": say_in("permission", "Create Public Threads"),
    "embed_links": say_in("permission", "Embed Links"),
    "attach_files": say_in("permission", "Attach Files"),
    "read_message_history": say_in("permission", "Read Message History"),
    "add_reactions": say_in("permission", "Add Reactions"),
}
"""All that the invite link asks for, with Discord's names for them."""
FOR_THREADS = ("create_public_threads", "send_messages_in_threads")
NO_CHANNEL_LEFT = say(
    "The channels for cards on this server have all been deleted. "
    "Its staff can choose another, or allow them all, with `/settings channels`."
)


def invite_link(application_id: int) -> str:
    permissions = discord.Permissions(**dict.fromkeys(PERMISSIONS, True))
    return discord.utils.oauth_url(application_id, permissions=permissions)


def install_link(application_id: int) -> str:
    """Adds the app to a person's own account."""
    link = discord.utils.oauth_url(application_id, scopes=["applications.commands"])
    return f"{link}&integration_type=1"


def lacking(allowed: discord.Permissions, *needed: str) -> str:
    """Those of the permissions needed that are not allowed, in words, or nothing."""
    names = PERMISSIONS | {"connect": say_in("permission", "Connect")}
    return listed([bold(names[each]) for each in needed if not getattr(allowed, each)])


def allows_threads(venue: Venue) -> bool:
    allowed = venue.permissions
    return venue.holds_threads and allowed is not None and not lacking(allowed, *FOR_THREADS)


def check_venue(club: Club, venue: Venue, application_id: int, *, reacts: bool) -> None:
    if not venue.allows_public_replies:
        or_else = say("They can also [add me]({link}).", link=invite_link(application_id))
        raise Refusal(joined(" ", [KEPT_PRIVATE, or_else]))
    if not venue.club_id:
        return
    if not venue.has_bot:
        raise Refusal(
            say(
                "This server has my commands, but not my bot, so I can't run a table. "
                "Someone who manages the server can [add it]({link}).",
                link=invite_link(application_id),
            )
        )
    if club.channels and venue.within.isdisjoint(club.channels):
        channels = listed([f"<#{channel_id}>" for channel_id in venue.still_there(club.channels)])
        if not channels:
            raise Refusal(NO_CHANNEL_LEFT)
        raise Refusal(
            say(
                "This server plays cards only in {channels}. "
                "Its staff can change that with `/settings channels`.",
                channels=channels,
            )
        )
    needed = ["view_channel", "send_messages_in_threads" if venue.is_thread else "send_messages"]
    needed += ["embed_links", *["connect"] * venue.is_voice_chat]
    needed += ["read_message_history", "add_reactions"] * reacts
    if venue.permissions is not None and (missing := lacking(venue.permissions, *needed)):
        raise Refusal(
            say(
                "I can't run a table here without {permissions}. "
                "Ask the server's staff to allow that, or try another channel.",
                permissions=missing,
            )
        )


async def check_private_thread(place: Place) -> None:
    """Commands arrive from a private thread even if the bot is not in it."""
    try:
        await place.check()
    except Denied:
        raise Refusal(
            say("I'm not in this private thread. Mention me here to add me, then try again.")
        ) from None
    except RequestFailed:
        return
