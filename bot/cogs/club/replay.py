"""The Replay button: step through an ended match in private, and download its record."""

import asyncio
import json
from collections.abc import Mapping

from bot.cogs.base import ClubCog, ended_match
from bot.controls.router import Router
from bot.draw.replay import replay_step
from bot.draw.screen import Attachment, Screen
from bot.gateway.click import Click
from bot.host.cog import AnyGameCog
from bot.ids import Download, OpenReplay, ReplayStep
from bot.messages.outlet import Outlet
from db.export import record_of
from db.match_store import MatchStore
from db.reviews import Reviews
from games.words import say


class Replay(ClubCog):
    def __init__(
        self, matches: MatchStore, reviews: Reviews, games: Mapping[str, AnyGameCog], outlet: Outlet
    ) -> None:
        self._matches = matches
        self._reviews = reviews
        self._games = games
        self._outlet = outlet

    def route(self, router: Router) -> None:
        router.add(OpenReplay, self._open)
        router.add(ReplayStep, self._step_to)
        router.add(Download, self._download)

    async def _open(self, click: Click, control: OpenReplay) -> None:
        # This press comes from a table, a hand or a list, and those stay as they are.
        await click.whisper(await self._step(click, control.match_id, 1))

    async def _step_to(self, click: Click, control: ReplayStep) -> None:
        await click.show(await self._step(click, control.match_id, control.step))

    async def _download(self, click: Click, control: Download) -> None:
        stored = await ended_match(click, self._matches, control.match_id)
        record = json.dumps(record_of(stored.match, stored.log)) + "\n"
        file = Attachment(f"{stored.match.game}-{stored.match.id}.json", record.encode())
        await click.whisper(Screen(content=say("`parlour replay` reads this record."), file=file))

    async def _step(self, click: Click, match_id: int, step: int) -> Screen:
        stored = await ended_match(click, self._matches, match_id)
        game, seat = self._games[stored.match.game], stored.match.seat_of(click.user_id)
        voice = self._outlet.voice(stored.match, game, await click.look())
        verdicts = await self._reviews.get(match_id) or ()
        mistakes = [each for each in verdicts if each.seat == seat and each.is_mistake]
        number = max(1, min(step, len(stored.log)))
        # A long match takes long enough to replay that other tables would feel it.
        return await asyncio.to_thread(replay_step, stored, game, voice, number, mistakes)
