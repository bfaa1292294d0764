"""Passes each click to the process that holds its table. Discord sends all DMs to shard 0."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

import discord
from cachetools import LRUCache

from bot import ids
from bot.gateway.arrivals import Arrivals
from bot.gateway.internals import interaction_from, replace_parser
from bot.gateway.payloads import trimmed, with_summary
from bot.gateway.venue import Venue
from bot.lobby.feature_hooks import FeatureHooks
from bot.lobby.tables import Tables
from bot.services.peers import NoAnswer, Peers
from bot.timing import Scheduler
from db.connection.errors import Unavailable
from db.matches.store import MatchStore
from games.words import say

log = logging.getLogger(__name__)

CLICK = "click"
FORWARD_TIMEOUT = 2
"""Seconds for which a click is left to its holder, out of the 3 that Discord allows."""
REMEMBERED = 10_000
_POLL_DELAYS = (0.1, 0.2, 0.4, 0.5, 0.5, 2)
"""One poll is at 1.7 s: after a click has acknowledged itself, and before its sender gives up."""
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
        hooks: FeatureHooks,
        scheduler: Scheduler,
        lease_is_valid: asyncio.Event,
    ) -> None:
        """Installs a parser that sees every interaction before the rest of the bot does."""
        self._peers = peers
        self._arrivals = arrivals
        self._tables = tables
        self._matches = matches
        self._hooks = hooks
        self._scheduler = scheduler
        self._lease_is_valid = lease_is_valid
        self._clubs: LRUCache[int, int] = LRUCache(REMEMBERED)
        """By the match's id."""
        self._client = client
        self._parse = replace_parser(client, "INTERACTION_CREATE", self._receive)
        peers.on(CLICK, self._take)

    def _receive(self, payload: Any) -> None:
        match_id = ids.match_of(payload["data"].get("custom_id", ""))
        if not self._lease_is_valid.is_set():
            self._spawn(self._answer_unclaimed(payload, after=FORWARD_TIMEOUT))
        elif self._tables.in_memory(match_id) or payload["type"] == _AUTOCOMPLETE:
            self._parse(payload)
        else:
            self._spawn(self._route(payload, match_id))

    async def _route(self, payload: Any, match_id: int) -> None:
        shards, loop = self._peers.shards, asyncio.get_running_loop()
        deadline = loop.time() + FORWARD_TIMEOUT
        try:
            # A query is not cancelled, since its connection would then be lost.
            finding = asyncio.shield(self._club_of(payload, match_id))
            club_id = await asyncio.wait_for(finding, FORWARD_TIMEOUT)
            if shards.hold(club_id):
                self._parse(payload)
            else:
                shard, seconds = shards.shard_of(club_id), deadline - loop.time()
                await self._peers.ask(shard, CLICK, trimmed(payload), seconds=seconds)
        except (NoAnswer, TimeoutError, Unavailable) as error:
            log.warning("Could not pass a click on: %r", error)
            await self._answer_unclaimed(payload)

    async def _club_of(self, payload: Any, match_id: int) -> int:
        if match_id in self._clubs:
            return self._clubs[match_id]
        if match_id and (club_id := await self._matches.club_of(match_id)) is not None:
            self._clubs[match_id] = club_id
            return club_id
        for find_server in self._hooks.server_finders:
            if guild_id := await find_server(payload["data"].get("custom_id", "")):
                return guild_id
        return Venue.of(self._read(payload)).club_id

    async def _take(self, payload: Any) -> None:
        """Deal with another process's click. Returning tells it that the click has its answer."""
        self._parse(payload)
        for seconds in _POLL_DELAYS:
            await asyncio.sleep(seconds)
            if self._arrivals.has_answered(int(payload["id"])):
                return

    async def _answer_unclaimed(self, payload: Any, after: float = 0) -> None:
        """Answer a click that nobody else seems to have. If somebody has, Discord refuses this."""
        await asyncio.sleep(after)
        if payload["type"] != _AUTOCOMPLETE and (
            click := self._arrivals.receive(self._read(payload))
        ):
            await click.acknowledge()
            if click.seconds_left:
                await click.send_private(RESTARTING)

    def _read(self, payload: Any) -> discord.Interaction:
        return interaction_from(self._client, with_summary(payload))

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        self._scheduler.spawn(work, is_urgent=True)
