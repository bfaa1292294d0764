"""What a match is called, so that two against one person can be told apart."""

from collections.abc import Callable, Sequence

from bot.draw.text import dotted, listed, seat_names
from db.values.matches import Match, Seat
from games.catalogue import game_named
from games.words import say


def table_number(match: Match) -> str:
    return say("Table {n}", n=100 + (match.id >> 22) % 900)


def match_name(match: Match) -> str:
    return dotted(game_named(match.game).title, players_of(match), table_number(match))


def thread_name(match: Match) -> str:
    """It names no player, since a thread's name would outlast their erasure."""
    stage = round_name(match.event_round) if match.event_round else ""
    return dotted(game_named(match.game).title, stage, table_number(match))


def round_name(number: int) -> str:
    return say("Round {n}", n=number)


def players_of(match: Match, names_of: Callable[[Sequence[Seat]], list[str]] = seat_names) -> str:
    names = names_of(match.seats)
    return (
        say("{one} v {other}", one=names[0], other=names[1]) if len(names) == 2 else listed(names)
    )


def message_url(guild_id: int, channel_id: int, message_id: int | None) -> str:
    """A link to a message, or to its channel while there is none."""
    channel = f"https://discord.com/channels/{guild_id or '@me'}/{channel_id}"
    return f"{channel}/{message_id}" if message_id else channel


def table_url(match: Match, message_id: int | None) -> str:
    return message_url(match.guild_id, match.channel_id, message_id)
