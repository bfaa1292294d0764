"""Open tables: those of a server that someone could join now."""

from bot.cogs.base import FeatureCog
from bot.cogs.club.door import ids
from bot.cogs.club.door.panel import NOTIFY_ME, PLAY
from bot.draw.naming import table_number, table_url
from bot.draw.screen import Screen, in_rows, link_button
from bot.draw.text import bold, dotted, listed, names_where
from bot.gateway.click import Click
from bot.lobby.router import Router
from db.matches.unfinished import UnfinishedMatches
from db.matches.visibility import Visibility
from db.values.matches import Match, Status
from games.catalogue import all_games, game_named
from games.words import joined, say, say_n

MOST_LISTED = 4


def free_seats(match: Match) -> int:
    """How many more people could join it."""
    if match.status is not Status.WAITING or not match.is_open or match.game not in all_games():
        return 0
    return game_named(match.game).players[-1] - len(match.people)


class OpenTables(FeatureCog):
    def __init__(self, unfinished: UnfinishedMatches, visibility: Visibility) -> None:
        self._unfinished = unfinished
        self._visibility = visibility

    def route(self, router: Router) -> None:
        router.add(ids.OpenTables, self._show)

    async def _show(self, click: Click, _: ids.OpenTables) -> None:
        in_guild = await self._unfinished.in_guild(click.guild_id)
        seen = await self._visibility.matches_seen(click.onlooker, in_guild)
        waiting = sorted(filter(free_seats, await self._unfinished.load(seen)), key=lambda m: -m.id)
        shown = waiting[:MOST_LISTED]
        lines = list(map(_entry, shown)) or [
            say(
                "Nobody is waiting for players. Press **Play** to open a table, "
                "or **Notify me** to hear when someone does."
            )
        ]
        if len(waiting) > len(shown):
            lines.append(say("These are the newest. `/games` has them all."))
        links = [link_button(table_url(each, each.message_id), _title(each)) for each in shown]
        rows = [*in_rows(links, 1), [PLAY, NOTIFY_ME]]
        await click.show(Screen(say("Open tables"), [joined("\n\n", lines)], rows))


def _title(match: Match) -> str:
    return dotted(game_named(match.game).title, table_number(match))


def _entry(match: Match) -> str:
    names = listed(names_where(match.seats, lambda seat: not seat.level))
    seated = say_n(
        "Seated: {names} · {n} seat free",
        "Seated: {names} · {n} seats free",
        free_seats(match),
        names=names,
    )
    return joined("\n", [dotted(bold(_title(match)), f"<#{match.channel_id}>"), seated])
