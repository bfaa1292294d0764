"""The Replay button: step through an ended match in private, and download its record."""

import asyncio
import json
from collections.abc import Mapping

from bot.cogs.base import FeatureCog
from bot.cogs.learning.ended_matches import ended_match
from bot.cogs.learning.ids import Download, ReplayStep
from bot.cogs.learning.screens.replay import replay_step
from bot.draw.screen import Attachment, Screen
from bot.gateway.click import Click
from bot.host.cog import AnyGameCog
from bot.ids import OpenReplay
from bot.lobby.router import Router
from bot.messages.services import MessageServices
from db.learning.reviews import Reviews
from db.matches.export import record_of
from db.matches.store import MatchStore
from games.words import say


class Replay(FeatureCog):
    def __init__(
        self,
        matches: MatchStore,
        reviews: Reviews,
        games: Mapping[str, AnyGameCog],
        message_services: MessageServices,
    ) -> None:
        self._matches = matches
        self._reviews = reviews
        self._games = games
        self._message_services = message_services

    def route(self, router: Router) -> None:
        router.add(OpenReplay, self._open)
        router.add(ReplayStep, self._step_to)
        router.add(Download, self._download)

    async def _open(self, click: Click, control: OpenReplay) -> None:
        # This press comes from a table, a hand or a list, and those stay as they are.
        await click.send_private(await self._step(click, control.match_id, 1))

    async def _step_to(self, click: Click, control: ReplayStep) -> None:
        await click.show(await self._step(click, control.match_id, control.step))

    async def _download(self, click: Click, control: Download) -> None:
        stored = await ended_match(click, self._matches, control.match_id)
        record = json.dumps(record_of(stored.match, stored.log)) + "\n"
        file = Attachment(f"{stored.match.game}-{stored.match.id}.json", record.encode())
        await click.send_private(
            Screen(
                content=say("Here is the match as a file. The `parlour replay` program reads it."),
                file=file,
            )
        )

    async def _step(self, click: Click, match_id: int, step: int) -> Screen:
        stored = await ended_match(click, self._matches, match_id)
        game, seat = self._games[stored.match.game], stored.match.seat_of(click.user_id)
        voice = self._message_services.voice(stored.match, game, await click.display())
        verdicts = await self._reviews.get(match_id) or ()
        own = (each for each in verdicts if each.seat == seat and each.is_mistake)
        mistakes = [e for e in own if not stored.match.seats[e.seat].is_taken_over_at(e.entry)]
        number = max(1, min(step, len(stored.log)))
        # A long match takes long enough to replay that other tables would feel it.
        return await asyncio.to_thread(replay_step, stored, game, voice, number, mistakes, seat)
