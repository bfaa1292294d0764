"""Notify me: a member picks the games whose open tables they want to hear of."""

from collections.abc import Mapping
from math import ceil

from bot.cogs.base import FeatureCog
from bot.cogs.club.door import ids
from bot.cogs.club.door.game_list import in_order
from bot.cogs.club.door.notices import HOURS_BETWEEN_NOTICES
from bot.cogs.club.door.panel import PLAY
from bot.draw.screen import BLUE, GREY, MOST_ROWS, RED, Button, Screen, in_rows
from bot.draw.text import bold, listed
from bot.gateway.click import Click
from bot.host.cog import AnyGameCog
from bot.lobby.router import Router
from db.clubs.subscriptions import Subscriptions
from games.words import marked, say

MOST_GAMES = 5 * (MOST_ROWS - 1)
"""As many as have room for a button. All games takes in the rest too."""


class NotifyMe(FeatureCog):
    def __init__(self, games: Mapping[str, AnyGameCog], subscriptions: Subscriptions) -> None:
        self._games = games
        self._subscriptions = subscriptions

    def route(self, router: Router) -> None:
        router.add(ids.NotifyMe, lambda click, _: self._show(click))
        router.add(ids.Subscribe, self._subscribe)
        router.add(ids.Unsubscribe, self._unsubscribe)

    async def _subscribe(self, click: Click, wanted: ids.Subscribe) -> None:
        picked = {name for name in self._games if wanted.game in ("", name)}

        def change(games: frozenset[str]) -> frozenset[str]:
            games = games.intersection(self._games)
            return games | picked if wanted.is_on else games - picked

        language = (await click.display()).language
        await self._subscriptions.change(click.guild_id, click.user_id, language, change)
        await self._show(click)

    async def _unsubscribe(self, click: Click, wanted: ids.Unsubscribe) -> None:
        await self._subscriptions.change(wanted.guild_id, click.user_id, "", lambda _: frozenset())
        done = say(
            "I won't tell you of that server's tables any more. "
            "To start again, press **Notify me** in its `/help`."
        )
        await click.show(Screen(content=done))

    async def _show(self, click: Click) -> None:
        theirs = await self._subscriptions.get(click.guild_id, click.user_id)
        games = [cog.game for cog in in_order(self._games.values())]
        chosen = [game for game in games if theirs and game.name in theirs.games]
        titles = say("all games") if chosen == games else listed([game.title for game in chosen])
        lines = [
            say(
                "Tap your games. I'll send you a DM when someone opens a table for one "
                "on this server, at most once in {n} hours.",
                n=HOURS_BETWEEN_NOTICES,
            ),
            "",
            say("🔔 On for {games}.", games=bold(titles)) if chosen else say("🔕 Off."),
        ]
        if theirs and theirs.has_closed_dms:
            closed = say("My last DM did not reach you. Allow DMs from this server's members.")
            lines.append(marked("⚠️ {}", closed))
        buttons = [
            Button(ids.Subscribe(game.name, 0).id, marked("✓ {}", game.title), BLUE)
            if game in chosen
            else Button(ids.Subscribe(game.name, 1).id, game.title, GREY)
            for game in games[:MOST_GAMES]
        ]
        last = [
            Button(ids.Subscribe("", 1).id, say("All games"), enabled=chosen != games),
            Button(ids.Subscribe("", 0).id, say("Turn off"), RED, enabled=bool(chosen)),
            PLAY,
        ]
        rows = [*in_rows(buttons, ceil(len(buttons) / (MOST_ROWS - 1))), last]
        await click.show(Screen(say("Notify me"), lines, rows))
