"""Passes each click to the process that holds its table. Discord sends all DMs to shard 0."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Coroutine
from typing import Any

import discord

from bot import ids
from bot.gateway.arrivals import Arrivals
from bot.gateway.payloads import interaction_from, intercept, trimmed
from bot.gateway.venue import Venue
from bot.host.peers import NoAnswer, Peers
from bot.host.tables import Tables
from bot.timing import Scheduler
from db.errors import Unavailable
from db.event_store import EventStore
from db.match_store import MatchStore
from games.words import say

log = logging.getLogger(__name__)

CLICK = "click"
PATIENCE = 2
"""Seconds for which a click is left to its holder, out of the 3 that Discord allows."""
REMEMBERED = 10_000
_LOOKS = (0.1, 0.2, 0.4, 0.5, 0.5, 2)
"""One falls at 1.7 s: after a click has acknowledged itself, and before its sender gives up."""
_AUTOCOMPLETE = discord.InteractionType.autocomplete.value
RESTARTING = say("Part of me is restarting. If that did nothing, try again in a few seconds.")


class Forwarder:
    def __init__(
        self,
        client: discord.Client,
        peers: Peers,
        arrivals: Arrivals,
        tables: Tables,
        matches: MatchStore,
        events: EventStore,
        scheduler: Scheduler,
        is_sure: asyncio.Event,
    ) -> None:
        """From now on it hears every interaction before the rest of the bot does."""
        self._peers = peers
        self._arrivals = arrivals
        self._tables = tables
        self._matches = matches
        self._events = events
        self._scheduler = scheduler
        self._is_sure = is_sure
        self._clubs: OrderedDict[int, int] = OrderedDict()
        """By the id of a match or an event."""
        self._client = client
        self._parse = intercept(client, "INTERACTION_CREATE", self._hear)
        peers.on(CLICK, self._take)

    def _hear(self, payload: Any) -> None:
        match_id, event_id = ids.subjects_of(payload["data"].get("custom_id", ""))
        if not self._is_sure.is_set():
            self._spawn(self._excuse(payload, after=PATIENCE))
        elif self._tables.in_memory(match_id) or payload["type"] == _AUTOCOMPLETE:
            self._parse(payload)
        else:
            self._spawn(self._route(payload, match_id, event_id))

    async def _route(self, payload: Any, match_id: int, event_id: int) -> None:
        shards, loop = self._peers.shards, asyncio.get_running_loop()
        deadline = loop.time() + PATIENCE
        try:
            # A query is not cancelled, since its connection would then be lost.
            finding = asyncio.shield(self._club_of(payload, match_id, event_id))
            club_id = await asyncio.wait_for(finding, PATIENCE)
            if shards.hold(club_id):
                self._parse(payload)
            else:
                shard, seconds = shards.shard_of(club_id), deadline - loop.time()
                await self._peers.ask(shard, CLICK, trimmed(payload), seconds=seconds)
        except (NoAnswer, TimeoutError, Unavailable) as error:
            log.warning("Could not pass a click on: %r", error)
            await self._excuse(payload)

    async def _club_of(self, payload: Any, match_id: int, event_id: int) -> int:
        key = match_id or event_id
        club_id = self._clubs.pop(key, None)
        if club_id is None and match_id:
            club_id = await self._matches.club_of(match_id)
        elif club_id is None and event_id and (event := await self._events.get(event_id)):
            club_id = event.guild_id
        if club_id is None:
            return Venue.of(self._read(payload)).club_id
        self._clubs[key] = club_id
        if len(self._clubs) > REMEMBERED:
            self._clubs.popitem(last=False)
        return club_id

    async def _take(self, payload: Any) -> None:
        """Deal with another process's click. Returning tells it that the click has its answer."""
        self._parse(payload)
        for seconds in _LOOKS:
            await asyncio.sleep(seconds)
            if self._arrivals.has_answered(int(payload["id"])):
                return

    async def _excuse(self, payload: Any, after: float = 0) -> None:
        """Answer a click that nobody else seems to have. If somebody has, Discord refuses this."""
        await asyncio.sleep(after)
        if payload["type"] != _AUTOCOMPLETE and (click := self._arrivals.hear(self._read(payload))):
            await click.acknowledge()
            if click.seconds_left:
                await click.whisper(RESTARTING)

    def _read(self, payload: Any) -> discord.Interaction:
        return interaction_from(self._client, payload)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        self._scheduler.spawn(work, is_urgent=True)
