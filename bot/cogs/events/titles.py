"""The titles that a profile lists."""

from bot.cogs.events.screens.lines import date_of, event_name
from bot.draw.text import dotted, when
from bot.gateway.click import Click
from bot.gateway.onlookers import public_of
from db.events.store import EventStore
from db.matches.visibility import EVERYTHING
from games.words import marked, say_n

TITLES_SHOWN = 5


async def title_lines(store: EventStore, click: Click, user_id: int) -> list[str]:
    """A profile is public, so a title from a channel that some cannot see is only counted."""
    guild_id = click.venue.club_id
    won = await store.won_by(guild_id, user_id, EVERYTHING)
    named = (await store.won_by(guild_id, user_id, public_of(click.interaction)))[:TITLES_SHOWN]
    lines: list[str] = [
        dotted(marked("🏆 {}", event_name(event)), when(date_of(event))) for event in named
    ]
    if len(won) > len(named):
        lines.append(say_n("🏆 {n} title in all", "🏆 {n} titles in all", len(won)))
    return lines
