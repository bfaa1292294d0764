"""Loads a match for a replay or a review."""

from bot.gateway.click import Click
from bot.refusal import Refusal
from db.matches.store import MatchStore
from db.values.matches import Status, StoredMatch
from games.words import say


async def ended_match(click: Click, matches: MatchStore, match_id: int) -> StoredMatch:
    """A match whose every card the clicker may see. Raises `Refusal`."""
    stored = await matches.load(match_id)
    if stored is None or not (
        stored.match.channel_id == click.channel_id
        or stored.match.seat_of(click.user_id) is not None
        or (
            stored.match.club_id == click.interaction.guild_id
            and await matches.is_seen(match_id, click.onlooker)
        )
    ):
        raise Refusal(say("I have no such match here. `/history` lists those that I have."))
    if stored.match.status is not Status.OVER:
        raise Refusal(say("A replay shows every hand, so it must wait until the match has ended."))
    return stored
