"""The choice of a time zone, which /settings and /preferences share."""

from discord import app_commands

from bot.draw.text import listed, plain
from bot.refusal import Refusal
from bot.services.workers import WorkerPool
from bot.start_times.zones import find_zones
from games.words import say

MOST_LISTED = 5


async def suggest_zones(workers: WorkerPool, text: str) -> list[app_commands.Choice[str]]:
    zones = await workers.run(find_zones, text)
    return [app_commands.Choice(name=zone.replace("_", " "), value=zone) for zone in zones]


async def find_zone(workers: WorkerPool, text: str) -> str:
    """The one zone that someone means. Raises `Refusal`."""
    zones = await workers.run(find_zones, text)
    if not zones:
        raise Refusal(
            say(
                "I know no time zone called “{words}”. Try your capital, such as `Vienna`.",
                words=plain(text[:40]),
            )
        )
    if len(zones) > 1:
        examples = listed([f"`{zone}`" for zone in zones[:MOST_LISTED]])
        raise Refusal(
            say("That fits several time zones, such as {zones}. Pick one.", zones=examples)
        )
    return zones[0]
